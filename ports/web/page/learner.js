// One pack and its language's user model, synchronized with the store. Change it only inside `Store.run`.
import { User } from '../src/index.js';
import { showNotice } from './dom.js';

const BASE64_CHUNK_SIZE = 8192;

export class Learner {
  #store;
  #key;
  /** @type {string | undefined} The stored value that `user` corresponds to. */
  #storedValue;
  /** Corrupt or newer data is never overwritten. */
  #isReadOnly = false;
  #emptyModel;

  /**
   * @param {import('../src/index.js').Pack} pack
   * @param {import('./store.js').Store} store
   * @param {string} keymap The name of the pack's keymap; empty for the phone keypad.
   */
  constructor(pack, store, keymap = '') {
    this.pack = pack;
    this.keymap = keymap;
    this.user = new User(pack);
    this.#emptyModel = this.user.save();
    this.#store = store;
    this.#key = `learned.${pack.language}`;
    for (const type of ['change', 'learn']) store.addEventListener(type, () => this.#load());
    this.#load();
  }

  save() {
    if (this.#isReadOnly) return;
    const value = encodeBase64(this.user.save());
    if (value === this.#storedValue) return;
    this.#storedValue = value;
    this.#store.set({ [this.#key]: value });
    this.#store.dispatchEvent(new Event('learn')); // The keymaps of a language share the stored model.
  }

  #load() {
    const value = this.#store.get(this.#key);
    if (value === this.#storedValue) return;
    this.#storedValue = value;
    try {
      this.user.load(value ? decodeBase64(value) : this.#emptyModel);
      this.#isReadOnly = false;
    } catch {
      this.#isReadOnly = true;
      showNotice('Your saved words could not be read. New words are saved again after Forget.');
    }
  }
}

/** @param {Uint8Array} bytes */
function encodeBase64(bytes) {
  let binary = '';
  for (let offset = 0; offset < bytes.length; offset += BASE64_CHUNK_SIZE) {
    binary += String.fromCharCode(...bytes.subarray(offset, offset + BASE64_CHUNK_SIZE));
  }
  return btoa(binary);
}

/** @param {string} text */
function decodeBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
