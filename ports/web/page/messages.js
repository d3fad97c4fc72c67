// The message screen: queues events until a language is loaded, and draws the composer's state.
import { NinekeyError } from '../src/index.js';
import { CandidateList } from './candidate-list.js';
import { Composer } from './composer.js';
import { announce, getElement, listenForChoices } from './dom.js';
import { closeEntryEditor, listenForEntries, showEntryError } from './entry-editor.js';
import { drawHint } from './hints.js';
import { hasKeymap } from './letters.js';
import { DEFAULT_LABELS, getLabels, getSymbolLabels } from './message-labels.js';
import { appendToThread, drawDraft, drawReading, findClickedOffset, showFeedback } from './message-view.js';
import { listenForPresses } from './pointer.js';

const SYMBOL_PAGE_SIZE = 10;

/** Dispatches 'labelchange'. */
export class Messages extends EventTarget {
  labels = DEFAULT_LABELS;
  /** @type {import('./keymap-pad.js').Keys | undefined} */
  keymapKeys;
  #store;
  /** @type {Composer | undefined} */
  #composer;
  /** @type {(() => void)[] | undefined} Defined while a language is loading. */
  #queuedTasks = [];
  #candidateList = new CandidateList((limit, offset) => this.#composer?.getCandidates(limit, offset) ?? []);
  #mode = 'predict';
  #timer = 0;
  /** When the pending multi-tap letter ends, on the clock of `performance.now()`. */
  #deadline = Infinity;
  /** @type {(() => void) | undefined} Reverts the last event, if it forgot a word. */
  #undo;

