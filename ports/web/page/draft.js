// The unsent text of one field, and its cursor. A session has one language, and can unlearn only
// recent text that it typed itself. So each character belongs to a short segment with its own session.
import { applyResult, Session } from '../src/index.js';

/** In UTF-16 units. With one more word, it fits the 2,048 bytes of text that a session always keeps. */
const MAX_SEGMENT_LENGTH = 500;
/** A segment may end after one of these. Chinese and Japanese have no spaces. */
const SEPARATOR = /[\s，。？！、]/;

/** @typedef {import('../src/index.js').Result} Result */
/** @typedef {import('./learner.js').Learner} Learner */
/** @typedef {(session: Session) => Result} SessionEvent */

/**
 * The session's field consists of `context` and the segment's characters, which need not be adjacent
 * in the draft. Except in the active segment, the session's cursor is at the end of that field.
 * @typedef {object} Segment
 * @property {Session} session
 * @property {Learner} learner
 * @property {string} context The text that preceded the segment when it was created.
 * @property {boolean} isSealed Whether it holds a paste that the session cannot retain.
 */

export class Draft {
  /** The committed text. */
  text = '';
  /** Of the cursor in `text`, where the preedit is displayed. */
  offset = 0;
  /** @type {Result} Of the latest event. */
  result;
  /** @type {Segment[]} One for each UTF-16 unit of `text`. */
  #owners = [];
  /** The active one. */
  #segment;
  #learner;
  /** A cursor move has unlearned the following text or a reopened word, so the model must not be saved. */
  #isModelPartial = false;
  #isSuspended = false;
  /** @type {Map<string | null, import('../src/index.js').Mode>} By input method, since the languages of each share a mode. */
  #modes = new Map();

  /**
   * @param {Learner} learner
   * @param {import('../src/index.js').Field} field
   */
  constructor(learner, field) {
    this.field = field;
    this.#learner = learner;
    this.#segment = this.#createSegment();
    this.result = this.session.cancel();
  }

  get session() {
    return this.#segment.session;
  }

  /** The learner of the preedit and its candidates. */
  get activeLearner() {
    return this.#segment.learner;
  }

  /** The mode in which a digit is typed. The cursor may have activated a segment of another language. */
  get typingMode() {
    const { inputMethod } = this.#learner.pack;
    const isActive = this.result.mode === 'symbols' || inputMethod === this.activeLearner.pack.inputMethod;
    return isActive ? this.result.mode : this.#modes.get(inputMethod);
  }

