import {
  callbacks, checkStatus, encodeEnum, heapBytes, heapInts, native, outputAddress, readOutput, readString,
  requireUnsigned, withArena,
} from './engine.js';
import { getAddress, Handle } from './handle.js';
import { Pack } from './pack.js';

// ninekey_user_limits has two 16-bit members, which share a 32-bit slot.
const LIMITS_SIZE = 8;
const MAX_LIMIT = 0xffff;
const HISTORY_SHIFT = 16;
/** In the order of ninekey_word_kind. */
const WORD_KINDS = /** @type {const} */ (['added', 'learned', 'blocked']);

/**
 * One of a user's words.
 * @typedef {object} Word
 * @property {'added' | 'learned' | 'blocked'} kind Why the user has it.
 * @property {string} text A word or a phrase.
 * @property {string} shortcut Empty if there is none.
 */

/**
 * The capacity of a user.
 * @typedef {object} UserLimits
 * @property {number} [words] At least 16; 60,000 by default.
 * @property {number} [history] In tokens: a power of two, at least 16; 32,768 by default.
 */

/** @param {Pack | Pack[]} packs */
const getPackAddresses = (packs) => [packs].flat().map((pack) => getAddress(pack, Pack));

/** One person's learned words and typing history. */
export class User extends Handle {
  /**
   * Creates a user with nothing learned.
   * @param {Pack | Pack[]} packs One to four languages to type in at once, the primary one first.
   * @param {UserLimits} [limits]
   */
  constructor(packs, { words = 0, history = 0 } = {}) {
    const addresses = getPackAddresses(packs);
    const limits = [
      LIMITS_SIZE,
      requireUnsigned('words', words, MAX_LIMIT) | (requireUnsigned('history', history, MAX_LIMIT) << HISTORY_SHIFT),
    ];
    withArena((arena) =>
      checkStatus(
        native.ninekey_user_new(arena.copyInts(addresses), addresses.length, arena.copyInts(limits), outputAddress),
      ),
    );
    super(readOutput(0), native.ninekey_user_free);
  }

  /**
   * Switches to other languages, and keeps the learned data. Each session acts as after `reset` with its own text,
   * so commit its preedit first. Its next event reports the new mode and candidates.
   * @param {Pack | Pack[]} packs
   */
  setPacks(packs) {
    const addresses = getPackAddresses(packs);
    withArena((arena) => checkStatus(native.ninekey_user_set_packs(getAddress(this), arena.copyInts(addresses), addresses.length)));
  }

  /**
   * Adds a word, and unblocks it.
   * @param {string} word A word, or any one line of at most 220 bytes.
   */
  add(word) {
    this.#applyChange(native.ninekey_user_add, word);
  }

  /**
   * Offers `text` for the keys of `shortcut`. `forget` takes either of them.
   * @param {string} text
   * @param {string} shortcut
   */
  addShortcut(text, shortcut) {
    withArena((arena) =>
      checkStatus(native.ninekey_user_add_shortcut(getAddress(this), arena.copyString(text), arena.copyString(shortcut))),
    );
  }

  /**
   * Removes a word from the user's words and history.
   * @param {string} word
   */
  forget(word) {
    this.#applyChange(native.ninekey_user_forget, word);
  }

  /**
   * Excludes a word from the candidates.
   * @param {string} word
   */
  block(word) {
    this.#applyChange(native.ninekey_user_block, word);
  }

  /**
   * Reverts `block`.
   * @param {string} word
   */
  unblock(word) {
    this.#applyChange(native.ninekey_user_unblock, word);
  }

  /** Removes the words, shortcuts, blocks and history. */
  clear() {
    checkStatus(native.ninekey_user_clear(getAddress(this)));
  }

  /**
   * Returns every word of the packs and the user that has exactly these keys.
   * @param {string} keys
   * @param {'probability' | 'alphabetical'} [order]
   */
  findWords(keys, order = 'probability') {
    const orderIndex = encodeEnum('order', order, ['probability', 'alphabetical']);
    withArena((arena) => checkStatus(native.ninekey_user_find_words(getAddress(this), arena.copyString(keys), orderIndex, outputAddress)));
    return readString(readOutput(0)).split('\n').slice(0, -1);
  }

  /** Returns the user's words. */
  listWords() {
    /** @type {Word[]} */
    const words = [];
    callbacks.visitWord = (address) => {
      const [, kind, text, shortcut] = heapInts.subarray(address / 4);
      words.push({ kind: WORD_KINDS[kind], text: readString(text), shortcut: readString(shortcut) });
    };
    checkStatus(native.ninekey_user_send_words(getAddress(this)));
    delete callbacks.visitWord;
    return words;
  }

  /**
   * Offers the words of `names` instead of the previous ones. They are never saved.
   * @param {string[]} names The most important first.
   */
  setContactNames(names) {
    this.#applyChange(native.ninekey_user_set_contact_names, names.join(' '));
  }

  /**
   * Serializes the model. The bytes contain the user's recent messages, so keep them private.
   * @returns {Uint8Array}
   */
  save() {
    native.ninekey_user_save(getAddress(this), 0, 0, outputAddress); // Fails, but outputs the required size.
    const size = readOutput(0);
    return withArena((arena) => {
      const buffer = arena.allocate(size);
      checkStatus(native.ninekey_user_save(getAddress(this), buffer, size, outputAddress));
      return heapBytes.slice(buffer, buffer + size);
    });
  }

  /**
   * Replaces the model with one that `save` returned, with any packs.
   * @param {Uint8Array} bytes
   */
  load(bytes) {
    if (!(bytes instanceof Uint8Array)) throw new TypeError('expected a Uint8Array');
    withArena((arena) => checkStatus(native.ninekey_user_load(getAddress(this), arena.copyBytes(bytes), bytes.length)));
  }

  /** Returns the model as the text of `ninekey user export`. Keep it private. */
  export() {
    checkStatus(native.ninekey_user_export(getAddress(this), outputAddress));
    return readString(readOutput(0));
  }

  /**
   * Merges an export into the model, skipping messages that it already has.
   * @param {string} text
   */
  import(text) {
    this.#applyChange(native.ninekey_user_import, text);
  }

  /**
   * @param {(user: number, word: number) => number} change
   * @param {string} word
   */
  #applyChange(change, word) {
    withArena((arena) => checkStatus(change(getAddress(this), arena.copyString(word))));
  }
}
