/* Ninekey for C99: predictive typing and contact search for phone keypads.
 *
 * Text is UTF-8 and ends in a zero byte. A call that returns a status changes nothing unless that
 * is NINEKEY_OK, except where it says so, and takes a null or bad argument for an error.
 *
 * Each handle is freed by its own function, which ignores null. They may be freed in any order.
 * Any number of threads may share a pack. Use a user and its sessions, or a contact book, from one
 * thread at a time.
 *
 * A struct starts with its size, so that it can grow. Set that to `sizeof` the struct. */
#ifndef NINEKEY_NINEKEY_H
#define NINEKEY_NINEKEY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ninekey_status {
    NINEKEY_OK,
    NINEKEY_BAD_ARGUMENT,
    NINEKEY_BAD_TEXT,
    NINEKEY_NO_MEMORY,
    NINEKEY_CANNOT_READ, /* errno has the cause */
    NINEKEY_NOT_A_PACK,
    NINEKEY_NEWER_PACK,
    NINEKEY_CUT_PACK,
    NINEKEY_DAMAGED_PACK,
    NINEKEY_BAD_USER_DATA,
    NINEKEY_WORD_REFUSED,
    NINEKEY_BUFFER_TOO_SMALL,
    NINEKEY_NO_SUCH_CONTACT
} ninekey_status;

/* These two give static text. */
const char* ninekey_version(void);
const char* ninekey_status_message(ninekey_status status);

/* Packs: a language each */

typedef struct ninekey_pack ninekey_pack;

/* Checks the bytes and uses them in place. They are aligned to 8, and stay unchanged until the pack
 * and all that was made from it are freed. */
ninekey_status ninekey_pack_open(const void* bytes, size_t size, ninekey_pack** pack);
ninekey_status ninekey_pack_open_file(const char* path, ninekey_pack** pack);
void ninekey_pack_free(ninekey_pack* pack);

/* Valid as long as the pack; empty for null. */
const char* ninekey_pack_language(const ninekey_pack* pack);
const char* ninekey_pack_credits(const ninekey_pack* pack);
/* The letters of key '1' to '9', in multi-tap order; empty for another key. */
const char* ninekey_pack_letters(const ninekey_pack* pack, char key);

/* Users: what one person has taught the engine */

typedef struct ninekey_user ninekey_user;

typedef struct ninekey_user_limits {
    size_t size;
    uint16_t words;   /* 16 to 65,533; 0 for 60,000 */
    uint16_t history; /* in words: a power of two, at least 16; 0 for 32,768 */
} ninekey_user_limits;

/* Types in one to four languages at once, the main one first. `limits` may be null. */
ninekey_status ninekey_user_new(ninekey_pack* const* packs, size_t count,
                                const ninekey_user_limits* limits, ninekey_user** user);
void ninekey_user_free(ninekey_user* user);

ninekey_status ninekey_user_add(ninekey_user* user, const char* word);
ninekey_status ninekey_user_forget(ninekey_user* user, const char* word);
ninekey_status ninekey_user_block(ninekey_user* user, const char* word);
ninekey_status ninekey_user_unblock(ninekey_user* user, const char* word);

/* Sets `size`, also for NINEKEY_BUFFER_TOO_SMALL; so a null buffer of no capacity asks for it. The
 * bytes hold the user's recent messages, so keep them private. */
ninekey_status ninekey_user_save(const ninekey_user* user, void* buffer, size_t capacity,
                                 size_t* size);
/* Replaces what is learned with what was saved, with any packs. */
ninekey_status ninekey_user_load(ninekey_user* user, const void* bytes, size_t size);

/* Sessions: typing into one text field */

typedef struct ninekey_session ninekey_session;

typedef struct ninekey_session_options {
    size_t size;
    bool sentence;   /* later words may change earlier ones */
    bool is_private; /* nothing is learned */
} ninekey_session_options;

typedef enum ninekey_mode {
    NINEKEY_PREDICT,
    NINEKEY_SHIFT,
    NINEKEY_CAPITALS,
    NINEKEY_MULTI_TAP,
    NINEKEY_DIGITS
} ninekey_mode;

