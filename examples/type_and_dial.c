/* Types a message and finds a contact. usage: type_and_dial en.pack */
#include <ninekey/ninekey.h>
#include <stdio.h>
#include <stdlib.h>

static void check_status(ninekey_status status) {
    if (status == NINEKEY_OK) return;
    (void)fputs(ninekey_get_error_message(), stderr);
    exit(EXIT_FAILURE);
}

static void type_keys(const char* path, const char* keys) {
    ninekey_pack* pack = NULL;
    ninekey_user* user = NULL;
    ninekey_session* session = NULL;
    check_status(ninekey_pack_open_file(path, &pack));
    check_status(ninekey_user_new(&pack, 1, NULL, &user));
    check_status(ninekey_session_new(user, NULL, &session));

    ninekey_result result = {.size = sizeof result, .preedit = ""};
    for (; *keys != '\0'; ++keys) {
        check_status(ninekey_session_press(session, *keys, &result));
        printf("%s", result.commit);
    }
    puts(result.preedit);

    ninekey_session_free(session);
    ninekey_user_free(user);
    ninekey_pack_free(pack);
}

static void find_contacts(const char* digits) {
    const char* name = "John Doe";
    const char* number = "+1 202 555 0110";
    const ninekey_contact john = {.size = sizeof john,
                                  .names = &name,
                                  .name_count = 1,
                                  .numbers = &number,
                                  .number_count = 1};
    ninekey_contacts* contacts = NULL;
    check_status(ninekey_contacts_new(&contacts));
    check_status(ninekey_contacts_put(contacts, 7, &john));

    uint32_t ids[20];
    size_t count = 0;
    check_status(ninekey_contacts_find(contacts, digits, 0, ids, 20, &count));
    for (size_t i = 0; i < count; ++i) {
        ninekey_match match = {.size = sizeof match};
        check_status(ninekey_contacts_highlight(contacts, ids[i], digits, &match));
        printf("%s, from %zu to %zu\n", match.text, match.ranges[0], match.ranges[1]);
    }
    ninekey_contacts_free(contacts);
}

int main(int argc, char** argv) {
    type_keys(argc > 1 ? argv[1] : "en.pack", "7330968086667769");
    find_contacts("5646");
    return 0;
}
