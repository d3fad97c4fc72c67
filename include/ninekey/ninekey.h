/** @file
 * Ninekey for C99: predictive typing and contact search for phone keypads.
 *
 * Strings are null-terminated UTF-8. Unless stated otherwise, a call that does not return
 * NINEKEY_OK changes nothing, and a null or invalid argument returns NINEKEY_BAD_ARGUMENT.
 *
 * Each handle is freed by its own function, which ignores null. They may be freed in any order.
 * Any number of threads may share a pack. Use a user and its sessions, or a contacts handle, from
 * one thread at a time.
 *
 * Zero each struct, and set its first member, `size`, to `sizeof` the struct. The library reads and
 * writes only the members that both it and `size` include, so a program runs with an earlier or a
 * later library. A release only appends members, and 0 is their default. Enumerations may grow too.
 */
#ifndef NINEKEY_NINEKEY_H
#define NINEKEY_NINEKEY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Errors: statuses and their messages */

/** The outcome of a call. */
typedef enum ninekey_status {
    NINEKEY_OK,
    NINEKEY_BAD_ARGUMENT,
    NINEKEY_BAD_TEXT, /**< A string is not UTF-8. */
    NINEKEY_NO_MEMORY,
    NINEKEY_CANNOT_READ, /**< errno has the cause. */
    NINEKEY_NOT_A_PACK,
    NINEKEY_NEWER_PACK,
    NINEKEY_CUT_PACK, /**< The pack is truncated. */
    NINEKEY_DAMAGED_PACK,
    NINEKEY_BAD_USER_DATA,
    NINEKEY_WORD_REFUSED,
    NINEKEY_BUFFER_TOO_SMALL,
    NINEKEY_NO_SUCH_CONTACT
} ninekey_status;

/** Returns the library's version, as a static string. */
const char* ninekey_version(void);
/** Describes a status, as a static string. That of NINEKEY_BAD_ARGUMENT names the parameter and the
 * constraint of the calling thread's most recent such failure. */
const char* ninekey_status_message(ninekey_status status);
/** Describes the calling thread's most recent failure, with the arguments' names and values. It is
 * one line, never includes typed text, and is valid until that thread's next failure or its exit.
 */
const char* ninekey_get_error_message(void);

/* Packs: the data of one language */

/** A language's layout, lexicon and models. Its strings are valid until it is freed, and a function
 * that returns a string returns an empty one for a null pack. */
typedef struct ninekey_pack ninekey_pack;

/** Verifies `bytes` and uses them in place. They must be aligned to 8, and stay unchanged until the
 * pack and every handle created from it are freed. */
ninekey_status ninekey_pack_open(const void* bytes, size_t size, ninekey_pack** pack);
/** Copies the file into memory and verifies it. The file may then be changed or removed. */
ninekey_status ninekey_pack_open_file(const char* path, ninekey_pack** pack);
/** Frees a pack. Its users stay valid. */
void ninekey_pack_free(ninekey_pack* pack);

/** Returns the language's code, such as "en". */
const char* ninekey_pack_language(const ninekey_pack* pack);
/** Returns the sources of the pack's data, and their licenses. */
const char* ninekey_pack_credits(const ninekey_pack* pack);
/** Returns the labels of the punctuation key and the letter keys. They are "123456789" on a phone
 * keypad, and '1' and then lower-case ASCII letters on another keymap. */
const char* ninekey_pack_get_keys(const ninekey_pack* pack);
/** Returns the letters of one of ninekey_pack_get_keys, in multi-tap order. Empty for another key.
 */
const char* ninekey_pack_letters(const ninekey_pack* pack, char key);
/** Gets the position of one of ninekey_pack_get_keys, in key sizes from 1. Both are 0 for a key
 * that the keymap does not position. */
ninekey_status ninekey_pack_get_key_position(const ninekey_pack* pack, char key, float* row,
                                             float* column);

/** How keys build a reading in NINEKEY_COMPOSE mode. */
typedef enum ninekey_input_method {
    NINEKEY_INPUT_NONE, /**< There is no such mode. */
    NINEKEY_INPUT_PINYIN,
    NINEKEY_INPUT_KANA,
    NINEKEY_INPUT_HANGUL
} ninekey_input_method;

