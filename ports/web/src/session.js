import {
  checkStatus, encodeEnum, heapBytes, heapInts, INPUT_METHODS, native, outputAddress, prepareOutput, readOutput, readString,
  requireUnsigned, withArena, writeString,
} from './engine.js';
import { getAddress, Handle } from './handle.js';
import { countUnitsAt } from './unicode.js';
import { User } from './user.js';

// These mirror ninekey.h. RESULT, CANDIDATE and READING have the indexes of the structs' 32-bit members.
const MODES = /** @type {const} */ (['predict', 'shift', 'capitals', 'multi-tap', 'digits', 'spell', 'symbols', 'compose']);
const KINDS = /** @type {const} */ (['match', 'completion', 'correction', 'prediction', 'guess', 'emoji', 'symbol', 'page']);
const FIELDS = /** @type {const} */ (['text', 'name', 'email', 'url', 'search', 'password', 'number']);
const CAPITALS = /** @type {const} */ (['automatic', 'no-sentence-start', 'lower-case']);
const WORD_CHANGES = /** @type {const} */ ([null, 'forgotten', 'blocked', 'unblocked']);
const STEPS = /** @type {const} */ (['left', 'right', 'word-left', 'word-right']);
const OPTIONS_SIZE = 20;
const RESULT_SIZE = 52;
const RESULT = {
  consumed: 1, erase: 2, commit: 3, preedit: 4, timerMs: 5, mode: 6, candidateCount: 7, selected: 8, changedWord: 9,
  wordChange: 10, inputMethod: 11, flags: 12,
};
const CANDIDATE_SIZE = 108;
const CANDIDATE = { kind: 1, text: 2, keysConsumed: 26 };
const READING_SIZE = 20;
const READING = { text: 1, syllables: 2, syllableCount: 3, selectedSyllable: 4 };
// A C bool is one byte of a 32-bit slot, and adjacent ones share a slot.
const BOOL_MASK = 0xff;
const SENTENCE_FLAG = 0x001;
const PRIVATE_FLAG = 0x100;

/**
 * The edits that the text field must apply, in this order, and the session's state after them.
 * @typedef {object} Result
 * @property {boolean} consumed If false, nothing changed and the application must handle the key.
 * @property {number} erase The number of code points to delete before the cursor.
 * @property {string} commit The text to insert at the cursor.
 * @property {string} preedit The text to display at the cursor, replacing the previous preedit.
 * @property {number} timerMs If not 0, call `timeOut` after this many milliseconds without an event.
 * @property {Mode} mode What the letter keys now do.
 * @property {number} candidateCount Can be thousands in compose mode.
 * @property {number | null} selected The index of the candidate in the preedit.
 * @property {typeof WORD_CHANGES[number]} wordChange What this event did, if it was `hold('>')`.
 * @property {string} changedWord The word of `wordChange`.
 * @property {import('./pack.js').InputMethod} inputMethod That of compose mode in this field type.
 * @property {boolean} hasAutomaticSpace The text ends in a space that punctuation or '=' removes.
 * @property {boolean} isInsideWord Before pressing '*' or '^', move the cursor by 'word-right', which reopens the word.
 */

/**
 * A text that the session offers.
 * @typedef {object} Candidate
 * @property {string} text What picking it commits.
 * @property {typeof KINDS[number]} kind Why it is offered.
 * @property {number} keysConsumed How many of the pending keys it replaces.
 */

/**
 * The pending input of compose mode.
 * @typedef {object} Reading
 * @property {string} text Pinyin with apostrophes, kana or Hangul; empty if there is none.
 * @property {string[]} syllables The pinyin syllables that the first unfixed keys can be.
 * @property {number} selectedSyllable The index of the one that '>' fixes.
 */

/**
 * What the letter keys do.
 * @typedef {typeof MODES[number]} Mode
 */

/**
 * The type of a text field.
 * @typedef {typeof FIELDS[number]} Field
 */

/**
 * A move of the cursor: by one grapheme cluster, or to the end of a word.
 * @typedef {typeof STEPS[number]} Step
 */

/**
 * The options of a session.
 * @typedef {object} SessionOptions
 * @property {Field} [field] Determines capitals, punctuation and learning; 'text' by default.
 * @property {boolean} [sentence] Later words may change earlier ones.
 * @property {boolean} [classic] Orders words by their adaptive frequency alone.
 * @property {boolean} [private] Nothing is learned.
 * @property {typeof CAPITALS[number]} [capitals] Restricts the field type's capitals.
 * @property {number} [textBytes] Of committed text that Backspace can reopen: 256 to 65,535; 4,096 by default.
 */

/**
 * Returns 0, which the engine does not consume, unless `key` is one ASCII character.
 * @param {string} key
 */
function encodeKey(key) {
  if (typeof key !== 'string') throw new TypeError("expected a key as a string, such as '2'");
  return key.length === 1 && key < '\x80' ? key.charCodeAt(0) : 0;
}

/**
 * Converts an offset in UTF-16 units to one in UTF-8 bytes.
 * @param {string} name
 * @param {number} offset
 * @param {string} text
 * @param {number} address Of a copy of `text`, whose prefix is overwritten with the same bytes.
 */
