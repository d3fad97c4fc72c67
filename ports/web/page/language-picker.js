// Loads the chosen language and keymap, with progress and retry.
import { Pack } from '../src/index.js';
import { getElement, listenForChoices } from './dom.js';
import { downloadFile } from './download.js';
import { Learner } from './learner.js';
import { readLocalItems, writeLocalItem } from './local-storage.js';

/** The build script sets this to the packs that it copied. */
const BUILT_LANGUAGES = import.meta.env.VITE_LANGUAGES.split(' ');
/** Only English has packs for these. */
const BUILT_KEYMAPS = ['', ...import.meta.env.VITE_KEYMAPS.split(' ')];
const keymapPicker = /** @type {HTMLSelectElement} */ (getElement('keymap'));
const picker = /** @type {HTMLSelectElement} */ (getElement('language'));
const progress = /** @type {HTMLProgressElement} */ (getElement('progress'));

/** Dispatches 'load' whenever a language, and so the engine, is ready. */
export class LanguagePicker extends EventTarget {
  /** @type {Learner | undefined} The language in use. */
  learner;
  /** @type {Map<string, Learner>} */
  #learners = new Map();
  #controller = new AbortController();
  #store;
  #messages;

  /**
   * @param {import('./store.js').Store} store
   * @param {import('./messages.js').Messages} messages
   */
  constructor(store, messages) {
    super();
    this.#store = store;
    this.#messages = messages;
    listenForChoices(picker, (language) => this.#selectLanguage(language, 'default'));
    for (const option of [...picker.options]) if (!BUILT_LANGUAGES.includes(option.value)) option.remove();
    listenForChoices(keymapPicker, () => this.#selectLanguage(picker.value, 'default'));
    for (const option of [...keymapPicker.options]) if (!BUILT_KEYMAPS.includes(option.value)) option.remove();
    picker.value = readLocalItems().get('language') ?? getBrowserLanguage();
    getElement('show-license').onclick = () => void getElement('credits').closest('details')?.toggleAttribute('open', true);
    this.#selectLanguage(picker.value || 'en', 'default');
  }

  /**
   * @param {string} language
   * @param {RequestCache} cache
   */
  async #selectLanguage(language, cache, keymap = language === 'en' ? keymapPicker.value : '') {
    this.#controller.abort();
    const { signal } = (this.#controller = new AbortController());
    picker.value = language;
    keymapPicker.value = keymap;
    const fileName = keymap ? `${language}-${keymap}` : language;
    const name = picker.selectedOptions[0].text;
    this.#messages.suspend();
    try {
      const learner = this.#learners.get(fileName) ?? (await this.#loadLearner(fileName, keymap, name, { signal, cache }));
      if (signal.aborted) return;
      getElement('download').hidden = true;
      writeLocalItem('language', language);
      this.#useLearner(learner);
    } catch (error) {
      if (signal.aborted) return;
      showStatus(`${name} could not be loaded: ${error instanceof Error ? error.message : error}`, true);
      // 'reload' bypasses a corrupt copy in the HTTP cache.
      getElement('retry').onclick = () => this.#selectLanguage(language, 'reload', keymap);
      // Queued keys were meant for the failed language, so they wait for a retry or another choice.
      if (this.learner && !this.#messages.hasQueuedInput) this.#useLearner(this.learner);
    }
  }

  /**
   * @param {string} fileName
   * @param {string} keymap
   * @param {string} name
   * @param {Parameters<typeof downloadFile>[1]} options
   */
  async #loadLearner(fileName, keymap, name, options) {
    showStatus(`Loading ${name}…`, false);
    const bytes = await downloadFile(`packs/${fileName}.pack`, options, showProgress);
    const learner = new Learner(await Pack.load(bytes), this.#store, keymap);
    this.#learners.set(fileName, learner);
    return learner;
  }

  /** @param {Learner} learner */
  #useLearner(learner) {
    this.learner = learner;
    picker.value = learner.pack.language;
    keymapPicker.value = learner.keymap;
    keymapPicker.hidden = learner.pack.language !== 'en' || keymapPicker.length === 1;
    getElement('credits').textContent = learner.pack.credits;
    this.#messages.resume(learner);
    this.dispatchEvent(new Event('load'));
  }
}

function getBrowserLanguage() {
  const isTraditional = /^zh-(hant|tw|hk|mo)/i.test(navigator.language) && BUILT_LANGUAGES.includes('zh_tw');
  return isTraditional ? 'zh_tw' : navigator.language.split('-')[0];
}

/**
 * @param {string} text
 * @param {boolean} hasFailed
 */
function showStatus(text, hasFailed) {
  getElement('download').hidden = false;
  getElement('download-status').textContent = text;
  getElement('download-size').textContent = '';
  getElement('retry').hidden = !hasFailed;
  progress.hidden = hasFailed;
  progress.removeAttribute('value');
}

/**
 * @param {number} receivedBytes
 * @param {number} totalBytes
 */
function showProgress(receivedBytes, totalBytes) {
  const sizes = totalBytes ? [receivedBytes, totalBytes] : [receivedBytes];
  getElement('download-size').textContent = `${sizes.map((size) => (size / 1e6).toFixed(1)).join(' of ')} MB`;
  if (totalBytes) progress.value = receivedBytes / totalBytes;
}
