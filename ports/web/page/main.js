// Connects the store, the keypad, the two screens and the language picker.
import { Dialer } from './dialer.js';
import { focusTextField, getElement, showNotice } from './dom.js';
import { Keypad } from './keypad.js';
import { LanguagePicker } from './language-picker.js';
import { LATIN_LETTERS } from './letters.js';
import { Messages } from './messages.js';
import { Store } from './store.js';

const store = new Store();
const messages = new Messages(store);
const dialer = new Dialer(store);
const keypad = new Keypad(messages);
const picker = new LanguagePicker(store, messages);

messages.addEventListener('labelchange', () => keypad.drawLabels());
picker.addEventListener('load', () => {
  const { learner } = picker;
  keypad.letters = dialer.letters = learner && !learner.keymap ? learner.pack.letters : LATIN_LETTERS;
  dialer.start();
});
// The dialer needs no pack. If the engine fails to load, so does the pack, and the picker reports it.
dialer.start().catch(() => {});

const screens = { messages, dialer };
for (const [name, screen] of Object.entries(screens)) {
  getElement(`show-${name}`).onclick = () => {
    keypad.screen = screen;
    for (const id in screens) {
      getElement(id).hidden = id !== name;
      getElement(`show-${id}`).ariaPressed = String(id === name);
    }
  };
}

// A clicked button must not keep the focus, or the keyboard's Space and Enter would click it again.
addEventListener('mousedown', (event) => {
  if (!(event.target instanceof Element && event.target.closest('main :is(button, summary)'))) return;
  event.preventDefault();
  focusTextField();
});

getElement('forget').onclick = () => {
  getElement('forget-status').textContent = '';
  /** @type {HTMLDialogElement} */ (getElement('forget-dialog')).showModal();
};
getElement('confirm-forget').onclick = () =>
  store.run(async () => {
    showNotice('');
    store.clear();
    getElement('forget-status').textContent = (await store.flush())
      ? 'Your words, contacts and calls have been deleted.'
      : 'The browser did not delete the data. Clear this site’s data in its settings.';
  });