function encodeOffset(name, offset, text, address) {
  requireUnsigned(name, offset, text.length);
  if (countUnitsAt(text, offset - 1) === 2) throw new RangeError(`${name} ${offset} is inside a surrogate pair`);
  return writeString(text.slice(0, offset), address);
}

/**
 * Applies a result to the committed text before the cursor, and returns the new text.
 * @param {string} text
 * @param {Result} result
 */
export function applyResult(text, { erase, commit }) {
  let end = text.length;
  for (let remaining = erase; remaining > 0 && end > 0; --remaining) end -= countUnitsAt(text, end - 2);
  return text.slice(0, end) + commit;
}

/** The input state of one text field. */
export class Session extends Handle {
  #candidateCount = 0;

  /**
   * Creates the state of an empty field.
   * @param {User} user
   * @param {SessionOptions} [options]
   */
  constructor(user, options = {}) {
    const fieldIndex = encodeEnum('field', options.field ?? 'text', FIELDS);
    const flags = (options.sentence ? SENTENCE_FLAG : 0) | (options.private ? PRIVATE_FLAG : 0);
    const capitals = encodeEnum('capitals', options.capitals ?? 'automatic', CAPITALS);
    const members = [OPTIONS_SIZE, flags, requireUnsigned('textBytes', options.textBytes ?? 0), capitals, options.classic ? 1 : 0];
    withArena((arena) => checkStatus(native.ninekey_session_new(getAddress(user, User), arena.copyInts(members), outputAddress)));
    super(readOutput(0), native.ninekey_session_free);
    if (fieldIndex !== 0) this.#sendEvent(native.ninekey_session_set_field, fieldIndex);
  }

  /**
   * Presses a key.
   * @param {string} key A label of `Pack.keys`, a digit, '*' (next candidate), '^' (previous candidate), '#' (next mode),
   * '<' (backspace), '>' (lock a letter, or symbols), '=' (accept), '[' (left) or ']' (right).
   */
  press(key) {
    return this.#sendEvent(native.ninekey_session_press, encodeKey(key));
  }

  /**
   * Sends a long press, instead of a press.
   * @param {string} key A digit commits the preedit and then itself. The others are '*' (symbols), '#' (spell),
   * '<' (erase a word), '>' (forget the word), '=' (line break), and '[' and ']' (a page of conversions).
   */
  hold(key) {
    return this.#sendEvent(native.ninekey_session_hold, encodeKey(key));
  }

  /** Ends the current multi-tap letter, after the last result's `timerMs`. */
  timeOut() {
    return this.#sendEvent(native.ninekey_session_time_out);
  }

  /**
   * Moves a candidate into the preedit.
   * @param {number} index
   */
  select(index) {
    return this.#sendEvent(native.ninekey_session_select, requireUnsigned('index', index));
  }

  /**
   * Commits a candidate, with no space after it. The keys that it does not consume stay pending.
   * @param {number} index
   */
  pick(index) {
    return this.#sendEvent(native.ninekey_session_pick, requireUnsigned('index', index));
  }

  /**
   * Commits a candidate that was touched, with an automatic space where a word may follow one.
   * @param {number} index
   */
  pickWithSpace(index) {
    return this.#sendEvent(native.ninekey_session_pick_with_space, requireUnsigned('index', index));
  }

  /**
   * Fixes one of `getReading().syllables`.
   * @param {number} index
   */
  pickSyllable(index) {
    return this.#sendEvent(native.ninekey_session_pick_syllable, requireUnsigned('index', index));
  }

  /** Commits the preedit and then `text`, and learns both. */
  insert(text = '') {
    return this.#sendText(native.ninekey_session_insert, text);
  }

  /**
   * As `insert`, for text that was pasted or typed on another keyboard: it is never learned.
   * @param {string} text
   */
  paste(text) {
    return this.#sendText(native.ninekey_session_paste, text);
  }

  /**
   * Discards the preedit, and unlearns code points before the cursor that the caller has deleted.
   * @param {number} count
   */
  erase(count) {
    return this.#sendEvent(native.ninekey_session_erase, requireUnsigned('count', count));
  }

  /**
   * Unlearns text that this session typed, and that the caller has deleted anywhere else.
   * @param {string} text
   */
  unlearn(text) {
    return this.#sendText(native.ninekey_session_unlearn, text);
  }

  /**
   * Lets Backspace continue into earlier text. The preedit must be empty.
   * @param {string} textBefore Must end in the text that the session already has.
   */
  extend(textBefore) {
    return this.#sendText(native.ninekey_session_extend, textBefore);
  }

  /** Discards all uncommitted text. */
  cancel() {
    return this.#sendEvent(native.ninekey_session_cancel);
  }

  /** Cancels, and sets the context to `textBefore` without learning it. Call it when the focus moves. */
  reset(textBefore = '') {
    return this.#sendText(native.ninekey_session_reset, textBefore);
  }

  /**
   * Changes the mode. Not consumed for 'symbols', or for a mode that the languages or the field type lack.
   * @param {Mode} mode
   */
  setMode(mode) {
    return this.#sendEvent(native.ninekey_session_set_mode, encodeEnum('mode', mode, MODES));
  }

