// Presses and long presses of the keypad's keys on a hardware keyboard.

/** @type {Record<string, string>} These act at once and repeat, as in a text editor. */
const EDITING_KEYS = { Backspace: '<', Delete: '<', ArrowLeft: '[', ArrowRight: ']', ArrowUp: '^', ArrowDown: '*' };
/** @type {Record<string, string>} The key whose long press each shortcut is. */
const SHORTCUTS = {
  'Control+Backspace': '<',
  'Control+ArrowLeft': '[',
  'Control+ArrowRight': ']',
  'Shift+ArrowLeft': '[',
  'Shift+ArrowRight': ']',
  'Shift+Enter': '=',
};

/**
 * @param {(key: string, keyboardKey: string) => import('./pointer.js').Actions | undefined} getActions
 *   Returns undefined unless `key` is on the keypad.
 * @param {(character: string) => void} typeCharacter Receives the other characters.
 * @param {(key: string) => void} highlightKey
 */
export function listenForKeys(getActions, typeCharacter, highlightKey) {
  /** @type {{ code: string, press: () => void } | undefined} A press until it is released, or a long press once it repeats. */
  let pending;
  const completePending = () => {
    const press = pending?.press;
    pending = undefined;
    press?.();
  };

  addEventListener('keydown', (event) => {
    const { code, repeat, ctrlKey, shiftKey } = event;
    const shortcutKey = SHORTCUTS[`${ctrlKey ? 'Control+' : ''}${shiftKey ? 'Shift+' : ''}${event.key}`];
    const key = shortcutKey ?? EDITING_KEYS[event.key] ?? event.key;
    const isCharacter = [...event.key].length === 1;
    if (isBrowserKey(event, Boolean(shortcutKey))) return;
    const isHeld = repeat && pending?.code === code;
    if (isHeld) pending = undefined;
    completePending();

    const actions = getActions(key, event.key);
    if (!actions && !isCharacter) return;
    event.preventDefault();
    highlightKey(key);
    if (shortcutKey || isHeld) actions?.hold?.();
    else if (event.key in EDITING_KEYS) actions?.press();
    else if (repeat) return;
    else if (!actions) typeCharacter(key);
    else if (actions.hold) pending = { code, press: actions.press };
    else actions.press();
  });
  addEventListener('keyup', ({ code }) => code === pending?.code && completePending());
  addEventListener('blur', completePending);
}

/**
 * The browser's shortcuts, and the keys of the focused control. A selector needs only the arrow
 * keys, so it never takes text.
 * @param {KeyboardEvent} event
 * @param {boolean} isShortcut
 */
function isBrowserKey(event, isShortcut) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (((ctrlKey && !isShortcut) || metaKey || altKey) && !event.getModifierState('AltGraph')) return true;
  if (document.querySelector('dialog[open]')) return true;
  if (!(target instanceof Element)) return false;
  if (key.startsWith('Arrow')) return target.matches('select, #thread, #dialer *, .pitch *');
  return target.matches('button, summary') && (key === 'Enter' || key === ' ');
}
