// The candidates, as a strip or as a grid. A conversion can have thousands, so they are read as the list scrolls.
import { createElement, getElement } from './dom.js';

/** @typedef {import('./composer.js').State} State */
/** @typedef {import('../src/index.js').Candidate} Candidate */

const STRIP_PAGE_SIZE = 10;
const GRID_PAGE_SIZE = 100;

export class CandidateList {
  #list = getElement('candidates');
  #expander = getElement('expand-candidates');
  /** @type {State | undefined} */
  #state;
  #getCandidates;

  /** @param {(limit: number, offset: number) => Candidate[]} getCandidates Reads those of the last `draw`. */
  constructor(getCandidates) {
    this.#getCandidates = getCandidates;
    this.#list.onscroll = () => this.#fillViewport();
    this.#expander.onclick = () => {
      this.#expander.ariaExpanded = String(!this.#isExpanded);
      if (this.#state) this.draw(this.#state);
    };
  }

  get #isExpanded() {
    return this.#expander.ariaExpanded === 'true';
  }

  /** @param {State} state */
  draw(state) {
    const { mode, selected, candidateCount } = (this.#state = state);
    const list = this.#list;
    if (list.contains(document.activeElement)) getElement('draft').focus();
    this.#expander.hidden = mode !== 'compose' || selected === null || candidateCount <= 1;
    if (this.#expander.hidden) this.#expander.ariaExpanded = 'false';
    list.replaceChildren();
    if (mode === 'symbols') {
      const hint = this.#getCandidates(1, 0)[0]?.kind === 'page' ? 'Press a key to open its page' : 'Press a key, or ← → for more';
      return list.append(createElement('span', { lang: 'en' }, hint));
    }
    this.#appendCandidates(state, (selected ?? 0) + STRIP_PAGE_SIZE);
    this.#scrollToSelection(selected ?? 0);
    this.#fillViewport();
  }

  /**
   * @param {State} state
   * @param {number} count
   */
  #appendCandidates({ selected, leftIndex, rightIndex }, count) {
    const offset = this.#list.childElementCount;
    const buttons = this.#getCandidates(count, offset).map(({ text, kind }, pageIndex) => {
      const index = offset + pageIndex;
      const button = createElement('button', { className: kind, ariaCurrent: String(index === selected) }, text);
      const arrows = (index === leftIndex ? '←' : '') + (index === rightIndex ? '→' : '');
      if (arrows && index !== selected) button.dataset.side = arrows;
      button.dataset.index = String(index);
      return button;
    });
    this.#list.append(...buttons);
    return buttons.length;
  }

  /** Appends conversions until they extend one viewport beyond the visible ones. */
  #fillViewport() {
    const list = this.#list;
    const isNearEnd = () =>
      this.#isExpanded
        ? list.scrollHeight - list.scrollTop < 2 * list.clientHeight
        : list.scrollWidth - list.scrollLeft < 2 * list.clientWidth;
    while (this.#state?.mode === 'compose' && isNearEnd()) {
      if (this.#appendCandidates(this.#state, this.#isExpanded ? GRID_PAGE_SIZE : STRIP_PAGE_SIZE) === 0) return;
    }
  }

  /**
   * Shows the selection and its side candidates. Not scrollIntoView, which would also scroll the page.
   * @param {number} index
   */
  #scrollToSelection(index) {
    const list = this.#list;
    const buttons = list.querySelectorAll('button');
    const [first, last] = [buttons[index], buttons[Math.min(index + 2, buttons.length - 1)]];
    if (!first) return;
    const margin = buttons[0].offsetLeft;
    list.scrollLeft = Math.min(first.offsetLeft - margin, last.offsetLeft + last.offsetWidth + margin - list.clientWidth);
    list.scrollTop = first.offsetTop - first.offsetHeight;
  }
}
