// The keypad's labels on the message screen, which say what each key does in the current state.
import { isMultiTap } from './composer.js';
import { formatLetter, isLetter } from './letters.js';

/** @typedef {import('./keypad.js').Labels} Labels */

/** In the order of the candidates that they pick on a symbol page. */
const DIGIT_KEYS = [...'1234567890'];
/** @type {Record<string, string>} */
const PUNCTUATION_BY_FIELD = { name: "- ' .", email: '. @ _', url: '. / :' };

/** @type {Labels} */
export const DEFAULT_LABELS = {
  '>': { title: 'Symbols' },
  Enter: { title: 'Send' },
  '<': { title: 'Delete', hold: 'word' },
  '[': { title: '←', hold: 'word' },
  '^': { title: '↑', caption: 'previous' },
  '=': { title: 'OK', hold: 'new line' },
  ']': { title: '→', hold: 'word' },
  1: { caption: '. , ?' },
  '*': { caption: 'next', hold: 'symbols' },
  0: { caption: 'space' },
  '#': { caption: 'mode', hold: 'spell' },
};

/**
 * @param {import('./composer.js').State} state
 * @returns {Labels}
 */
export function getLabels(state) {
  if (state.isComposing) return { ...DEFAULT_LABELS, ...getComposeLabels(state) };
  const { mode, field, preedit, pack } = state;
  const labels = { ...DEFAULT_LABELS };
  // Hindi has letters before the punctuation of key 1.
  const firstKey = [...pack.letters[1]];
  const letterCount = firstKey.filter(isLetter).length;
  if (letterCount > 0) labels[1] = { caption: firstKey.slice(0, letterCount + 2).map(formatLetter).join(' ') };
  if (field in PUNCTUATION_BY_FIELD) labels[1] = { caption: PUNCTUATION_BY_FIELD[field] };
  if (preedit) labels['>'] = { title: isMultiTap(mode) ? 'Next letter' : 'Lock letter', hold: field === 'password' ? '' : 'forget' };
  if (mode !== 'predict' && mode !== 'shift') labels['#'] = { caption: 'mode', hold: field === 'password' ? '' : pack.inputMethod ? 'compose' : 'predict' };
  if (isMultiTap(mode)) labels['*'] = { caption: 'case', hold: 'symbols' };
  if (mode === 'digits') {
    for (const key of DIGIT_KEYS) labels[key] = { caption: '' };
    labels['*'] = { hold: 'symbols' };
  }
  if (field === 'number') labels['#'] = {};
  return labels;
}

/**
 * docs/conversion.md specifies these keys.
 * @param {import('./composer.js').State} state
 */
function getComposeLabels({ pack: { inputMethod, composeLetters }, reading, preedit, selected, candidateCount }) {
  /** @type {Labels} */
  const labels = {};
  const hasReading = reading.text !== '';
  const isKana = inputMethod === 'kana';
  if (preedit) {
    labels['>'] = { title: isKana ? 'Next kana' : 'Next letter', hold: 'forget' };
    labels['<'] = { title: 'Delete', hold: 'all' };
    labels['['] = { title: '←', caption: isKana && hasReading ? 'shorter' : '', hold: 'page' };
    labels[']'] = { title: '→', caption: isKana && hasReading ? 'longer' : '', hold: 'page' };
  }
  if (inputMethod === 'pinyin') {
    labels[1] = { caption: hasReading ? 'split' : '，。？' };
    labels[0] = { caption: preedit ? 'accept' : 'space' };
    labels['#'] = hasReading ? { caption: 'syllable', hold: 'abc' } : { caption: 'English' };
    if (hasReading) labels['>'] = { title: 'Fix syllable', hold: 'forget' };
    return labels;
  }
  for (const key of DIGIT_KEYS) labels[key] = { title: composeLetters[key].slice(0, isKana ? 1 : 2), caption: key };
  labels['#'] = { caption: isKana ? '、。？' : 'space', hold: 'abc' };
  if (isKana && hasReading && !selected) labels['*'] = { caption: '゛゜小', hold: 'symbols' };
  if (!isKana && (hasReading ? !selected : candidateCount === 0)) labels['*'] = { caption: '. , ?', hold: 'symbols' };
  return labels;
}

/** @param {import('../src/index.js').Candidate[]} candidates */
export function getSymbolLabels(candidates) {
  const isIndex = candidates[0]?.kind === 'page';
  /** @type {Labels} */
  const labels = {
    '>': { title: 'Close' },
    Enter: DEFAULT_LABELS.Enter,
    '<': { title: 'Back' },
    '[': { title: '←', caption: 'page' },
    '^': { title: '↑', caption: 'page' },
    '=': { title: 'OK', caption: 'close' },
    ']': { title: '→', caption: 'page' },
    '*': { caption: isIndex ? 'first page' : 'next page' },
    '#': { caption: 'close' },
  };
  for (const [index, key] of DIGIT_KEYS.entries()) {
    labels[key] = { title: candidates[index]?.text.replace('\n', '↵') ?? '', caption: key };
  }
  return labels;
}
