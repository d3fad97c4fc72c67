// Translates keys, taps and keyboard characters into the engine's events, for the draft of each field type.
import { findGraphemeBoundary, findWordEnd, snapToWordEnd } from './boundaries.js';
import { Draft } from './draft.js';
import { findLetterKey, isLetter } from './letters.js';

/** @typedef {import('../src/index.js').Field} Field */
/** @typedef {import('./learner.js').Learner} Learner */
/** @typedef {Composer['state']} State */

/** How far after its displayed index a candidate is searched for. */
const MAX_CANDIDATE_SHIFT = 50;
const CLOSING_PUNCTUATION = /^[.,?!:;)'’]$/;

/** @param {string} mode */
export const isMultiTap = (mode) => mode === 'multi-tap' || mode === 'spell';

export class Composer {
  #learner;
  #draft;
  /** @type {Map<Field, Draft>} The suspended drafts of the other field types. */
  #otherDrafts = new Map();
  /** The last event was an apostrophe after a word. The next key shows whether that word continues. */
  #hasPendingApostrophe = false;

  /** @param {Learner} learner */
  constructor(learner) {
    this.#learner = learner;
    this.#draft = new Draft(learner, 'text');
  }

  get state() {
    const { text, offset, field, result, session } = this.#draft;
    return {
      ...result,
      field,
      before: text.slice(0, offset),
      preedit: result.preedit + (this.#hasPendingApostrophe ? "'" : ''),
      after: text.slice(offset),
      leftIndex: session.findSideCandidate('['),
      rightIndex: session.findSideCandidate(']'),
      reading: session.getReading(),
      pack: this.#learner.pack,
      isComposing: this.#isComposing,
    };
  }

  /** The whole text as it is displayed. */
  get text() {
    const { before, preedit, after } = this.state;
    return before + preedit + after;
  }

  /** Of the cursor in `text`. */
  get #offset() {
    return this.text.length - this.state.after.length;
  }

