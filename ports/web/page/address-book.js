// The stored contacts and their calls. An id is never reused, and survives edits of its line.
import { parseContact, SAMPLE_CONTACTS, splitContactLines } from './contact-lines.js';

const STORE_KEY = 'address-book';
const MAX_CALLS_PER_CONTACT = 200;
const CALL_HALF_LIFE_MS = 30 * 24 * 3600 * 1000;

/**
 * @typedef {object} ContactRecord
 * @property {number} id
 * @property {string} line
 * @property {number[]} callTimes
 * @property {Record<string, number[]>} [callTimesByNumber] Keyed by the number's digits.
 * @property {boolean} [favourite]
 */
/** @typedef {{ nextId: number, contacts: ContactRecord[] }} AddressBook */
/** @typedef {import('./store.js').Store} Store */

/**
 * @param {Store} store
 * @returns {AddressBook}
 */
export function readAddressBook(store) {
  const json = store.get(STORE_KEY);
  if (json) return JSON.parse(json);
  // Version 0.1.0 stored the editor's text, and each call as "INDEX:TIME".
  const lines = splitContactLines(store.get('contacts') || SAMPLE_CONTACTS);
  /** @type {ContactRecord[]} */
  const contacts = lines.map((line, id) => ({ id, line, callTimes: [] }));
  for (const [, index, time] of (store.get('calls') ?? '').matchAll(/(\d+):(\d{1,13})/g)) {
    contacts[Number(index)]?.callTimes.push(Number(time));
  }
  return { nextId: contacts.length, contacts };
}

/**
 * @param {Store} store
 * @param {AddressBook} addressBook
 */
function writeAddressBook(store, addressBook) {
  store.set({ [STORE_KEY]: JSON.stringify(addressBook), contacts: null, calls: null });
}

/** @param {string} number */
const getDigits = (number) => number.replace(/\P{Nd}/gu, '');

/**
 * Returns false if no contact has `id`.
 * @param {Store} store
 * @param {number} id
 * @param {(contact: ContactRecord) => void} update
 */
function updateContact(store, id, update) {
  const addressBook = readAddressBook(store);
  const contact = addressBook.contacts.find((record) => record.id === id);
  if (!contact) return false;
  update(contact);
  writeAddressBook(store, addressBook);
  return true;
}

/**
 * Returns false if no contact has `id`.
 * @param {Store} store
 * @param {number} id
 * @param {number} time
 * @param {string} [number]
 */
export function recordCall(store, id, time, number) {
  const appendTime = (/** @type {number[]} */ times = []) => [...times, time].slice(-MAX_CALLS_PER_CONTACT);
  return updateContact(store, id, (contact) => {
    contact.callTimes = appendTime(contact.callTimes);
    if (number === undefined) return;
    const timesByNumber = (contact.callTimesByNumber ??= {});
    timesByNumber[getDigits(number)] = appendTime(timesByNumber[getDigits(number)]);
  });
}

/**
 * Returns false if no contact has `id`.
 * @param {Store} store
 * @param {number} id
 * @param {boolean} favourite
 */
export function setFavorite(store, id, favourite) {
  return updateContact(store, id, (contact) => void (contact.favourite = favourite));
}

/** @param {number[]} times */
function scoreCalls(times = []) {
  const now = Date.now();
  return times.reduce((score, time) => score + 2 ** ((time - now) / CALL_HALF_LIFE_MS), 0);
}

/**
 * Returns the contacts with favorites first, and otherwise in descending order of call score.
 * @param {ContactRecord[]} contacts
 */
export function rankContacts(contacts) {
  return contacts
    .map((contact) => ({ contact, tier: contact.favourite ? 1 : 0, score: scoreCalls(contact.callTimes) }))
    .sort((a, b) => b.tier - a.tier || b.score - a.score)
    .map(({ contact }) => contact);
}

/**
 * Returns the indexes of the contact's numbers, the most called first.
 * @param {ContactRecord} contact
 */
export function rankNumbers({ line, callTimesByNumber = {} }) {
  const scores = getNumberKeys(line).map((digits) => scoreCalls(callTimesByNumber[digits]));
  return [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
}

/**
 * Replaces the contact's line, and discards the call times of numbers that it no longer contains.
 * @param {ContactRecord} contact
 * @param {string} line
 * @returns {ContactRecord}
 */
function replaceLine(contact, line) {
  const numberKeys = getNumberKeys(line);
  const entries = Object.entries(contact.callTimesByNumber ?? {}).filter(([digits]) => numberKeys.includes(digits));
  return { ...contact, line, callTimesByNumber: Object.fromEntries(entries) };
}

/**
 * A three-way merge: applies the difference between `baseContacts` and `editedText` to the stored
 * contacts, which another tab may have changed since the editor was opened.
 * @param {Store} store
 * @param {ContactRecord[]} baseContacts
 * @param {string} editedText
 */
export function mergeEdit(store, baseContacts, editedText) {
  const addressBook = readAddressBook(store);
  const lines = splitContactLines(editedText.trim() || SAMPLE_CONTACTS);
  const baseIds = new Set(baseContacts.map(({ id }) => id));
  const storedById = new Map(addressBook.contacts.map((contact) => [contact.id, contact]));
  const addedElsewhere = addressBook.contacts.filter(({ id }) => !baseIds.has(id));
  const linesAddedElsewhere = new Set(addedElsewhere.map(({ line }) => line));
  const edited = matchLines(lines, baseContacts).flatMap((base, index) => {
    const line = lines[index];
    if (!base) return linesAddedElsewhere.has(line) ? [] : [{ id: addressBook.nextId++, line, callTimes: [] }];
    const stored = storedById.get(base.id);
    return line === base.line ? (stored ?? []) : [replaceLine(stored ?? base, line)];
  });
  writeAddressBook(store, { nextId: addressBook.nextId, contacts: [...edited, ...addedElsewhere] });
}

/** @param {string} line */
const getNameKeys = (line) => parseContact(line).names.slice(0, 1).map((name) => name.normalize().toLowerCase());
/** @param {string} line */
const getNumberKeys = (line) => parseContact(line).numbers.map(getDigits);

/** @type {((line: string) => string[])[]} What identifies a contact, strongest evidence first. */
const KEY_FUNCTIONS = [
  (line) => [line],
  (line) => getNameKeys(line).flatMap((name) => getNumberKeys(line).map((number) => `${name}\n${number}`)),
  getNameKeys,
  getNumberKeys,
];

/**
 * Returns the contact that each line is a version of, or undefined for a new one.
 * @param {string[]} lines
 * @param {ContactRecord[]} contacts
 */
function matchLines(lines, contacts) {
  const unmatched = new Set(contacts);
  /** @type {(ContactRecord | undefined)[]} */
  const matches = lines.map(() => undefined);
  for (const getKeys of KEY_FUNCTIONS) {
    const entries = [...unmatched].flatMap((contact) => getKeys(contact.line).map((key) => ({ key, contact })));
    const entriesByKey = Map.groupBy(entries, ({ key }) => key);
    for (const [index, line] of lines.entries()) {
      if (matches[index]) continue;
      const candidates = getKeys(line).flatMap((key) => entriesByKey.get(key) ?? []);
      matches[index] = candidates.find(({ contact }) => unmatched.delete(contact))?.contact;
    }
  }
  return matches;
}
