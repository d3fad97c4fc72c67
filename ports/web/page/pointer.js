// Presses of buttons by touch, mouse or pen. Browsers send no click for overlapping touches, so
// this uses pointer events.

const HOLD_DELAY_MS = 500;
const REPEAT_INTERVAL_MS = 350;
const DOUBLE_TAP_INTERVAL_MS = 300;
const DOUBLE_TAP_DISTANCE_PX = 24;

/**
 * @typedef {object} Actions
 * @property {() => void} press
 * @property {() => void} [hold] Replaces `press` after HOLD_DELAY_MS.
 * @property {boolean} [repeats] Whether `hold` repeats until the release.
 */

/** @type {{ pointerId: number, button: HTMLElement, press?: () => void, timer?: number } | undefined} */
let active;
/** @type {{ timeStamp: number, clientX: number, clientY: number } | undefined} */
let lastDown;

/**
 * @param {HTMLElement} container
 * @param {(button: HTMLButtonElement, isDoubleTap: boolean) => Actions} getActions
 */
export function listenForPresses(container, getActions) {
  /** @param {Event} event */
  const findButton = ({ target }) => (target instanceof Element ? target.closest('button') : null);
  container.addEventListener('pointerdown', (event) => {
    const button = findButton(event);
    if (!button || button.disabled || event.button !== 0) return;
    const actions = getActions(button, isDoubleTap(event));
    lastDown = { timeStamp: event.timeStamp, clientX: event.clientX, clientY: event.clientY };
    // Completing the earlier press now keeps the presses in the order in which they began.
    endPress(true);
    beginPress(event.pointerId, button, actions);
  });
  // A screen reader or the keyboard sends only a click, whose `detail` is 0.
  container.addEventListener('click', (event) => {
    const button = findButton(event);
    if (button && event.detail === 0) getActions(button, false).press();
  });
  container.addEventListener('contextmenu', (event) => event.preventDefault());
  // Suppresses the emulated click, which would land on whatever the press has put under the finger.
  container.addEventListener('touchend', (event) => event.cancelable && event.preventDefault());
}

/** @param {PointerEvent} event */
function isDoubleTap({ timeStamp, clientX, clientY }) {
  if (!lastDown || timeStamp - lastDown.timeStamp > DOUBLE_TAP_INTERVAL_MS) return false;
  return Math.hypot(clientX - lastDown.clientX, clientY - lastDown.clientY) < DOUBLE_TAP_DISTANCE_PX;
}

/**
 * @param {number} pointerId
 * @param {HTMLElement} button
 * @param {Actions} actions
 */
function beginPress(pointerId, button, { press, hold, repeats }) {
  /** @type {typeof active} */
  const state = (active = { pointerId, button, press });
  button.classList.add('down');
  if (!hold) return;
  const onTimeout = () => {
    state.press = undefined;
    if (repeats) state.timer = window.setTimeout(onTimeout, REPEAT_INTERVAL_MS);
    hold();
  };
  state.timer = window.setTimeout(onTimeout, HOLD_DELAY_MS);
}

/** @param {boolean} isCompleted */
function endPress(isCompleted) {
  if (!active) return;
  const { button, press, timer } = active;
  active = undefined;
  clearTimeout(timer);
  button.classList.remove('down');
  if (isCompleted) press?.();
}

addEventListener('pointerup', ({ pointerId }) => pointerId === active?.pointerId && endPress(true));
addEventListener('pointercancel', ({ pointerId }) => pointerId === active?.pointerId && endPress(false));
addEventListener('pointerout', ({ pointerId, pointerType, relatedTarget }) => {
  const isInside = relatedTarget instanceof Node && active?.button.contains(relatedTarget);
  if (pointerType === 'mouse' && pointerId === active?.pointerId && !isInside) endPress(false);
});
addEventListener('blur', () => endPress(false));