/** Returns the input method of the pack's language. */
ninekey_input_method ninekey_pack_get_input_method(const ninekey_pack* pack);
/** Returns the kana or jamo of key '0' to '9' in NINEKEY_COMPOSE mode, in multi-tap order. Empty
 * for other input methods: pinyin uses ninekey_pack_letters. */
const char* ninekey_pack_get_compose_letters(const ninekey_pack* pack, char key);

/* Users: one person's learned words and history */

/** One person's learned data, with the languages that they type in. Words are compared without
 * regard to letter case, apostrophe variant or Unicode normalization. */
typedef struct ninekey_user ninekey_user;

/** The capacity of a user. */
typedef struct ninekey_user_limits {
    size_t size;
    uint16_t words;   /**< 16 to 65,533; 0 for 60,000. */
    uint16_t history; /**< In words: a power of two, at least 16; 0 for 32,768. */
} ninekey_user_limits;

/** Creates a user with nothing learned. `count` is 1 to 4, and the primary language is first.
 * `limits` may be null. */
ninekey_status ninekey_user_new(ninekey_pack* const* packs, size_t count,
                                const ninekey_user_limits* limits, ninekey_user** user);
/** Frees a user. Its sessions stay valid. */
void ninekey_user_free(ninekey_user* user);
/** Switches to other languages, and keeps the learned data. Each session keeps its options, field
 * type and text, and acts as after ninekey_session_reset. Commit its preedit first, by inserting
 * "". Its next event reports the new mode and candidates. */
ninekey_status ninekey_user_set_packs(ninekey_user* user, ninekey_pack* const* packs, size_t count);

/** Adds a word, and unblocks it. `word` may be any one line of at most 220 bytes, such as an
 * address or a phrase, with no space at either end. A text that the packs cannot type from its
 * start is kept for other packs, and is offered only under a shortcut. */
ninekey_status ninekey_user_add(ninekey_user* user, const char* word);
/** Offers `text`, which is as for ninekey_user_add, for the keys of `shortcut`. A shortcut has at
 * most 34 bytes and no whitespace, and may have several texts. */
ninekey_status ninekey_user_add_shortcut(ninekey_user* user, const char* text,
                                         const char* shortcut);
/** Removes a word from the user's words and history. This also removes its forms with an
 * apostrophe, such as "word's", and the shortcuts that have it as either part. */
ninekey_status ninekey_user_forget(ninekey_user* user, const char* word);
/** Excludes a word from the candidates. */
ninekey_status ninekey_user_block(ninekey_user* user, const char* word);
/** Reverts ninekey_user_block. */
ninekey_status ninekey_user_unblock(ninekey_user* user, const char* word);
/** Removes the user's words, shortcuts, blocks and history. Sessions stay valid. */
ninekey_status ninekey_user_clear(ninekey_user* user);

/** Offers each word of `names`, which are separated by whitespace, the most important first. These
 * replace the previous ones, and are never saved. At most 5,000 are used, and the user's limit must
 * be at most 60,000 words. */
ninekey_status ninekey_user_set_contact_names(ninekey_user* user, const char* names);

/** Why a user has a word. */
typedef enum ninekey_word_kind {
    NINEKEY_WORD_ADDED,
    NINEKEY_WORD_LEARNED, /**< From typed text, including words that a pack has. */
    NINEKEY_WORD_BLOCKED
} ninekey_word_kind;

/** One of a user's words. The strings are valid only during the call that receives it. */
typedef struct ninekey_word {
    size_t size;
    ninekey_word_kind kind; /**< Why the user has it. */
    const char* text;       /**< A word or a phrase. */
    const char* shortcut;   /**< Empty if there is none. */
} ninekey_word;

/** Receives the words of ninekey_user_visit_words. It must not use the user or its sessions. */
typedef void (*ninekey_word_visitor)(const ninekey_word* word, void* context);

/** Calls `visit` with each of the user's words, and with `context`. */
ninekey_status ninekey_user_visit_words(const ninekey_user* user, ninekey_word_visitor visit,
                                        void* context);

