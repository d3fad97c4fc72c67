// Draws the message screen: the thread, the draft with its cursor, the reading and feedback.
import { createElement, getElement } from './dom.js';

/** @typedef {import('./composer.js').State} State */

/** Fills the column of syllables while there is no reading, as on other nine-key keyboards. */
const COLUMN_PUNCTUATION = [...'，。？！、'];

/**
 * One bullet for each UTF-16 unit, so that offsets in the displayed text stay valid.
 * @param {string} text
 * @param {import('../src/index.js').Field} field
 */
const maskPassword = (text, field) => (field === 'password' ? '•'.repeat(text.length) : text);

/**
 * @param {string} text
 * @param {import('../src/index.js').Field} field
 */
export function appendToThread(text, field) {
  const displayed = maskPassword(text, field).trim();
  if (displayed === '') return;
  const thread = getElement('thread');
  thread.append(createElement('p', { className: 'sent', lang: getElement('draft').lang }, displayed));
  thread.scrollTop = thread.scrollHeight;
}

/** @param {State} state */
export function drawDraft({ before, preedit, after, field, mode }) {
  getElement('committed').textContent = maskPassword(before, field);
  getElement('preedit').textContent = preedit; // In a password, only the letter that multi-tap is cycling.
  getElement('following').textContent = maskPassword(after, field);
  getElement('mode').textContent = mode;
  const draft = getElement('draft');
  const { offsetTop, offsetHeight } = getElement('cursor');
  const margin = offsetHeight / 2;
  const minScrollTop = offsetTop + offsetHeight + margin - draft.clientHeight;
  draft.scrollTop = Math.max(minScrollTop, Math.min(draft.scrollTop, offsetTop - margin));
}

/**
 * Returns the offset in the displayed draft that is nearest to a click, or undefined for a selection.
 * @param {MouseEvent} event
 */
export function findClickedOffset({ clientX, clientY }) {
  const draft = getElement('draft');
  const position = document.caretPositionFromPoint(clientX, clientY);
  if (!position || !draft.contains(position.offsetNode) || getSelection()?.type === 'Range') return undefined;
  const range = new Range();
  range.setStart(draft, 0);
  range.setEnd(position.offsetNode, position.offset);
  return range.toString().length;
}

/** @param {State} state */
export function drawReading({ isComposing, pack, reading }) {
  // A Hangul reading is the preedit itself.
  getElement('reading').hidden = !isComposing || pack.inputMethod === 'hangul';
  getElement('reading').textContent = reading.text;
  const column = getElement('syllables');
  if (column.contains(document.activeElement)) getElement('draft').focus();
  column.hidden = !isComposing || pack.inputMethod !== 'pinyin';
  column.ariaLabel = reading.text ? 'Syllables' : 'Punctuation';
  const buttons = (reading.text ? reading.syllables : COLUMN_PUNCTUATION).map((text, index) =>
    createElement('button', reading.text ? { className: 'syllable', ariaCurrent: String(index === reading.selectedSyllable) } : {}, text),
  );
  column.replaceChildren(...(column.hidden ? [] : buttons));
  const selected = buttons[reading.selectedSyllable];
  if (!column.hidden && selected) column.scrollTop = (reading.selectedSyllable - 2) * selected.offsetHeight;
}

/**
 * Shows a line above the draft. Empty `text` removes it.
 * @param {string} text
 * @param {() => void} [onUndo]
 */
export function showFeedback(text, onUndo) {
  getElement('feedback-text').textContent = text;
  getElement('undo').hidden = !onUndo;
  getElement('undo').onclick = onUndo ?? null;
}