  /**
   * Acts as `reset()`, and changes the field type.
   * @param {Field} field
   */
  setField(field) {
    return this.#sendEvent(native.ninekey_session_set_field, encodeEnum('field', field, FIELDS));
  }

  /**
   * Reports that the cursor has moved, and reopens the word that ends there. Commit the preedit with `insert()`
   * first. Typed text after the cursor is unlearned until the cursor passes it again, or until `reset` or `free`.
   * @param {string} text The field's whole text.
   * @param {number} oldOffset In UTF-16 units, as `text.slice` takes it.
   * @param {number} newOffset
   */
  moveCursor(text, oldOffset, newOffset) {
    return withArena((arena) => {
      const address = arena.copyString(text);
      return this.#sendEvent(
        native.ninekey_session_move_cursor,
        address,
        encodeOffset('oldOffset', oldOffset, text, address),
        encodeOffset('newOffset', newOffset, text, address),
      );
    });
  }

  /**
   * Returns the index in `text` at which one step from `offset` ends.
   * @param {string} text
   * @param {number} offset
   * @param {Step} step
   */
  findCursorOffset(text, offset, step) {
    return withArena((arena) => {
      const address = arena.copyString(text);
      const oldOffset = encodeOffset('offset', offset, text, address);
      const values = [oldOffset, encodeEnum('step', step, STEPS)];
      checkStatus(native.ninekey_session_find_cursor_offset(getAddress(this), address, ...values, outputAddress));
      // Only the text between the two offsets is decoded.
      const newOffset = readOutput(0);
      heapBytes[address + Math.max(oldOffset, newOffset)] = 0;
      return offset + Math.sign(newOffset - oldOffset) * readString(address + Math.min(oldOffset, newOffset)).length;
    });
  }

  /**
   * Returns the index of the candidate that `key` would commit, or null.
   * @param {string} key '[' or ']'
   */
  findSideCandidate(key) {
    const index = native.ninekey_session_side_candidate(getAddress(this), encodeKey(key));
    return index < 0 ? null : index;
  }

  /**
   * Returns `limit` candidates in rank order, after the first `offset`.
   * @returns {Candidate[]}
   */
  candidates(limit = Infinity, offset = 0) {
    const session = getAddress(this);
    const remainingCount = Math.max(this.#candidateCount - requireUnsigned('offset', offset), 0);
    const count = requireUnsigned('limit', Math.min(limit, remainingCount));
    const address = prepareOutput(CANDIDATE_SIZE);
    const candidates = new Array(count);
    for (let index = 0; index < count; ++index) {
      // `User.setPacks` can leave fewer than the last result had.
      if (native.ninekey_session_candidate(session, offset + index, address) !== 0) return candidates.slice(0, index);
      candidates[index] = {
        text: readString(address + 4 * CANDIDATE.text),
        kind: KINDS[readOutput(CANDIDATE.kind)],
        keysConsumed: readOutput(CANDIDATE.keysConsumed),
      };
    }
    return candidates;
  }

  /**
   * Returns the pending input of compose mode.
   * @returns {Reading}
   */
  getReading() {
    checkStatus(native.ninekey_session_get_reading(getAddress(this), prepareOutput(READING_SIZE)));
    const begin = readOutput(READING.syllables) / 4;
    return {
      text: readString(readOutput(READING.text)),
      syllables: Array.from(heapInts.subarray(begin, begin + readOutput(READING.syllableCount)), readString),
      selectedSyllable: readOutput(READING.selectedSyllable),
    };
  }

  /**
   * @param {(...values: number[]) => number} event
   * @param {string} text
   */
  #sendText(event, text) {
    return withArena((arena) => this.#sendEvent(event, arena.copyString(text)));
  }

  /**
   * @param {(...values: number[]) => number} event
   * @param {number[]} values
   * @returns {Result}
   */
  #sendEvent(event, ...values) {
    checkStatus(event(getAddress(this), ...values, prepareOutput(RESULT_SIZE)));
    this.#candidateCount = readOutput(RESULT.candidateCount);
    const selected = readOutput(RESULT.selected);
    return {
      consumed: (readOutput(RESULT.consumed) & BOOL_MASK) !== 0,
      erase: readOutput(RESULT.erase),
      commit: readString(readOutput(RESULT.commit)),
      preedit: readString(readOutput(RESULT.preedit)),
      timerMs: readOutput(RESULT.timerMs),
      mode: MODES[readOutput(RESULT.mode)],
      candidateCount: this.#candidateCount,
      selected: selected < 0 ? null : selected,
      wordChange: WORD_CHANGES[readOutput(RESULT.wordChange)],
      changedWord: readString(readOutput(RESULT.changedWord)),
      inputMethod: INPUT_METHODS[readOutput(RESULT.inputMethod)],
      hasAutomaticSpace: (readOutput(RESULT.flags) & BOOL_MASK) !== 0,
      isInsideWord: ((readOutput(RESULT.flags) >> 8) & BOOL_MASK) !== 0,
    };
  }
}