/** The order of ninekey_user_find_words. */
typedef enum ninekey_word_order {
    NINEKEY_ORDER_PROBABILITY, /**< Without context. */
    NINEKEY_ORDER_ALPHABETICAL
} ninekey_word_order;

/** Finds every word of the packs and the user that has exactly these `keys`, such as "4663". Each
 * is followed by a newline. It finds no conversions of NINEKEY_COMPOSE mode. `*words` is valid
 * until the user's next ninekey_user_find_words or ninekey_user_export, or until it is freed. */
ninekey_status ninekey_user_find_words(ninekey_user* user, const char* keys,
                                       ninekey_word_order order, const char** words);

/** Serializes the learned data. Sets `size` also for NINEKEY_BUFFER_TOO_SMALL, so a null `buffer`
 * with `capacity` 0 queries the required size. The bytes contain the user's recent messages, and
 * must be kept private. */
ninekey_status ninekey_user_save(const ninekey_user* user, void* buffer, size_t capacity,
                                 size_t* size);
/** Replaces the learned data with saved bytes, which may be from other packs. Sessions stay valid.
 */
ninekey_status ninekey_user_load(ninekey_user* user, const void* bytes, size_t size);
/** Gets the learned data as the text of `ninekey user export`, which must be kept private. `*text`
 * is valid as long as the words of ninekey_user_find_words. */
ninekey_status ninekey_user_export(ninekey_user* user, const char** text);
/** Merges an export into the learned data, skipping messages that it already has. Fails with
 * NINEKEY_BAD_USER_DATA, and a message that has the line number. Sessions stay valid. */
ninekey_status ninekey_user_import(ninekey_user* user, const char* text);

/* Sessions: typing into one text field */

/** The input state of one text field. An event is a function that takes a ninekey_result. */
typedef struct ninekey_session ninekey_session;

/** Restricts the field type's capitals. */
typedef enum ninekey_capitals {
    NINEKEY_CAPITALS_AUTOMATIC,
    NINEKEY_CAPITALS_NO_SENTENCE_START, /**< Only names are capitalized. */
    NINEKEY_CAPITALS_LOWER_CASE         /**< Only shifted words are capitalized. */
} ninekey_capitals;

/** The options of ninekey_session_new. */
typedef struct ninekey_session_options {
    size_t size;
    bool sentence;   /**< Later words may change earlier ones. */
    bool is_private; /**< Nothing is learned. */
    /** The capacity for committed text that Backspace can reopen: 256 to 65,535; 0 for 4,096. */
    size_t text_bytes;
    ninekey_capitals capitals; /**< Restricts the field type's capitals. */
    /** Orders words by their adaptive frequency alone, as the first T9 phones did. The only mode is
     * then NINEKEY_PREDICT, and `sentence` and `capitals` are ignored. */
    bool classic;
} ninekey_session_options;

/** What the letter keys do. */
typedef enum ninekey_mode {
    NINEKEY_PREDICT,
    NINEKEY_SHIFT, /**< Inverts the initial capital of one word. */
    NINEKEY_CAPITALS,
    NINEKEY_MULTI_TAP,
    NINEKEY_DIGITS,
    NINEKEY_SPELL,   /**< Multi-tap for one word. */
    NINEKEY_SYMBOLS, /**< Keys '1' to '9' and '0' pick the candidates. */
    NINEKEY_COMPOSE  /**< Keys build a reading, which becomes Chinese, Japanese or Korean. */
} ninekey_mode;

/** The type of a text field, which determines capitals, punctuation, candidates and learning. */
typedef enum ninekey_field {
    NINEKEY_FIELD_TEXT,
    NINEKEY_FIELD_NAME,
    NINEKEY_FIELD_EMAIL,
    NINEKEY_FIELD_URL,
    NINEKEY_FIELD_SEARCH,
    NINEKEY_FIELD_PASSWORD,
    NINEKEY_FIELD_NUMBER
} ninekey_field;

/** What holding '>' did to the selected word. */
typedef enum ninekey_word_change {
    NINEKEY_CHANGE_NONE,
    NINEKEY_CHANGE_FORGOTTEN,
    NINEKEY_CHANGE_BLOCKED,
    NINEKEY_CHANGE_UNBLOCKED
} ninekey_word_change;

