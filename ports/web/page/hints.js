// The instructions that an empty thread shows for each language.
import { getElement } from './dom.js';
import { formatKeymapLetters } from './keymap-pad.js';
import { findLetterKey, hasKeymap } from './letters.js';

/** @type {Record<string, string>} */
const EXAMPLE_WORDS = {
  en: 'hello', de: 'hallo', es: 'hola', fr: 'bonjour', ru: 'привет', hi: 'नमस्ते', th: 'สวัสดี',
  zh: '你好', zh_tw: '你好', ja: '日本', ko: '사랑',
};
/** By input method. `keys` types the example word. */
const HINTS = {
  none: { rule: 'Press one key for each letter.', keys: '', endKey: '0', end: 'for a space' },
  pinyin: { rule: 'Press one key for each letter of the pinyin.', keys: '64426', endKey: '0', end: 'to accept it' },
  kana: { rule: 'Press a key repeatedly for its kana.', keys: '5566666000', endKey: 'OK', end: 'to accept it' },
  hangul: { rule: 'Repeat a key for its consonants. 1, 2 and 3 build vowels.', keys: '81255120', endKey: '#', end: 'for a space' },
};

/** @param {import('../src/index.js').Pack} pack */
export function drawHint(pack) {
  const { language, letters, inputMethod } = pack;
  const { rule, keys, endKey, end } = HINTS[inputMethod ?? 'none'];
  const word = EXAMPLE_WORDS[language];
  getElement('hint-rule').textContent = rule;
  const labels = Array.from(word, (letter) => findLetterKey(letters, letter) ?? '');
  const captions = hasKeymap(pack) ? labels.map((label) => formatKeymapLetters(letters[label])).join(' ') : labels.join('');
  getElement('hint-keys').textContent = keys || captions;
  getElement('hint-word').textContent = word;
  getElement('hint-end-key').textContent = endKey;
  getElement('hint-end').textContent = end;
}
