// Parsing and merging of the page's contacts, without a browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { mergeEdit, readAddressBook, recordCall } from '../page/address-book.js';
import { parseContact } from '../page/contact-lines.js';

const CASES = [
  ['Hans Meier, 030/1234567', ['Hans Meier'], ['030/1234567']],
  ['Hans Meier 030 / 123 45 67', ['Hans Meier'], ['030 / 123 45 67']],
  ['Hans, +49 (0)30 1234-567', ['Hans'], ['+49 (0)30 1234-567']],
  ['202–555–0107', [], ['202–555–0107']],
  ['Al, 202‑555−0107', ['Al'], ['202‑555−0107']],
  ['Al, \u202a+1\u00a0(202)\u00a0555.0107\u202c', ['Al'], ['+1\u00a0(202)\u00a0555.0107']],
  ['Doe, John, 555-0101', ['Doe, John'], ['555-0101']],
  ['Doe, John 555-0101', ['Doe, John'], ['555-0101']],
  ['"Doe, John, Jr.","555-0101"', ['Doe, John, Jr.'], ['555-0101']],
  ['Room 101, 555-0105', ['Room 101'], ['555-0105']],
  ['Al, 555-0100, home 2 = 555-0101', ['Al'], ['555-0100', '555-0101'], ['', 'home 2']],
  ['Room 101, 112', ['Room 101'], ['112']],
  ['Room 101: 555-0105', ['Room 101'], ['555-0105']],
  ['Room 101 (202) 555-0105', ['Room 101'], ['(202) 555-0105']],
  ['Route 66 +1 202 555 0105', ['Route 66'], ['+1 202 555 0105']],
  ['Class of 2019-2020, 555-0105', ['Class of 2019-2020'], ['555-0105']],
  ['Order 1234567, 555-0105', ['Order 1234567'], ['555-0105']],
  ['Studio 54\t+1 555 0111', ['Studio 54'], ['+1 555 0111']],
  ['Police 110', ['Police'], ['110']],
  ['Balance, *100#', ['Balance'], ['*100#']],
  ['Jane - 555-0145 ext. 12', ['Jane'], ['555-0145 ext. 12']],
  ['Jane 555-0145, 555-0146', ['Jane'], ['555-0145', '555-0146']],
  ['Jane, 555-0145 / 555-0146', ['Jane'], ['555-0145', '555-0146']],
  ['Jane, 202-555-0145 202-555-0146', ['Jane'], ['202-555-0145', '202-555-0146']],
  ['Jane; 555-0145; work 555-0146', ['Jane', 'work'], ['555-0145', '555-0146']],
  ['555-0145, Jane', ['Jane'], ['555-0145']],
  ['王明，555-0145', ['王明'], ['555-0145']],
  ['Mary-Jo', ['Mary-Jo'], []],
];
for (const [line, names, numbers, labels = numbers.map(() => '')] of CASES) {
  test(`parses ${JSON.stringify(line)}`, () => assert.deepEqual(parseContact(line), { names, numbers, labels }));
}

function createStore(values) {
  return { get: (key) => values[key], set: (changes) => Object.assign(values, changes) };
}

const listContacts = (store) => readAddressBook(store).contacts.map(({ id, line, callTimes }) => [id, line, ...callTimes]);

test('legacy calls index the lines that are not blank', () => {
  const store = createStore({ contacts: 'A, 111\r\n\n , ;\nB, 222', calls: '1:5 0:6 1:7 9:8' });
  assert.deepEqual(listContacts(store), [[0, 'A, 111', 6], [1, 'B, 222', 5, 7]]);
});

test('legacy calls without contacts belong to the samples', () => {
  assert.deepEqual(listContacts(createStore({ calls: '8:5' }))[8], [8, 'Lola Lorem, (646) 555-0108', 5]);
});

test('an id follows a moved line, a new name or a new number, and is never reused', () => {
  const store = createStore({ contacts: 'A, 111\nB, 222\nB, 333\nC, 444\nD, 555', calls: '0:1 1:2 2:3 3:4 4:5' });
  mergeEdit(store, readAddressBook(store).contacts, 'E, 666\nC, 777\nB, 333, 888\nB, 222\nZ, 1-1-1');
  assert.deepEqual(listContacts(store), [[5, 'E, 666'], [3, 'C, 777', 4], [2, 'B, 333, 888', 3], [1, 'B, 222', 2], [0, 'Z, 1-1-1', 1]]);
  assert.equal(recordCall(store, 4, 9), false);
});

test('concurrent edits merge', () => {
  const store = createStore({ contacts: 'A, 111\nB, 222\nC, 333\nD, 444' });
  const base = readAddressBook(store).contacts;
  mergeEdit(store, base, 'A, 999\nD, 444\nE, 555\nF, 666');
  recordCall(store, 3, 7);
  mergeEdit(store, base, 'A, 111\nB, 222\nC, 888\nDee, 444\nF, 666\nG, 777');
  assert.deepEqual(listContacts(store), [[0, 'A, 999'], [2, 'C, 888'], [3, 'Dee, 444', 7], [6, 'G, 777'], [4, 'E, 555'], [5, 'F, 666']]);
});
