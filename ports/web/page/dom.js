// Text enters the page only as text nodes, so no name or word can become markup.

/** @param {string} id */
export const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Partial<HTMLElement>} properties
 * @param {(Node | string)[]} children
 */
export function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Tells a screen reader what a key changed.
 * @param {string} text
 */
export function announce(text) {
  getElement('spoken').textContent = text;
}

/**
 * Shows a line at the top of the phone's screen. Empty `text` removes it.
 * @param {string} text
 */
export function showNotice(text) {
  getElement('notice').textContent = text;
}

/** Focuses the text field of the visible screen, so that Space and Enter reach the keypad. */
export function focusTextField() {
  getElement(getElement('messages').hidden ? 'digits' : 'draft').focus({ preventScroll: true });
}

/**
 * @param {HTMLSelectElement} select
 * @param {(value: string) => void} onChange
 */
export function listenForChoices(select, onChange) {
  // An arrow key changes the value at each step, and must keep the focus for the next step.
  let isUsingKeyboard = false;
  select.onkeydown = ({ key }) => {
    isUsingKeyboard = true;
    if (key.length === 1) focusTextField(); // The user is typing, so the next arrow key is for the draft.
  };
  select.onpointerdown = select.onblur = () => void (isUsingKeyboard = false);
  select.onchange = () => {
    if (!isUsingKeyboard) focusTextField();
    onChange(select.value);
  };
}
