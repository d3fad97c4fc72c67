// Unicode properties for the engine, which counts code points where strings count UTF-16 units.

import { heapBytes } from './engine.js';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const graphemes = new Intl.Segmenter();

/** In the order of ninekey::Category, after kOther. */
const CATEGORIES = [/\p{L}/u, /\p{M}/u, /\p{Zs}/u, /\p{Nd}/u];

/** @param {string} text */
const getFirstCodePoint = (text) => text.codePointAt(0);

/**
 * Returns the number of UTF-16 units in the code point at `index`.
 * @param {string} text
 * @param {number} index
 */
export const countUnitsAt = (text, index) => ((text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1);

/**
 * The functions that wasm/unicode.cpp imports.
 * @type {Record<string, (...values: number[]) => number | undefined>}
 */
export const unicode = {
  getCategory: (character) =>
    CATEGORIES.findIndex((category) => category.test(String.fromCodePoint(character))) + 1,
  toLower: (character) => getFirstCodePoint(String.fromCodePoint(character).toLowerCase()),
  foldCase(character) {
    // A full mapping, such as ß to SS, would make different words equal.
    const text = String.fromCodePoint(character);
    const upper = text.toUpperCase();
    return getFirstCodePoint((upper.length === text.length ? upper : text).toLowerCase());
  },
  compose(address, size, bufferAddress, capacity) {
    const text = decoder.decode(heapBytes.subarray(address, address + size));
    const composed = encoder.encode(text.normalize('NFC'));
    if (composed.length <= capacity) heapBytes.set(composed, bufferAddress);
    return composed.length;
  },
  measureGrapheme(address, size) {
    const text = decoder.decode(heapBytes.subarray(address, address + size));
    return encoder.encode(graphemes.segment(text).containing(0)?.segment).length;
  },
  getBaseCharacter: (character) => getFirstCodePoint(String.fromCodePoint(character).normalize('NFD')),
  composePair(base, mark) {
    const composed = String.fromCodePoint(base, mark).normalize('NFC');
    return [...composed].length === 1 ? getFirstCodePoint(composed) : base;
  },
};
