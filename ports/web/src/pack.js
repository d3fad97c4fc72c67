import { checkStatus, copyToHeap, heapBytes, init, INPUT_METHODS, native, outputAddress, readOutput, readString } from './engine.js';
import { Handle } from './handle.js';
import { readSource } from './source.js';

/**
 * How keys build a reading in compose mode; null if there is no such mode.
 * @typedef {'pinyin' | 'kana' | 'hangul' | null} InputMethod
 */

/**
 * The punctuation key or a letter key.
 * @typedef {object} Key
 * @property {string} label The argument of `Session.press`.
 * @property {string} letters In multi-tap order.
 * @property {number} row In key sizes, from 1; 0 if the keymap does not position the key.
 * @property {number} column As `row`.
 */

/** A language pack. Any number of users may share one. */
export class Pack extends Handle {
  /**
   * Reads a pack, and verifies its checksums.
   * @param {import('./source.js').Source} source
   */
  static async load(source) {
    const [data] = await Promise.all([readSource(source), init()]);
    checkStatus(native.ninekey_pack_adopt(copyToHeap(data), data.length, outputAddress));
    return new Pack(readOutput(0));
  }

  /**
   * @private
   * @param {number} address
   */
  constructor(address) {
    super(address, native.ninekey_pack_free);
    /**
     * The language's code, such as 'en'.
     * @readonly
     */
    this.language = readString(native.ninekey_pack_language(address));
    /**
     * The sources of the pack's data, and their licenses.
     * @readonly
     */
    this.credits = readString(native.ninekey_pack_credits(address));
    /**
     * Key '1', and then the letter keys.
     * @type {readonly Key[]}
     * @readonly
     */
    this.keys = Array.from(readString(native.ninekey_pack_get_keys(address)), (label) => {
      const key = label.charCodeAt(0);
      checkStatus(native.ninekey_pack_get_key_position(address, key, outputAddress, outputAddress + 4));
      const [row, column] = new Float32Array(heapBytes.buffer, outputAddress, 2);
      return { label, letters: readString(native.ninekey_pack_letters(address, key)), row, column };
    });
    /**
     * The letters of `keys`, by label.
     * @type {Readonly<Record<string, string>>}
     * @readonly
     */
    this.letters = Object.fromEntries(this.keys.map(({ label, letters }) => [label, letters]));
    /**
     * That of the pack's language.
     * @type {InputMethod}
     * @readonly
     */
    this.inputMethod = INPUT_METHODS[native.ninekey_pack_get_input_method(address)];
    /**
     * The kana or jamo of keys '0' to '9' in compose mode. They are empty for other input methods.
     * @type {Readonly<Record<string, string>>}
     * @readonly
     */
    this.composeLetters = Object.fromEntries(
      Array.from('0123456789', (key) => [key, readString(native.ninekey_pack_get_compose_letters(address, key.charCodeAt(0)))]),
    );
  }
}
