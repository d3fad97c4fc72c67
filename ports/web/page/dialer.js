// The dialer screen: searches the contacts at each key, and highlights what matched.
import { Contacts } from '../src/index.js';
import { rankContacts, rankNumbers, readAddressBook, recordCall, setFavorite } from './address-book.js';
import { closeContactEditor, openContactEditor } from './contact-editor.js';
import { parseContact } from './contact-lines.js';
import { announce, createElement, getElement } from './dom.js';
import { findLetterKey, LATIN_LETTERS } from './letters.js';

const MAX_ROW_COUNT = 20;
const DELETED_MESSAGE = 'That contact has been deleted.';

/** @typedef {import('../src/index.js').Match} Match */

export class Dialer {
  /** @type {import('./keypad.js').Labels} */
  labels = {
    '>': { title: 'Contacts' },
    Enter: { title: 'Call' },
    '<': { title: 'Delete', hold: 'all' },
    0: { hold: '+' },
    1: { caption: '' },
  };
  /** The current language's, in addition to which Latin letters always dial. */
  letters = LATIN_LETTERS;
  #store;
  /** @type {Contacts | undefined} */
  #index;
  /** @type {(() => void)[]} Input that arrived before the engine was loaded. */
  #queuedTasks = [];
  /** @type {Map<number, import('./address-book.js').ContactRecord>} */
  #contactsById = new Map();
  #loadedJson = '';
  #digits = '';
  /**
   * The number just called, after its contact's id if it has one. The rows stay as they are until
   * the next key, so the second tap of a double tap finds the same contact, and is ignored.
   * @type {string | undefined}
   */
  #callee;