/** The edits to apply to the text field, in this order, and the session's state after them. Strings
 * are valid until the session's next event. */
typedef struct ninekey_result {
    size_t size;
    bool consumed;            /**< If false, nothing changed: forward the key to the application. */
    size_t erase;             /**< The number of code points to delete before the cursor. */
    const char* commit;       /**< To insert at the cursor. */
    const char* preedit;      /**< Replaces the previous preedit at the cursor. */
    uint32_t timer_ms;        /**< If not 0, call ninekey_session_time_out after this idle time. */
    ninekey_mode mode;        /**< What the letter keys now do. */
    size_t candidate_count;   /**< Can be thousands in NINEKEY_COMPOSE mode: read only one page. */
    int selected;             /**< The index of the candidate in the preedit, or -1. */
    const char* changed_word; /**< The word of `word_change`; empty if there is none. */
    ninekey_word_change word_change;   /**< What this event did, if it was holding '>'. */
    ninekey_input_method input_method; /**< That of NINEKEY_COMPOSE mode in this field type. */
    /** The text ends in a space that punctuation or '=' removes, and that '0' confirms. */
    bool has_automatic_space;
    /** The cursor is inside a word. Before pressing '*' or '^', move it by NINEKEY_STEP_WORD_RIGHT,
     * which reopens that word. */
    bool is_inside_word;
} ninekey_result;

/** Why a candidate is offered. */
typedef enum ninekey_kind {
    NINEKEY_MATCH,      /**< It has exactly the pending keys. */
    NINEKEY_COMPLETION, /**< It starts with them. */
    NINEKEY_CORRECTION, /**< It differs by one key. */
    NINEKEY_PREDICTION, /**< It is a probable next word. */
    NINEKEY_GUESS,      /**< It is a probable spelling of an unknown word. */
    NINEKEY_EMOJI,
    NINEKEY_SYMBOL,
    NINEKEY_PAGE /**< Picking it opens a symbol page. */
} ninekey_kind;

/** A text that the session offers. */
typedef struct ninekey_candidate {
    size_t size;
    ninekey_kind kind;    /**< Why it is offered. */
    char text[96];        /**< A longer text ends in an ellipsis here, and is committed whole. */
    size_t keys_consumed; /**< How many of the pending keys it replaces. */
} ninekey_candidate;

/** The pending input of NINEKEY_COMPOSE mode, to display beside the candidates. */
typedef struct ninekey_reading {
    size_t size;
    const char* text; /**< Pinyin with apostrophes, kana or Hangul; empty if there is none. */
    const char* const* syllables; /**< The pinyin syllables that the first unfixed keys can be. */
    size_t syllable_count;        /**< The length of `syllables`. */
    size_t selected_syllable;     /**< The index of the one that the key '>' fixes. */
} ninekey_reading;

/** Creates a session for an empty NINEKEY_FIELD_TEXT. `options` may be null. */
ninekey_status ninekey_session_new(ninekey_user* user, const ninekey_session_options* options,
                                   ninekey_session** session);
/** Frees a session, and discards its preedit. */
void ninekey_session_free(ninekey_session* session);

/** Presses a key. It is one of ninekey_pack_get_keys, a digit, '*' (next candidate), '^' (previous
 * candidate), '#' (next mode), '<' (backspace), '>' (lock a letter, or symbols), '=' (accept), '['
 * (left) or ']' (right). docs/conversion.md has the differences of NINEKEY_COMPOSE mode. */
ninekey_status ninekey_session_press(ninekey_session* session, char key, ninekey_result* result);
/** Sends a long press, instead of a press. A digit commits the preedit and then itself. The others
 * are '*' (symbols), '#' (spell), '<' (erase a word), '>' (forget the word), '=' (line break), and
 * '[' and ']' (the previous and next ten conversions). */
ninekey_status ninekey_session_hold(ninekey_session* session, char key, ninekey_result* result);
/** Ends the current multi-tap letter, after the last result's `timer_ms`. */
ninekey_status ninekey_session_time_out(ninekey_session* session, ninekey_result* result);
/** Moves a candidate into the preedit. Not consumed in NINEKEY_SYMBOLS mode. */
ninekey_status ninekey_session_select(ninekey_session* session, size_t index,
                                      ninekey_result* result);