  free() {
    for (const { session } of new Set([...this.#owners, this.#segment])) session.free();
  }

  /** @param {Learner} learner The language of the text from now on. */
  setLearner(learner) {
    if (learner !== this.#learner) this.#modes.clear();
    this.#learner = learner;
    if (learner !== this.activeLearner) this.#startSegment();
  }

  /**
   * Sends an event that acts on the preedit or its candidates.
   * @param {SessionEvent} event
   */
  send(event) {
    const result = event(this.session);
    if (result.consumed) this.#applyResult(result);
    return result;
  }

  /**
   * Sends an event that adds text.
   * @param {SessionEvent} event
   * @param {boolean} startsText False if the event may depend on the previous one, as key 1 does on an automatic space.
   */
  append(event, startsText = true) {
    const { preedit, mode } = this.result;
    const isFull = startsText && !preedit && SEPARATOR.test(this.text.charAt(this.offset - 1)) && !this.#hasCapacity(0);
    const isUsable = this.#learner === this.activeLearner && !this.#segment.isSealed && !isFull;
    if (!isUsable && mode !== 'symbols') this.#startSegment();
    return this.send(event);
  }

  /** @param {string} text Is not learned. */
  paste(text) {
    if (!this.#hasCapacity(text.length)) this.#startSegment();
    this.append((session) => session.paste(text));
    this.#segment.isSealed ||= text.length > MAX_SEGMENT_LENGTH;
  }

  /**
   * Sends an event that erases text before the cursor.
   * @param {SessionEvent} event
   */
  erase(event) {
    if (this.result.preedit || this.result.mode === 'symbols') return void this.send(event);
    if (this.offset === 0) return;
    if (this.#owners[this.offset - 1] !== this.#segment) this.moveCursor(this.offset);
    const result = this.send(event);
    if (!result.consumed) {
      // The session retains only a suffix of a long paste.
      this.session.reset(this.#getSessionText().before);
      this.result = this.session.setMode(this.result.mode);
      this.send(event);
    } else if (result.preedit && !this.result.preedit) {
      this.moveCursor(this.offset); // The word to reopen is in another segment.
    }
  }

  /**
   * Commits the preedit, and reopens the word that ends at `offset`.
   * @param {number} offset In the text, including the preedit.
   */
  moveCursor(offset) {
    const [begin, preedit] = [this.offset, this.result.preedit];
    this.#leaveSegment();
    // Committing converts the rest of a partly selected reading, which shifts the text after it.
    const isShifted = offset > begin && this.text.slice(begin, this.offset) !== preedit;
    this.offset = isShifted ? this.offset + Math.max(offset - begin - preedit.length, 0) : offset;
    const owner = this.#owners[Math.max(this.offset - 1, 0)];
    this.#enterSegment(owner && (this.offset > 0 || !owner.context) ? owner : this.#createSegment());
  }

  /** Saves the model now, or as soon as it has the whole text again. */
  save() {
    if (!this.#isModelPartial) this.activeLearner.save();
  }

  /** Saves a partial model with the whole text, which commits the preedit. Call `resume` before the next event. */
  suspend() {
    if (!this.#isModelPartial) return;
    this.#leaveSegment();
    this.#isSuspended = true;
  }

  resume() {
    if (this.#isSuspended) this.#enterSegment(this.#segment);
    this.#isSuspended = false;
  }

  /** @param {number} length */
  #hasCapacity(length) {
    return this.#owners.filter((owner) => owner === this.#segment).length + length <= MAX_SEGMENT_LENGTH;
  }

  /** The active session's field, on each side of the cursor. */
  #getSessionText() {
    const sides = { before: this.#segment.context, after: '' };
    for (const [index, owner] of this.#owners.entries()) {
      if (owner === this.#segment) sides[index < this.offset ? 'before' : 'after'] += this.text[index];
    }
    return sides;
  }

  /** @param {Result} result */
  #applyResult(result) {
    const { before, after } = this.#getSessionText();
    const erased = before.slice(applyResult(before, { ...result, commit: '' }).length);
    let begin = this.offset;
    while (this.offset - begin < erased.length && this.#owners[begin - 1] === this.#segment) --begin;
    let inserted = result.commit;
    this.result = result;

    // Only its own session can unlearn text, so an erasure beyond the segment's boundary is reverted.
    const foreignLength = erased.length - (this.offset - begin);
    if (foreignLength > 0) {
      inserted = (result.commit + result.preedit).slice(foreignLength);
      this.session.cancel();
      this.result = this.session.paste(erased.slice(0, foreignLength) + inserted);
    }

    this.text = this.text.slice(0, begin) + inserted + this.text.slice(this.offset);
    this.#owners = this.#owners.slice(0, begin).concat(Array(inserted.length).fill(this.#segment), this.#owners.slice(this.offset));
    this.offset = begin + inserted.length;
    const wasModelPartial = this.#isModelPartial;
    this.#isModelPartial &&= after !== '' || this.result.preedit !== '';
    if (inserted || erased || wasModelPartial) this.save();
  }

  /** @returns {Segment} */
  #createSegment() {
    const session = new Session(this.#learner.user, { field: this.field });
    const context = this.text.slice(0, this.offset);
    session.reset(context);
    return { session, learner: this.#learner, context, isSealed: false };
  }

  #startSegment() {
    this.#leaveSegment();
    this.#activateSegment(this.#createSegment());
  }

  /** Commits the preedit, and lets the session learn its text after the cursor again. */
  #leaveSegment() {
    this.send((session) => session.insert());
    const { before, after } = this.#getSessionText();
    // The extra letter keeps the last word from being reopened.
    if (after) this.session.moveCursor(`${before}${after}x`, before.length, before.length + after.length);
    this.#isModelPartial = false;
    this.save();
  }

  /** @param {Segment} segment */
  #enterSegment(segment) {
    this.#activateSegment(segment);
    const { before, after } = this.#getSessionText();
    this.#isModelPartial = true;
    this.send((session) => session.moveCursor(before + after, before.length + after.length, before.length));
  }

  /** @param {Segment} segment */
  #activateSegment(segment) {
    if (segment !== this.#segment && !this.#owners.includes(this.#segment)) this.session.free();
    this.#modes.set(this.activeLearner.pack.inputMethod, this.result.mode);
    this.#segment = segment;
    const { mode } = this.session.cancel();
    this.result = this.session.setMode(this.#modes.get(segment.learner.pack.inputMethod) ?? mode);
  }
}