  get #isComposing() {
    return this.#draft.typingMode === 'compose';
  }

  /**
   * @param {number} limit
   * @param {number} [offset]
   */
  getCandidates(limit, offset) {
    return this.#hasPendingApostrophe ? [] : this.#draft.session.candidates(limit, offset);
  }

  /** @param {Learner} learner */
  setLearner(learner) {
    this.#resolveApostrophe();
    this.#learner = learner;
    this.#draft.setLearner(learner);
  }

  /** @param {Field} field Each keeps its own draft, except that a password is discarded. */
  setField(field) {
    this.suspend();
    if (this.#draft.field === 'password') this.#draft.free();
    else this.#otherDrafts.set(this.#draft.field, this.#draft);
    this.#draft = this.#otherDrafts.get(field) ?? new Draft(this.#learner, field);
    this.#otherDrafts.delete(field);
    this.resume();
    this.#draft.setLearner(this.#learner);
  }

  /** @param {string} key */
  press(key) {
    const isLetterKey = key !== '1' && key in this.#learner.pack.letters;
    if (this.#hasPendingApostrophe && isLetterKey) return this.#continueAfterApostrophe(key);
    this.#resolveApostrophe();
    if (key === '*' || key === '^') this.#reopenSurroundingWord();
    const event = (/** @type {import('../src/index.js').Session} */ session) => session.press(key);
    if (key === '<') this.#draft.erase(event);
    else if (isLetterKey || /^\d$/.test(key)) this.#draft.append(event, key !== '0' && key !== '1');
    else if (this.#isComposing && (key === '#' || key === ' ')) this.#draft.append(event, false);
    else if (!this.#draft.send(event).consumed) this.#stepCursor(key, findGraphemeBoundary);
    if (key === '<' || key === '0') this.#saveBetweenWords();
  }

  /** @param {string} key */
  hold(key) {
    this.#resolveApostrophe();
    const event = (/** @type {import('../src/index.js').Session} */ session) => session.hold(key);
    if (key === '<') this.#draft.erase(event);
    else if (/^\d$/.test(key)) this.#draft.append(event);
    else if (!this.#draft.send(event).consumed) this.#stepCursor(key, findWordEnd);
    if (key === '<') this.#saveBetweenWords();
  }

  /**
   * The long press of '>'. Returns undefined if no word was forgotten, blocked or unblocked.
   * `undo` is valid until the next event or `suspend`.
   */
  forgetWord() {
    this.#resolveApostrophe();
    const draft = this.#draft;
    const { user } = draft.activeLearner;
    const previousModel = user.save();
    const { wordChange, changedWord } = draft.send((session) => session.hold('>'));
    if (!wordChange) return undefined;
    draft.save();
    const undo = () => {
      user.load(previousModel);
      draft.send((session) => session.timeOut()); // Any event ranks the candidates again.
      draft.save();
    };
    return { word: changedWord, isUnblocked: wordChange === 'unblocked', undo };
  }

  /**
   * Throws a NinekeyError if the engine rejects either argument.
   * @param {string} text
   * @param {string} shortcut May be empty.
   */
  addEntry(text, shortcut) {
    const { user } = this.#learner;
    if (shortcut) user.addShortcut(text, shortcut);
    else user.add(text);
    user.unblock(text);
    this.suspend();
    this.#learner.save();
    this.resume();
    this.timeOut(); // Any event ranks the candidates again.
  }

  timeOut() {
    this.#draft.send((session) => session.timeOut());
  }

  /** @param {string} character From the keyboard. Unless letters are being spelled, one presses the key that it is on. */
  type(character) {
    const { mode, preedit } = this.#draft.result;
    const { letters, inputMethod } = this.#learner.pack;
    const isMultiTapComposing = this.#isComposing && inputMethod !== 'pinyin';
    const key = isLetter(character) && !isMultiTapComposing && findLetterKey(letters, character);
    if (key && !isMultiTap(mode)) return this.press(key);
    if (this.#isComposing && character === ' ') return this.press(' ');
    if (this.#isComposing && character === "'" && preedit && !isMultiTapComposing) return this.press('1');
    if (character === ' ' && mode !== 'digits' && mode !== 'symbols') return this.press('0');
    this.#resolveApostrophe();
    // With no preedit, OK only removes an automatic space.
    if (!preedit && CLOSING_PUNCTUATION.test(character)) this.press('=');
    if (isLetter(character) && !key) this.#draft.paste(character);
    else if (character === "'" && !isMultiTap(mode) && mode !== 'compose' && this.#draft.result.preedit) this.#hasPendingApostrophe = true;
    else this.#draft.append((session) => session.insert(character));
  }

  /** @param {string} text */
  paste(text) {
    this.#resolveApostrophe();
    this.#draft.paste(text);
  }

  /**
   * Commits a candidate with the engine's automatic space.
   * @param {string} candidateText
   * @param {number} [displayedIndex] Only a hint, because a queued key can invalidate it.
   */
  pick(candidateText, displayedIndex = 0) {
    const texts = this.getCandidates(displayedIndex + MAX_CANDIDATE_SHIFT).map(({ text }) => text);
    const index = Math.max(texts.indexOf(candidateText), texts.indexOf(candidateText, displayedIndex));
    if (index >= 0) this.#draft.send((session) => session.pickWithSpace(index));
  }

  /** @param {string} syllable Not an index, which a queued key could invalidate. */
  pickSyllable(syllable) {
    const index = this.#draft.session.getReading().syllables.indexOf(syllable);
    if (index >= 0) this.#draft.send((session) => session.pickSyllable(index));
  }

  /** As '*', which has other uses in compose mode. */
  selectNext() {
    const { mode, selected, candidateCount } = this.#draft.result;
    if (mode !== 'compose') this.press('*');
    else if (candidateCount > 0) this.#draft.send((session) => session.select(((selected ?? -1) + 1) % candidateCount));
  }

  /** @param {number} offset In `text`. The cursor moves to the end of the word there. */
  selectWord(offset) {
    const target = snapToWordEnd(this.text, offset);
    if (target !== this.#offset || !this.state.preedit) this.#moveCursor(target);
  }

  /** Commits the preedit, starts a new message, and returns the text of the old one. */
  finishMessage() {
    this.suspend();
    this.#draft.send((session) => session.insert());
    const { text, field } = this.#draft;
    this.#draft.free();
    this.#draft = new Draft(this.#learner, field);
    return text;
  }

  /** Discards every draft, without committing its preedit. Call `suspend` before the models are cleared. */
  discardDrafts() {
    for (const draft of [this.#draft, ...this.#otherDrafts.values()]) draft.free();
    this.#otherDrafts.clear();
    this.#draft = new Draft(this.#learner, this.#draft.field);
  }

  /** Makes the stored models complete. Call `resume` before the next event. */
  suspend() {
    this.#resolveApostrophe();
    this.#draft.suspend();
  }

  resume() {
    this.#draft.resume();
  }

  /** Saves an edit of earlier text, if the session has no state that this would discard. */
  #saveBetweenWords() {
    const { preedit, mode } = this.#draft.result;
    if (preedit || mode === 'spell' || mode === 'symbols') return;
    this.suspend();
    this.resume();
  }

  /** @param {number} offset */
  #moveCursor(offset) {
    this.#resolveApostrophe();
    this.#draft.moveCursor(offset);
  }

  /**
   * @param {string} key Only '[' and ']' move the cursor.
   * @param {typeof findWordEnd} findOffset
   */
  #stepCursor(key, findOffset) {
    if (key === '[' || key === ']') this.#moveCursor(findOffset(this.text, this.#offset, key === ']'));
  }

  #reopenSurroundingWord() {
    const { preedit, candidateCount, mode } = this.#draft.result;
    if (preedit || candidateCount > 0 || isMultiTap(mode) || mode === 'digits' || mode === 'compose') return;
    const end = snapToWordEnd(this.text, this.#offset);
    if (end > this.#offset) this.#moveCursor(end);
  }

  #resolveApostrophe() {
    if (this.#hasPendingApostrophe) this.#draft.append((session) => session.insert("'"));
    this.#hasPendingApostrophe = false;
  }

  /**
   * Key 1 is an apostrophe only if a known word continues with `key`. Otherwise the engine commits
   * other punctuation, which is replaced.
   * @param {string} key
   */
  #continueAfterApostrophe(key) {
    this.#hasPendingApostrophe = false;
    this.press('1');
    if (!this.#draft.send((session) => session.press(key)).commit) return;
    this.#draft.send((session) => session.cancel());
    this.#draft.erase((session) => session.press('<'));
    this.#draft.append((session) => session.insert("'"));
    this.press(key);
  }
}