  /** @param {import('./store.js').Store} store */
  constructor(store) {
    this.#store = store;
    store.addEventListener('change', () => this.#loadContacts());
    store.addEventListener('clear', () => {
      closeContactEditor();
      this.#setDigits('');
    });
    getElement('call-number').onclick = () => this.#enqueue(() => this.#callNumber());
  }

  /** Loads the engine, unless it is loaded. May be called again after a rejection. */
  async start() {
    const index = await Contacts.create();
    if (this.#index) return index.free();
    this.#index = index;
    for (const task of [() => this.#loadContacts(), ...this.#queuedTasks.splice(0)]) this.#store.run(task);
  }

  /** @param {string} key */
  press(key) {
    this.#enqueue(() => {
      if (key === '>') openContactEditor(this.#store, () => this.#loadContacts());
      else if (key === 'Enter') this.#callBestMatch();
      else if (key === '<') this.#dial(this.#editableDigits.slice(0, -1));
      else this.#dial(this.#editableDigits + key);
    });
  }

  /** @param {string} key */
  hold(key) {
    if (key === '<') this.#enqueue(() => this.#dial(''));
    else this.press(key === '0' ? '+' : key);
  }

  /** @param {string} character */
  type(character) {
    const letters = { 0: ' ', ...this.letters };
    const key = findLetterKey(letters, character) ?? findLetterKey(LATIN_LETTERS, character);
    if (key || character === '+') this.press(key ?? character);
    else if (/[.,?!']/.test(character)) this.press('1'); // Punctuation in a name is dialed as 1.
  }

  /** @param {string} text */
  paste(text) {
    const [number = text] = parseContact(text).numbers;
    this.#enqueue(() => this.#dial(this.#editableDigits + number.replace(/[^\d+*#]/g, '')));
  }

  /** The first key after a call starts a new number. */
  get #editableDigits() {
    return this.#callee === undefined ? this.#digits : '';
  }

  /** @param {() => void} task */
  #enqueue(task) {
    if (this.#index) this.#store.run(task);
    else this.#queuedTasks.push(task);
  }

  #loadContacts() {
    if (!this.#index) return;
    const { contacts } = readAddressBook(this.#store);
    // Most changes are another tab's learning, and redrawing would interrupt a tap on a row.
    if (JSON.stringify(contacts) === this.#loadedJson) return;
    for (const id of this.#contactsById.keys()) this.#index.remove(id);
    for (const { id, line, callTimes, favourite } of contacts) {
      this.#index.put(id, { ...parseContact(line), favourite });
      for (const time of callTimes) this.#index.called(id, new Date(time));
    }
    this.#readRecords();
    this.#setDigits(this.#editableDigits);
  }

  /** Call it once the index has every stored change. It does not redraw. */
  #readRecords() {
    const { contacts } = readAddressBook(this.#store);
    this.#loadedJson = JSON.stringify(contacts);
    this.#contactsById = new Map(contacts.map((contact) => [contact.id, contact]));
  }

  #callBestMatch() {
    if (this.#callee !== undefined) return;
    const [best] = this.#findMatches();
    if (best) this.#callContact(best.id, this.#listNumbers(best.id, best)[0]?.text);
    else this.#callNumber();
  }

  #callNumber() {
    if (!/\d/.test(this.#digits)) return showStatus('Dial a name or a number first.');
    this.#callee = this.#digits;
    showStatus(`Pretend call to ${this.#digits}.`);
  }

  /**
   * @param {number} id
   * @param {string} [number]
   */
  #callContact(id, number) {
    const callee = `${id}:${number}`;
    if (callee === this.#callee) return;
    const contact = this.#contactsById.get(id);
    const now = new Date();
    if (!contact || !recordCall(this.#store, id, now.getTime(), number)) return showStatus(DELETED_MESSAGE);
    this.#index?.called(id, now);
    this.#readRecords();
    this.#callee = callee;
    const [name] = parseContact(contact.line).names;
    showStatus(`Pretend call to ${name ?? number}, who now ranks higher.`);
  }

  /**
   * The rows keep their order until the next key, so a second tap reaches the same contact.
   * @param {number} id
   * @param {HTMLElement} button
   */
  #toggleFavorite(id, button) {
    const contact = this.#contactsById.get(id);
    const favourite = !contact?.favourite;
    if (!contact || !setFavorite(this.#store, id, favourite)) return showStatus(DELETED_MESSAGE);
    this.#index?.put(id, { ...parseContact(contact.line), favourite });
    this.#readRecords();
    button.ariaPressed = String(favourite);
  }

  /**
   * The number that matched is first, and then the most called.
   * @param {number} id
   * @param {Match} [match]
   */
  #listNumbers(id, match) {
    const contact = this.#contactsById.get(id);
    if (!contact) return [];
    const { numbers, labels } = parseContact(contact.line);
    const matchedIndex = match?.kind.startsWith('number') ? match.field : -1;
    return rankNumbers(contact)
      .sort((a, b) => Number(b === matchedIndex) - Number(a === matchedIndex))
      .map((index) => ({ text: numbers[index], label: labels[index], match: index === matchedIndex ? match : undefined }));
  }

  /** @param {string} digits */
  #dial(digits) {
    this.#setDigits(digits);
    announce(`${[...digits].join(' ')}: ${getElement('matches').firstElementChild?.textContent ?? 'no match'}`);
  }

  #findMatches() {
    return /^\+?\d+$/.test(this.#digits) ? (this.#index?.find(this.#digits, { limit: MAX_ROW_COUNT }) ?? []) : [];
  }

  /** @param {string} digits */
  #setDigits(digits) {
    this.#digits = digits;
    this.#callee = undefined;
    const isEmpty = /^\+?$/.test(digits);
    const rows = isEmpty
      ? rankContacts([...this.#contactsById.values()]).slice(0, MAX_ROW_COUNT).map(({ id }) => this.#createRow(id))
      : this.#findMatches().map((match) => this.#createRow(match.id, match));
    const list = getElement('matches');
    if (list.contains(document.activeElement)) getElement('digits').focus();
    list.replaceChildren(...rows);
    list.scrollTop = 0;
    getElement('digits').textContent = digits;
    getElement('digits').scrollLeft = getElement('digits').scrollWidth;
    getElement('call-number').hidden = isEmpty || rows.length === 0;
    showStatus('');
  }

  /**
   * @param {number} id
   * @param {Match} [match]
   */
  #createRow(id, match) {
    const { line = '', favourite = false } = this.#contactsById.get(id) ?? {};
    const names = parseContact(line).names.slice(0, 1);
    const isNameMatch = match && !match.kind.startsWith('number');
    const name = createElement('span', {}, ...(isNameMatch ? highlightMatch(match) : names));
    // Ids restart after Forget, so the id in an older row is invalid.
    const generation = this.#store.get('generation');
    const createHandler = (/** @type {() => void} */ task) => () =>
      this.#enqueue(() => generation === this.#store.get('generation') && task());
    const numbers = this.#listNumbers(id, match);
    const callButtons = (numbers.length > 0 ? numbers : [undefined]).map((number, index) => {
      const parts = number?.match ? highlightMatch(number.match) : [number?.text ?? ''];
      const details = createElement('small', {}, ...parts, number?.label ? ` · ${number.label}` : '');
      const onclick = createHandler(() => this.#callContact(id, number?.text));
      return createElement('button', { onclick }, index === 0 ? name : '', ' ', details);
    });
    /** @type {HTMLElement} */
    const star = createElement('button', {
      className: 'star',
      ariaLabel: `Favorite: ${names[0] ?? numbers[0]?.text}`,
      ariaPressed: String(favourite),
      onclick: createHandler(() => this.#toggleFavorite(id, star)),
    });
    return createElement('li', {}, ...callButtons, star);
  }
}

/** @param {string} text */
function showStatus(text) {
  getElement('called').textContent = text;
}

/** @param {Match} match */
function highlightMatch({ text, ranges }) {
  const bounds = [0, ...ranges.flat()];
  return bounds.map((begin, index) => {
    const part = text.slice(begin, bounds[index + 1]);
    return index % 2 === 1 ? createElement('mark', {}, part) : part;
  });
}
