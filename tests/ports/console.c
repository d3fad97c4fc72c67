/* The firmware's protocol over the C interface, for replay.py. usage: console PACK...
 * README.md lists the commands that it adds. */
#include <ninekey/ninekey.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kMaxPackCount = 4, kMaxCandidateCount = 10 };

static ninekey_pack* packs[kMaxPackCount];
static size_t pack_count;
static ninekey_user_limits limits = {.size = sizeof limits};
static ninekey_user* user;
static ninekey_session* session;

static void check_status(ninekey_status status) {
    if (status == NINEKEY_OK) return;
    (void)fputs(ninekey_get_error_message(), stderr);
    exit(1);
}

static void start_session(const char* flags, const void* saved, size_t size) {
    const ninekey_session_options options = {.size = sizeof options,
                                             .sentence = strchr(flags, 's') != NULL,
                                             .is_private = strchr(flags, 'p') != NULL,
                                             .classic = strchr(flags, 'c') != NULL};
    ninekey_user_free(user);
    ninekey_session_free(session);
    check_status(ninekey_user_new(packs, pack_count, &limits, &user));
    if (saved != NULL) check_status(ninekey_user_load(user, saved, size));
    check_status(ninekey_session_new(user, &options, &session));
}

static void transfer_as_text(void) {
    const char* text = NULL;
    check_status(ninekey_user_export(user, &text));
    check_status(ninekey_user_clear(user));
    check_status(ninekey_user_import(user, text));
}

static void switch_packs(char* paths) {
    ninekey_pack* next_packs[kMaxPackCount];
    size_t count = 0;
    for (const char* path = strtok(paths, "\t"); path != NULL && count < kMaxPackCount;
         path = strtok(NULL, "\t"))
        check_status(ninekey_pack_open_file(path, &next_packs[count++]));
    check_status(ninekey_user_set_packs(user, next_packs, count));
    while (count > 0) ninekey_pack_free(next_packs[--count]);
}

/* Returns false, and does nothing, if `command` is a session event. */
static bool try_user_command(char command, char* text) {
    static char saved[1 << 16];
    size_t size = 0;
    switch (command) {
        case 'n':
            limits.words = strchr(text, 'l') != NULL ? 40 : 0;
            limits.history = strchr(text, 'l') != NULL ? 128 : 0;
            start_session(text, NULL, 0);
            break;
        case 's':
            check_status(ninekey_user_save(user, saved, sizeof saved, &size));
            start_session("", saved, size);
            break;
        case 'x':
            transfer_as_text();
            break;
        case 'g':
            switch_packs(text);
            break;
        case 'a':
            check_status(ninekey_user_add(user, text));
            break;
        case 'f':
            check_status(ninekey_user_forget(user, text));
            break;
        case 'b':
            check_status(ninekey_user_block(user, text));
            break;
        case 'u':
            check_status(ninekey_user_unblock(user, text));
            break;
        default:
            return false;
    }
    return true;
}

static ninekey_status send_event(char command, const char* text, ninekey_result* result) {
    switch (command) {
        case 'k':
            return ninekey_session_press(session, *text, result);
        case 'h':
            return ninekey_session_hold(session, *text, result);
        case 'p':
            return ninekey_session_pick(session, strtoul(text, NULL, 10), result);
        case 'e':
            return ninekey_session_select(session, strtoul(text, NULL, 10), result);
        case 'w':
            return ninekey_session_pick_with_space(session, strtoul(text, NULL, 10), result);
        case 'm':
            return ninekey_session_set_mode(session, (ninekey_mode)(*text - '0'), result);
        case 't':
            return ninekey_session_time_out(session, result);
        case 'v':
            return ninekey_session_paste(session, text, result);
        case 'l':
            return ninekey_session_pick_syllable(session, strtoul(text, NULL, 10), result);
        case 'i':
            return ninekey_session_insert(session, text, result);
        case 'y':
            return ninekey_session_set_field(session, (ninekey_field)(*text - '0'), result);
        case 'c':
            return ninekey_session_cancel(session, result);
        default:
            return ninekey_session_reset(session, text, result);
    }
}

/* A reply is one line. */
static void write_text(const char* text) {
    for (; *text != '\0'; ++text) (void)putchar(*text == '\n' ? '\v' : *text);
}

/* Only compose mode has one, so other replies equal the firmware's. */
static void write_reading(void) {
    ninekey_reading reading = {.size = sizeof reading};
    check_status(ninekey_session_get_reading(session, &reading));
    printf("\f%s\t%zu", reading.text, reading.selected_syllable);
    for (size_t i = 0; i < reading.syllable_count; ++i) printf("\t%s", reading.syllables[i]);
}

static void write_result(const ninekey_result* result) {
    printf("%zu\t", result->erase);
    write_text(result->commit);
    printf("\t%s", result->preedit);
    for (size_t i = 0; i < result->candidate_count && i < kMaxCandidateCount; ++i) {
        ninekey_candidate candidate = {.size = sizeof candidate};
        check_status(ninekey_session_candidate(session, i, &candidate));
        printf("\t%d", (int)candidate.kind);
        write_text(candidate.text);
    }
    if (result->mode == NINEKEY_COMPOSE) write_reading();
}

static void write_state(const ninekey_result* result) {
    printf("%d\t%d\t%zu\t%u\t%d\t%d\t%d\t%d\t%s", (int)result->mode, result->selected,
           result->candidate_count, (unsigned)result->timer_ms, (int)result->input_method,
           (int)result->has_automatic_space, (int)result->is_inside_word, (int)result->word_change,
           result->changed_word);
}

static void write_words(const char* keys) {
    const char* words = NULL;
    check_status(ninekey_user_find_words(user, keys, NINEKEY_ORDER_PROBABILITY, &words));
    for (; *words != '\0'; ++words) (void)putchar(*words == '\n' ? '\t' : *words);
}

int main(int argc, char** argv) {
    for (; pack_count + 1 < (size_t)argc && pack_count < kMaxPackCount; ++pack_count)
        check_status(ninekey_pack_open_file(argv[pack_count + 1], &packs[pack_count]));
    ninekey_result result = {.size = sizeof result};
    for (char line[4096]; fgets(line, sizeof line, stdin) != NULL && line[0] != 'q';) {
        (void)strtok(line, "\n");
        if (line[0] == 'z') {
            write_state(&result);
        } else if (line[0] == 'd') {
            write_words(line + 1);
        } else if (try_user_command(line[0], line + 1)) {
            printf("ok");
        } else {
            check_status(send_event(line[0], line + 1, &result));
            write_result(&result);
        }
        puts("");
    }
    return 0;
}
