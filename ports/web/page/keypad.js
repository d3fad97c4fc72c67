// Labels the keys, and routes them, the keyboard and the clipboard to the current screen.
import { createElement, getElement } from './dom.js';
import { listenForKeys } from './keyboard.js';
import { KeymapPad } from './keymap-pad.js';
import { findLetterKey, formatLetter, LATIN_LETTERS } from './letters.js';
import { listenForPresses } from './pointer.js';

/**
 * By key. `title` replaces its digit, `caption` its letters, and `hold` names its long press. A key
 * that has neither a digit nor a title is disabled.
 * @typedef {Record<string, { title?: string, caption?: string, hold?: string }>} Labels
 */

/**
 * @typedef {object} Screen
 * @property {Labels} labels
 * @property {import('./keymap-pad.js').Keys} [keymapKeys] They replace the keys 2 to 9.
 * @property {(key: string) => void} press
 * @property {(key: string) => void} hold
 * @property {(character: string) => void} type Receives keyboard characters that name no key.
 * @property {(text: string) => void} paste
 * @property {() => void} [selectNext] Receives the Down key instead of '*'.
 */

const MAX_LABEL_LETTER_COUNT = 4;
/** Their keys are not in an order that a user could infer from the first letters. */
const FULLY_LABELED_LETTERS = /[\p{sc=Devanagari}\p{sc=Thai}]/gu;
const REPEATING_KEYS = ['<', '[', ']'];

export class Keypad {
  #buttons = new Map(
    Array.from(getElement('keypad').querySelectorAll('button'), (button) => [String(button.dataset.key), button]),
  );
  #keymapPad = new KeymapPad((label) => this.#screen.press(label));
  #letters = LATIN_LETTERS;
  #screen;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    for (const button of this.#buttons.values()) {
      button.append(createElement('b', {}), ' ', createElement('small', {}), createElement('i', {}));
    }
    for (const group of getElement('keypad').querySelectorAll('.controls, .digits')) {
      listenForPresses(/** @type {HTMLElement} */ (group), (button) => this.#getActions(String(button.dataset.key)));
    }
    listenForKeys(
      (key, keyboardKey) => this.#getKeyboardActions(key, keyboardKey),
      (character) => this.#screen.type(character),
      (key) => {
        this.#buttons.get(key === ' ' ? '0' : (findLetterKey(this.#letters, key) ?? key))?.classList.add('down');
        this.#keymapPad.highlight(key);
      },
    );
    addEventListener('paste', (event) => this.#handlePaste(event));
    for (const type of ['keyup', 'blur']) {
      addEventListener(type, () => getElement('keypad').querySelectorAll('button').forEach((button) => button.classList.remove('down')));
    }
    this.drawLabels();
  }

  /** @param {Screen} screen */
  set screen(screen) {
    this.#screen = screen;
    this.drawLabels();
  }

  /** @param {Readonly<Record<string, string>>} letters */
  set letters(letters) {
    this.#letters = letters;
    this.drawLabels();
  }

  drawLabels() {
    this.#keymapPad.draw(this.#screen.keymapKeys);
    for (const [key, button] of this.#buttons) {
      const {
        title = /[\d*#]/.test(key) ? key : '',
        caption = formatLetters(this.#letters[key] ?? ''),
        hold = '',
      } = this.#screen.labels[key] ?? {};
      for (const [index, text] of [title, caption, hold].entries()) {
        if (button.children[index].textContent !== text) button.children[index].textContent = text;
      }
      button.classList.toggle('sample', title.includes(' '));
      button.classList.toggle('dense', caption.search(FULLY_LABELED_LETTERS) >= 0);
      button.disabled = title === '';
      button.ariaLabel = [title || key, caption, hold && `(hold: ${hold})`].join(' ').trim();
    }
  }

  /**
   * @param {string} key
   * @returns {import('./pointer.js').Actions}
   */
  #getActions(key) {
    const press = () => this.#screen.press(key);
    if (key === 'Enter') return { press };
    // The label is read at the timeout, because completing an overlapped press may change it.
    const hasHold = () => /\d/.test(key) || this.#screen.labels[key]?.hold;
    const hold = () => (hasHold() ? this.#screen.hold(key) : press());
    return { press, hold, repeats: REPEATING_KEYS.includes(key) && Boolean(hasHold()) };
  }

  /**
   * @param {string} key
   * @param {string} keyboardKey
   */
  #getKeyboardActions(key, keyboardKey) {
    if (this.#buttons.get(key)?.disabled !== false) return undefined;
    if (keyboardKey === 'ArrowDown' && this.#screen.selectNext) return { press: () => this.#screen.selectNext?.() };
    return this.#getActions(key);
  }

  /** @param {ClipboardEvent} event */
  #handlePaste(event) {
    if (document.querySelector('dialog[open]')) return;
    event.preventDefault();
    const text = event.clipboardData?.getData('text/plain').replaceAll('\0', '').replace(/\r\n?/g, '\n');
    if (text) this.#screen.paste(text.toWellFormed());
  }
}

/**
 * As on a hardware keypad, accented letters are not printed.
 * @param {string} letters
 */
function formatLetters(letters) {
  const nativeLetters = letters.match(FULLY_LABELED_LETTERS);
  if (nativeLetters) return nativeLetters.map(formatLetter).join(' ');
  return (letters.match(/^[a-z]+/)?.[0] ?? letters.replace('ё', '')).slice(0, MAX_LABEL_LETTER_COUNT);
}