  /** @param {import('./store.js').Store} store */
  constructor(store) {
    super();
    this.#store = store;
    store.addEventListener('clear', () => this.#clear());
    store.addEventListener('suspend', () => {
      if (this.#undo) this.#clearFeedback(); // Another tab may change the model that it would restore.
      this.#composer?.suspend();
      this.#draw();
    });
    store.addEventListener('resume', () => {
      this.#composer?.resume();
      this.#draw();
    });
    listenForChoices(/** @type {HTMLSelectElement} */ (getElement('field')), (field) =>
      this.#enqueue((composer) => composer.setField(/** @type {import('../src/index.js').Field} */ (field))),
    );
    listenForEntries((text, shortcut) => this.#enqueue((composer) => addEntry(composer, text, shortcut)));
    getElement('draft').onclick = (event) => {
      const offset = findClickedOffset(event);
      if (offset !== undefined && !this.#queuedTasks) this.#enqueue((composer) => composer.selectWord(offset));
    };
    listenForPresses(getElement('candidates'), (button, isDoubleTap) => {
      const [text, index] = [button.textContent, Number(button.dataset.index)];
      return { press: () => isDoubleTap || this.#enqueue((composer) => composer.pick(text, index)) };
    });
    listenForPresses(getElement('syllables'), ({ textContent: text, className }, isDoubleTap) => ({
      press: () => isDoubleTap || this.#enqueue((composer) => (className === 'syllable' ? composer.pickSyllable(text) : composer.type(text))),
    }));
  }

  get hasQueuedInput() {
    return Boolean(this.#queuedTasks?.length);
  }

  /** Queues input until the next `resume`. */
  suspend() {
    this.#queuedTasks ??= [];
  }

  /**
   * Continues the draft, and the queued input, in a language.
   * @param {import('./learner.js').Learner} learner
   */
  resume(learner) {
    const tasks = this.#queuedTasks ?? [];
    this.#queuedTasks = undefined;
    this.#store.run(() => {
      this.#composer ??= new Composer(learner);
      this.#clearFeedback();
      this.#composer.setLearner(learner);
      this.#draw();
    });
    for (const task of tasks) this.#store.run(task);
    getElement('queued').textContent = '';
    for (const id of ['draft', 'reading', 'candidates', 'syllables', 'hint-word']) getElement(id).lang = learner.pack.language.replace('_', '-');
    drawHint(learner.pack);
  }

  /** @param {string} key */
  press(key) {
    if (key === 'Enter') this.#enqueue((composer) => appendToThread(composer.finishMessage(), composer.state.field));
    else this.#enqueue((composer) => composer.press(key));
  }

  /** @param {string} key */
  hold(key) {
    this.#enqueue((composer) => (key === '>' ? this.#forgetWord(composer) : composer.hold(key)));
  }

  selectNext() {
    this.#enqueue((composer) => composer.selectNext());
  }

  /** @param {string} character */
  type(character) {
    this.#enqueue((composer) => composer.type(character));
  }

  /** @param {string} text */
  paste(text) {
    this.#enqueue((composer) => composer.paste(text));
  }

  /** @param {(composer: Composer) => void} event */
  #enqueue(event) {
    // Input time, not execution time, decides whether queued multi-tap presses share a letter.
    const time = performance.now();
    const task = () => {
      const composer = /** @type {Composer} */ (this.#composer);
      if (time >= this.#deadline) composer.timeOut();
      this.#clearFeedback();
      event(composer);
      this.#startTimer(composer, time);
      this.#draw();
    };
    if (!this.#queuedTasks) return this.#store.run(task);
    this.#queuedTasks.push(task);
    getElement('queued').append('•');
  }

  /**
   * @param {Composer} composer
   * @param {number} eventTime
   */
  #startTimer(composer, eventTime) {
    const { timerMs } = composer.state;
    const deadline = (this.#deadline = timerMs ? eventTime + timerMs : Infinity);
    const expire = () => {
      if (this.#deadline !== deadline || this.#queuedTasks) return;
      composer.timeOut();
      this.#draw();
    };
    clearTimeout(this.#timer);
    if (timerMs) this.#timer = window.setTimeout(() => this.#store.run(expire), deadline - performance.now());
  }

  /** @param {Composer} composer */
  #forgetWord(composer) {
    const { word, isUnblocked, undo } = composer.forgetWord() ?? {};
    if (!undo) return showFeedback('There is no word to forget.');
    this.#undo = undo;
    const text = isUnblocked ? `“${word}” is offered again.` : `“${word}” is no longer offered. “Add a word” restores it.`;
    showFeedback(text, () =>
      this.#store.run(() => {
        this.#undo?.();
        this.#clearFeedback();
        this.#draw();
      }),
    );
  }

  #clearFeedback() {
    this.#undo = undefined;
    showFeedback('');
  }

  #clear() {
    this.#queuedTasks &&= [];
    getElement('queued').textContent = '';
    for (const message of getElement('thread').querySelectorAll('.sent')) message.remove();
    closeEntryEditor();
    this.#clearFeedback();
    this.#composer?.discardDrafts();
  }

  #draw() {
    if (!this.#composer) return;
    const { state } = this.#composer;
    drawDraft(state);
    drawReading(state);
    this.#candidateList.draw(state);
    const lastWord = state.field === 'password' ? '' : state.preedit || (state.before.trimEnd().split(/\s/).at(-1) ?? '');
    announce(state.mode === this.#mode ? lastWord : `${state.mode} mode`);
    this.#mode = state.mode;
    this.labels = state.mode === 'symbols' ? getSymbolLabels(this.#composer.getCandidates(SYMBOL_PAGE_SIZE)) : getLabels(state);
    this.keymapKeys = hasKeymap(state.pack) && state.mode !== 'symbols' && state.mode !== 'digits' ? state.pack.keys : undefined;
    this.dispatchEvent(new Event('labelchange'));
  }
}

/**
 * @param {Composer} composer
 * @param {string} text
 * @param {string} shortcut
 */
function addEntry(composer, text, shortcut) {
  try {
    composer.addEntry(text, shortcut);
  } catch (error) {
    if (!(error instanceof NinekeyError)) throw error;
    return showEntryError('Not added. Try a shorter text, or a short shortcut without spaces.');
  }
  closeEntryEditor();
  showFeedback(`Added “${text}”. Type ${shortcut ? `“${shortcut}”` : 'its first letters'} to get it.`);
}
