/* A program of version 0.1.0, which passes each struct of that header to the current library.
 * usage: released_client en.pack */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "released/ninekey-0.1.0.h"

enum { kFillByte = 0xA5, kGuardSize = 256 };

static void expect_true(bool condition, int line) {
    if (condition) return;
    // NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.*): glibc has no fprintf_s.
    (void)fprintf(stderr, "the expectation at line %d failed\n", line);
    exit(EXIT_FAILURE);
}
#define EXPECT(condition) expect_true(condition, __LINE__)

/* The padding and the bytes after the struct are not 0, as on a stack. */
static void* allocate_struct(size_t size) {
    unsigned char* bytes = malloc(size + kGuardSize);
    if (bytes == NULL) abort();
    for (size_t offset = 0; offset < size + kGuardSize; ++offset) bytes[offset] = kFillByte;
    *(size_t*)bytes = size;
    return bytes;
}

/* Fails if the library changed `size`, or wrote after the struct. */
static void free_struct(void* pointer, size_t size) {
    EXPECT(*(size_t*)pointer == size);
    for (size_t offset = size; offset < size + kGuardSize; ++offset)
        EXPECT(((unsigned char*)pointer)[offset] == kFillByte);
    free(pointer);
}

static void test_typing(const char* path) {
    ninekey_pack* pack = NULL;
    EXPECT(ninekey_pack_open_file(path, &pack) == NINEKEY_OK);
    ninekey_user_limits* limits = allocate_struct(sizeof *limits);
    limits->words = limits->history = 64;
    ninekey_user* user = NULL;
    EXPECT(ninekey_user_new(&pack, 1, limits, &user) == NINEKEY_OK);
    ninekey_session_options* options = allocate_struct(sizeof *options);
    options->sentence = options->is_private = false;
    ninekey_session* session = NULL;
    EXPECT(ninekey_session_new(user, options, &session) == NINEKEY_OK);

    ninekey_result* result = allocate_struct(sizeof *result);
    for (const char* key = "43556"; *key != '\0'; ++key)
        EXPECT(ninekey_session_press(session, *key, result) == NINEKEY_OK);
    EXPECT(strcmp(result->preedit, "Hello") == 0 && result->selected == 0);
    ninekey_candidate* candidate = allocate_struct(sizeof *candidate);
    EXPECT(ninekey_session_candidate(session, 0, candidate) == NINEKEY_OK);
    EXPECT(strcmp(candidate->text, "Hello") == 0 && candidate->kind == NINEKEY_MATCH);

    free_struct(candidate, sizeof *candidate);
    free_struct(result, sizeof *result);
    free_struct(options, sizeof *options);
    free_struct(limits, sizeof *limits);
    ninekey_session_free(session);
    ninekey_user_free(user);
    ninekey_pack_free(pack);
}

static void test_contacts(void) {
    const char* name = "John Doe";
    ninekey_contacts* contacts = NULL;
    EXPECT(ninekey_contacts_new(&contacts) == NINEKEY_OK);
    ninekey_contact* contact = allocate_struct(sizeof *contact);
    contact->names = &name;
    contact->name_count = 1;
    contact->number_count = 0;
    contact->is_favourite = false;
    EXPECT(ninekey_contacts_put(contacts, 7, contact) == NINEKEY_OK);

    ninekey_match* match = allocate_struct(sizeof *match);
    EXPECT(ninekey_contacts_highlight(contacts, 7, "363", match) == NINEKEY_OK);
    EXPECT(match->range_count == 1 && match->ranges[0] == 5 && match->ranges[1] == 8);

    free_struct(match, sizeof *match);
    free_struct(contact, sizeof *contact);
    ninekey_contacts_free(contacts);
}

int main(int argc, char** argv) {
    EXPECT(argc == 2);
    test_typing(argv[1]);
    test_contacts();
    return 0;
}
