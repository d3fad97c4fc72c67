// The dialog in which contacts are edited as text.
import { mergeEdit, readAddressBook } from './address-book.js';
import { SAMPLE_CONTACTS } from './contact-lines.js';
import { getElement } from './dom.js';

const dialog = /** @type {HTMLDialogElement} */ (getElement('editor'));
const textArea = /** @type {HTMLTextAreaElement} */ (getElement('contact-lines'));

/**
 * Call it inside `store.run`, where `onSave` also runs.
 * @param {import('./store.js').Store} store
 * @param {() => void} onSave
 */
export function openContactEditor(store, onSave) {
  const { contacts } = readAddressBook(store);
  const generation = store.get('generation');
  textArea.value = contacts.map(({ line }) => `${line}\n`).join('');
  getElement('save-contacts').onclick = () => {
    const text = textArea.value;
    store.run(() => {
      if (store.get('generation') !== generation) return; // The edited contacts have been forgotten.
      mergeEdit(store, contacts, text);
      onSave();
    });
  };
  dialog.showModal();
  // A paste replaces the samples, but is appended to the user's own contacts.
  const end = textArea.value.length;
  textArea.setSelectionRange(textArea.value.trim() === SAMPLE_CONTACTS ? 0 : end, end);
}

export function closeContactEditor() {
  dialog.close();
  textArea.value = '';
}