/* What the field must do, in this order. Texts are valid until the session's next event. */
typedef struct ninekey_result {
    size_t size;
    bool consumed;       /* if not, nothing changed and the key is the application's */
    size_t erase;        /* code points to delete before the cursor */
    const char* commit;  /* to insert there */
    const char* preedit; /* to show at the cursor, in place of the last one */
    uint32_t timer_ms;   /* if not 0, call ninekey_session_time_out after this long with no event */
    ninekey_mode mode;
    size_t candidate_count;
    int selected; /* the candidate in the preedit, or -1 */
} ninekey_result;

typedef enum ninekey_kind {
    NINEKEY_MATCH,
    NINEKEY_COMPLETION,
    NINEKEY_CORRECTION,
    NINEKEY_PREDICTION,
    NINEKEY_GUESS
} ninekey_kind;

typedef struct ninekey_candidate {
    size_t size;
    ninekey_kind kind;
    char text[96];
} ninekey_candidate;

/* `options` may be null. */
ninekey_status ninekey_session_new(ninekey_user* user, const ninekey_session_options* options,
                                   ninekey_session** session);
void ninekey_session_free(ninekey_session* session);

/* '0' to '9', '*' (next candidate), '#' (next mode), '<' (backspace) or '>' (lock a letter). */
ninekey_status ninekey_session_press(ninekey_session* session, char key, ninekey_result* result);
/* In place of a press: commits what is pending, and the key's digit. */
ninekey_status ninekey_session_hold(ninekey_session* session, char digit, ninekey_result* result);
ninekey_status ninekey_session_time_out(ninekey_session* session, ninekey_result* result);
/* Commits a candidate, with no space after it. */
ninekey_status ninekey_session_pick(ninekey_session* session, size_t index, ninekey_result* result);
/* Commits what is pending and then `text`, which may be empty, and learns both. */
ninekey_status ninekey_session_insert(ninekey_session* session, const char* text,
                                      ninekey_result* result);
/* Drops all that is not committed. */
ninekey_status ninekey_session_cancel(ninekey_session* session, ninekey_result* result);
/* Cancels, and goes on after other text, which is not learned: for a new field or a moved cursor.
 */
ninekey_status ninekey_session_reset(ninekey_session* session, const char* text_before,
                                     ninekey_result* result);

ninekey_status ninekey_session_candidate(const ninekey_session* session, size_t index,
                                         ninekey_candidate* candidate);

/* Contacts: search as digits are dialled */

typedef struct ninekey_contacts ninekey_contacts;

typedef struct ninekey_contact {
    size_t size;
    const char* const* names; /* such as a full name, a nickname and a company */
    size_t name_count;
    const char* const* numbers; /* give the national and the international form for both to match */
    size_t number_count;
    bool is_favourite;
} ninekey_contact;

/* Best first. */
typedef enum ninekey_match_kind {
    NINEKEY_WHOLE,
    NINEKEY_START,
    NINEKEY_NUMBER_START,
    NINEKEY_MIDDLE,
    NINEKEY_NUMBER_MIDDLE
} ninekey_match_kind;

/* Its pointers are valid until the book's next call. */
typedef struct ninekey_match {
    size_t size;
    uint32_t id;
    ninekey_match_kind kind;
    size_t field;         /* among the numbers for the two number kinds, and otherwise the names */
    const char* text;     /* of that field */
    const size_t* ranges; /* of its code points that matched: a begin and an end for each */
    size_t range_count;
} ninekey_match;

ninekey_status ninekey_contacts_new(ninekey_contacts** contacts);
void ninekey_contacts_free(ninekey_contacts* contacts);

/* Copies a contact in, in place of any with this id, whose calls it keeps. Lower ids win ties. */
ninekey_status ninekey_contacts_put(ninekey_contacts* contacts, uint32_t id,
                                    const ninekey_contact* contact);
ninekey_status ninekey_contacts_remove(ninekey_contacts* contacts, uint32_t id);
ninekey_status ninekey_contacts_called(ninekey_contacts* contacts, uint32_t id,
                                       double unix_seconds);

/* Writes the ids of the best matches after the first `offset`. `digits` may start with '+'. */
ninekey_status ninekey_contacts_find(const ninekey_contacts* contacts, const char* digits,
                                     size_t offset, uint32_t* ids, size_t capacity, size_t* count);
/* Tells how the digits match one that was found. */
ninekey_status ninekey_contacts_highlight(ninekey_contacts* contacts, uint32_t id,
                                          const char* digits, ninekey_match* match);

#ifdef __cplusplus
}
#endif

#endif
