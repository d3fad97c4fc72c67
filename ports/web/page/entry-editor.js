// The dialog in which the user adds an entry, with an optional shortcut.
import { focusTextField, getElement } from './dom.js';

const dialog = /** @type {HTMLDialogElement} */ (getElement('entry-dialog'));
const form = /** @type {HTMLFormElement} */ (getElement('entry-form'));

/** @param {string} id */
const readInput = (id) => /** @type {HTMLInputElement} */ (getElement(id)).value.trim().replaceAll('\0', '');

/** @param {(text: string, shortcut: string) => void} onSubmit Must call `closeEntryEditor` or `showEntryError`. */
export function listenForEntries(onSubmit) {
  getElement('add-entry').onclick = () => dialog.showModal();
  form.querySelector('.cancel')?.addEventListener('click', closeEntryEditor);
  form.onsubmit = (event) => {
    event.preventDefault();
    onSubmit(readInput('entry-text'), readInput('entry-shortcut'));
  };
  dialog.oncancel = (event) => {
    event.preventDefault();
    closeEntryEditor();
  };
}

/** @param {string} text */
export function showEntryError(text) {
  getElement('entry-error').textContent = text;
}

export function closeEntryEditor() {
  if (!dialog.open) return;
  dialog.close();
  form.reset();
  showEntryError('');
  focusTextField();
}