/** Commits a candidate, with no space after it. The keys that it does not consume stay pending. */
ninekey_status ninekey_session_pick(ninekey_session* session, size_t index, ninekey_result* result);
/** Commits a candidate that was touched, with an automatic space where a word may follow one. */
ninekey_status ninekey_session_pick_with_space(ninekey_session* session, size_t index,
                                               ninekey_result* result);
/** Fixes one of the reading's syllables. */
ninekey_status ninekey_session_pick_syllable(ninekey_session* session, size_t index,
                                             ninekey_result* result);
/** Commits the preedit and then `text`, which may be empty, and learns both. */
ninekey_status ninekey_session_insert(ninekey_session* session, const char* text,
                                      ninekey_result* result);
/** As ninekey_session_insert, but never learns `text`: for a paste, or another keyboard's input. */
ninekey_status ninekey_session_paste(ninekey_session* session, const char* text,
                                     ninekey_result* result);
/** Discards the preedit, and unlearns `count` code points before the cursor that you deleted. */
ninekey_status ninekey_session_erase(ninekey_session* session, size_t count,
                                     ninekey_result* result);
/** Unlearns `text`, which this session typed and you have deleted anywhere else. */
ninekey_status ninekey_session_unlearn(ninekey_session* session, const char* text,
                                       ninekey_result* result);
/** Supplies the field's text before the cursor, so that Backspace can continue into it. The preedit
 * must be empty, and `text_before` must end in the text that the session already has. */
ninekey_status ninekey_session_extend(ninekey_session* session, const char* text_before,
                                      ninekey_result* result);
/** Discards the preedit. */
ninekey_status ninekey_session_cancel(ninekey_session* session, ninekey_result* result);
/** Cancels, and sets the context to `text_before`, which is not learned. Call it when the focus
 * moves, or when the text has changed in an unknown way. */
ninekey_status ninekey_session_reset(ninekey_session* session, const char* text_before,
                                     ninekey_result* result);

/** Changes the mode. Not consumed for NINEKEY_SYMBOLS, which holding '*' opens, or for a mode that
 * the languages or the field type lack. */
ninekey_status ninekey_session_set_mode(ninekey_session* session, ninekey_mode mode,
                                        ninekey_result* result);
/** Acts as a reset with no text, and changes the field type. */
ninekey_status ninekey_session_set_field(ninekey_session* session, ninekey_field field,
                                         ninekey_result* result);
/** Reports that the cursor has moved between two byte offsets of the field's whole `text`, and
 * reopens the word that ends there. Commit the preedit, by inserting "", before moving. */
ninekey_status ninekey_session_move_cursor(ninekey_session* session, const char* text,
                                           size_t old_offset, size_t new_offset,
                                           ninekey_result* result);

/** A move of the cursor, for a '[' or ']' that is not consumed. */
typedef enum ninekey_step {
    NINEKEY_STEP_LEFT, /**< For a press: by one grapheme cluster. */
    NINEKEY_STEP_RIGHT,
    NINEKEY_STEP_WORD_LEFT, /**< For a long press: to the end of a word. */
    NINEKEY_STEP_WORD_RIGHT
} ninekey_step;

/** Finds the byte offset of `text` at which one step from `offset` ends. */
ninekey_status ninekey_session_find_cursor_offset(const ninekey_session* session, const char* text,
                                                  size_t offset, ninekey_step step,
                                                  size_t* new_offset);
/** Returns the index of the candidate that the key '[' or ']' would commit, or -1. */
int ninekey_session_side_candidate(const ninekey_session* session, char key);
/** Gets a candidate. `index` is less than the last result's `candidate_count`. */
ninekey_status ninekey_session_candidate(const ninekey_session* session, size_t index,
                                         ninekey_candidate* candidate);
/** Gets the pending input of NINEKEY_COMPOSE mode. The pointers are valid until the session's next
 * event, or the next call of this function. */
ninekey_status ninekey_session_get_reading(ninekey_session* session, ninekey_reading* reading);

