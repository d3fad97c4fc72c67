// The offsets in a text at which the cursor stops, in UTF-16 units.

const WORD = /[\p{L}\p{N}](?:['’]?[\p{L}\p{N}]|\p{M})*/gu;
const UNSPACED_LETTER = /[\p{sc=Thai}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
/** Compose mode reopens no word, so the cursor can stop at any of these. */
const COMPOSED_LETTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const graphemes = new Intl.Segmenter();
const words = new Intl.Segmenter(undefined, { granularity: 'word' });

/** @param {string} text */
function listWords(text) {
  return [...text.matchAll(WORD)].flatMap(({ 0: run, index: offset }) => {
    const parts = UNSPACED_LETTER.test(run) ? [...words.segment(run)] : [{ segment: run, index: 0 }];
    return parts.map(({ segment, index }) => ({ begin: offset + index, end: offset + index + segment.length }));
  });
}

/**
 * @param {string} text
 * @param {number} offset
 * @param {boolean} isForward
 */
export function findGraphemeBoundary(text, offset, isForward) {
  const grapheme = graphemes.segment(text).containing(isForward ? offset : offset - 1);
  return grapheme ? grapheme.index + (isForward ? grapheme.segment.length : 0) : offset;
}

/**
 * Returns the next end of a word in that direction, or else the end of the text in that direction.
 * @param {string} text
 * @param {number} offset
 * @param {boolean} isForward
 */
export function findWordEnd(text, offset, isForward) {
  const ends = listWords(text).map(({ end }) => end);
  return isForward ? (ends.find((end) => end > offset) ?? text.length) : (ends.findLast((end) => end < offset) ?? 0);
}

/**
 * Returns the end of the word that begins at or contains `offset`, or else a grapheme boundary.
 * @param {string} text
 * @param {number} offset
 */
export function snapToWordEnd(text, offset) {
  if (COMPOSED_LETTER.test(text.charAt(offset))) return offset;
  const word = listWords(text).find(({ begin, end }) => begin <= offset && offset < end);
  return word?.end ?? graphemes.segment(text).containing(offset)?.index ?? text.length;
}
