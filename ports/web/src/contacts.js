import {
  checkStatus, encodeEnum, heapInts, init, native, outputAddress, prepareOutput, readOutput, readString,
  requireUnsigned, withArena,
} from './engine.js';
import { getAddress, Handle } from './handle.js';
import { countUnitsAt } from './unicode.js';

// These mirror ninekey.h. MATCH has the indexes of ninekey_match's 32-bit members.
const KINDS = /** @type {const} */ (['whole', 'start', 'number-start', 'middle', 'number-middle', 'typo']);
const MATCHINGS = ['smart', 'typo', 'position'];
const CONTACT_SIZE = 32;
const MATCH_SIZE = 28;
const MATCH = { kind: 2, field: 3, text: 4, ranges: 5, rangeCount: 6 };

/**
 * A contact, or any other item: that has names and no numbers.
 * @typedef {object} Contact
 * @property {string[]} [names] Such as a full name, a nickname and a company.
 * @property {string[]} [numbers] List both the national and the international form for both to match.
 * @property {boolean} [favourite] Ranks it first among matches of one kind.
 * @property {number} [callScore] From `getCallScore`, to restore the contact's calls.
 * @property {number} [weight] Orders the items that have no calls, the greatest first.
 */

/**
 * The rule of a search: by words, initials and numbers; the same and then with one mistyped key; or anywhere in a
 * name or number, by position.
 * @typedef {'smart' | 'typo' | 'position'} Matching
 */

/**
 * The best match in one contact.
 * @typedef {object} Match
 * @property {number} id The contact's id.
 * @property {typeof KINDS[number]} kind How the digits match.
 * @property {number} field An index into `numbers` for the two number kinds, and otherwise into `names`.
 * @property {string} text The text of that field.
 * @property {[number, number][]} ranges The matched parts, as arguments for `text.slice`.
 */

/** A contact index that is searched by keypad digits. */
export class Contacts extends Handle {
  /** @type {Set<number>} */
  #ids = new Set();

  /**
   * Creates an empty index.
   * @param {{ matching?: Matching }} [options]
   */
  static async create({ matching = 'smart' } = {}) {
    await init();
    checkStatus(native.ninekey_contacts_new(outputAddress));
    const contacts = new Contacts(readOutput(0));
    contacts.setMatching(matching);
    return contacts;
  }

  /**
   * @private
   * @param {number} address
   */
  constructor(address) {
    super(address, native.ninekey_contacts_free);
  }

  /**
   * Sets the rule of `find`.
   * @param {Matching} matching
   */
  setMatching(matching) {
    checkStatus(native.ninekey_contacts_set_matching(getAddress(this), encodeEnum('matching', matching, MATCHINGS)));
  }

  /**
   * Adds a contact, or replaces the one with this id and keeps its calls. Lower ids win ties.
   * @param {number} id
   * @param {Contact} contact
   */
  put(id, { names = [], numbers = [], favourite = false, callScore = 0, weight = 0 }) {
    withArena((arena) => {
      const lists = [names, numbers].flatMap((texts) => [
        arena.copyInts(texts.map((text) => arena.copyString(text))),
        texts.length,
      ]);
      const ranks = [favourite ? 1 : 0, requireUnsigned('callScore', callScore), requireUnsigned('weight', weight)];
      const contact = arena.copyInts([CONTACT_SIZE, ...lists, ...ranks]);
      checkStatus(native.ninekey_contacts_put(getAddress(this), requireUnsigned('id', id), contact));
    });
    this.#ids.add(id);
  }

  /**
   * Removes a contact, with its calls.
   * @param {number} id
   */
  remove(id) {
    checkStatus(native.ninekey_contacts_remove(getAddress(this), requireUnsigned('id', id)));
    this.#ids.delete(id);
  }

  /**
   * Records a call, which raises the contact's rank.
   * @param {number} id
   */
  called(id, date = new Date()) {
    checkStatus(native.ninekey_contacts_called(getAddress(this), requireUnsigned('id', id), date.getTime() / 1000));
  }

  /**
   * Returns a summary of the contact's calls, to save with it.
   * @param {number} id
   */
  getCallScore(id) {
    checkStatus(native.ninekey_contacts_get_call_score(getAddress(this), requireUnsigned('id', id), outputAddress));
    return readOutput(0) >>> 0;
  }

  /**
   * Returns the top matches in rank order.
   * @param {string} digits May start with '+'. If empty, every contact matches.
   * @param {{ limit?: number, offset?: number }} [page]
   * @returns {Match[]}
   */
  find(digits, { limit = 20, offset = 0 } = {}) {
    requireUnsigned('offset', offset);
    const capacity = requireUnsigned('limit', Math.min(limit, this.#ids.size));
    return withArena((arena) => {
      const query = arena.copyString(digits);
      const ids = arena.allocate(4 * capacity);
      checkStatus(native.ninekey_contacts_find(getAddress(this), query, offset, ids, capacity, outputAddress));
      const foundIds = heapInts.slice(ids / 4, ids / 4 + readOutput(0));
      return Array.from(foundIds, (id) => this.#readMatch(id >>> 0, query));
    });
  }

  /**
   * @param {number} id
   * @param {number} query
   * @returns {Match}
   */
  #readMatch(id, query) {
    checkStatus(native.ninekey_contacts_highlight(getAddress(this), id, query, prepareOutput(MATCH_SIZE)));
    const text = readString(readOutput(MATCH.text));
    const boundsIndex = readOutput(MATCH.ranges) / 4;
    let codePointOffset = 0;
    let unitOffset = 0;
    // The bounds ascend, so one pass converts them all from code points to UTF-16 units.
    const convertBound = (/** @type {number} */ index) => {
      for (; codePointOffset < heapInts[boundsIndex + index]; ++codePointOffset) {
        unitOffset += countUnitsAt(text, unitOffset);
      }
      return unitOffset;
    };
    /** @type {Match['ranges']} */
    const ranges = [];
    for (let index = 0; index < readOutput(MATCH.rangeCount); ++index) {
      ranges.push([convertBound(2 * index), convertBound(2 * index + 1)]);
    }
    return { id, kind: KINDS[readOutput(MATCH.kind)], field: readOutput(MATCH.field), text, ranges };
  }
}