/* Contacts: incremental search by dialed digits, in contacts or any other list */

/** A list that is searched by the digits of the standard keypad. */
typedef struct ninekey_contacts ninekey_contacts;

/** A contact, or any other item: that has names and no numbers. */
typedef struct ninekey_contact {
    size_t size;
    const char* const* names;   /**< Such as a full name, a nickname and a company. */
    size_t name_count;          /**< The length of `names`. */
    const char* const* numbers; /**< National and international forms are separate entries. */
    size_t number_count;        /**< The length of `numbers`. */
    bool is_favourite;          /**< Ranks it first among matches of one kind. */
    /** From ninekey_contacts_get_call_score, to restore calls; 0 keeps the score. */
    size_t call_score;
    size_t weight; /**< Orders the items that have no calls, the greatest first. Below 2^32. */
} ninekey_contact;

/** How digits match, best first. */
typedef enum ninekey_match_kind {
    NINEKEY_WHOLE, /**< They are a whole word, or the whole name. */
    NINEKEY_START, /**< They start words of a name. */
    NINEKEY_NUMBER_START,
    NINEKEY_MIDDLE,
    NINEKEY_NUMBER_MIDDLE,
    NINEKEY_TYPO /**< They match a name except for one key. */
} ninekey_match_kind;

/** The best match in one contact. Its pointers are valid until the next call with that handle. */
typedef struct ninekey_match {
    size_t size;
    uint32_t id;             /**< The contact's id. */
    ninekey_match_kind kind; /**< How the digits match. */
    size_t field;         /**< An index of `numbers` for the two number kinds, else of `names`. */
    const char* text;     /**< The text of that field. */
    const size_t* ranges; /**< Half-open pairs of a begin and an end, in code points. */
    size_t range_count;   /**< The number of pairs. */
} ninekey_match;

/** The rule by which digits match and rank contacts. */
typedef enum ninekey_matching {
    NINEKEY_MATCHING_SMART, /**< By words, initials and numbers: see docs/contacts.md. */
    NINEKEY_MATCHING_TYPO,  /**< The same, followed by matches with one mistyped key. */
    /** Anywhere in a name or a number, by position and then id, as `ninekey dialer` does. The first
       search after a put or a removal indexes all the contacts. */
    NINEKEY_MATCHING_POSITION
} ninekey_matching;

/** Creates an empty list with NINEKEY_MATCHING_SMART. */
ninekey_status ninekey_contacts_new(ninekey_contacts** contacts);
/** Frees a list. */
void ninekey_contacts_free(ninekey_contacts* contacts);
/** Sets the rule of ninekey_contacts_find and ninekey_contacts_highlight. */
ninekey_status ninekey_contacts_set_matching(ninekey_contacts* contacts, ninekey_matching matching);

/** Adds a copy of `contact`. It replaces any with this `id`. Lower ids win ties. */
ninekey_status ninekey_contacts_put(ninekey_contacts* contacts, uint32_t id,
                                    const ninekey_contact* contact);
/** Removes a contact, with its calls. */
ninekey_status ninekey_contacts_remove(ninekey_contacts* contacts, uint32_t id);
/** Records a call, or a use of an item, which raises its rank. */
ninekey_status ninekey_contacts_called(ninekey_contacts* contacts, uint32_t id,
                                       double unix_seconds);
/** Summarizes the contact's calls in 32 bits, which stay valid: save them with the contact. */
ninekey_status ninekey_contacts_get_call_score(const ninekey_contacts* contacts, uint32_t id,
                                               size_t* call_score);

/** Writes the ids of the best matches after the first `offset`. `digits` may start with '+'.
 * Empty `digits` match every contact, by favorite flag, call score and weight, with no ranges. */
ninekey_status ninekey_contacts_find(const ninekey_contacts* contacts, const char* digits,
                                     size_t offset, uint32_t* ids, size_t capacity, size_t* count);
/** Describes how `digits` match the contact `id`. */
ninekey_status ninekey_contacts_highlight(ninekey_contacts* contacts, uint32_t id,
                                          const char* digits, ninekey_match* match);

#ifdef __cplusplus
}
#endif

#endif
