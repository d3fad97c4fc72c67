// The letter keys of a keymap, which replace the keys 2 to 9.
import { createElement, getElement } from './dom.js';
import { listenForPresses } from './pointer.js';

/** @typedef {import('../src/index.js').Pack['keys']} Keys */

/** A key's column is a multiple of 0.25. */
const GRID_COLUMNS_PER_KEY = 4;

/** @param {string} letters Of a key. The accented ones are not printed. */
export const formatKeymapLetters = (letters) => letters.replace(/[^a-z]/g, '');

export class KeymapPad {
  #element = getElement('keymap-keys');
  /** @type {Keys | undefined} */
  #keys;

  /** @param {(label: string) => void} press */
  constructor(press) {
    listenForPresses(this.#element, (button) => ({ press: () => press(String(button.dataset.label)) }));
  }

  /** @param {Keys | undefined} keys Undefined for the phone keypad. */
  draw(keys) {
    if (keys === this.#keys) return;
    this.#keys = keys;
    this.#element.hidden = !keys;
    this.#element.replaceChildren(...(keys ?? []).filter(({ label }) => label !== '1').map(createKey));
  }

  /** @param {string} letter */
  highlight(letter) {
    for (const key of this.#element.children) {
      if (key.textContent.includes(letter.toLowerCase())) key.classList.add('down');
    }
  }
}

/** @param {Keys[number]} key */
function createKey({ label, letters, row, column }) {
  const button = createElement('button', {}, formatKeymapLetters(letters));
  button.dataset.label = label;
  button.style.gridRow = String(row);
  button.style.gridColumn = `${(column - 1) * GRID_COLUMNS_PER_KEY + 1} / span ${GRID_COLUMNS_PER_KEY}`;
  return button;
}
