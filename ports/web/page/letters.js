// The letters of the keys.

/** @type {Readonly<Record<string, string>>} Used until a pack is loaded, and by the dialer. */
export const LATIN_LETTERS = { 2: 'abc', 3: 'def', 4: 'ghi', 5: 'jkl', 6: 'mno', 7: 'pqrs', 8: 'tuv', 9: 'wxyz' };

/**
 * @param {Readonly<Record<string, string>>} letters by key
 * @param {string} letter
 */
export function findLetterKey(letters, letter) {
  // Key 1 has the punctuation, but also the virama and the nukta of Hindi.
  return Object.keys(letters).find((key) => (key !== '1' || isLetter(letter)) && [...letters[key]].includes(letter.toLowerCase()));
}

/** @param {import('../src/index.js').Pack} pack */
export const hasKeymap = (pack) => !('2' in pack.letters);

/** @param {string} character Combining marks count as letters. */
export const isLetter = (character) => /^[\p{L}\p{M}]$/u.test(character);

/** @param {string} letter A combining mark gets a dotted circle as its base. */
export const formatLetter = (letter) => letter.replace(/^[\p{M}ำ]/u, '◌$&');
