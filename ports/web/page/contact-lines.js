// Contacts as the text that a user pastes, one per line.

/** Fictional people, with the numbers that are reserved for fiction. */
export const SAMPLE_CONTACTS = `Ada Example, (202) 555-0101
Anna Müsterli, (202) 555-0114
Bob Sample, mobile=(202) 555-0122, work=(415) 555-0190
Chloé Exemple, (415) 555-0131
Jane Doe, (312) 555-0145
John Doe, (312) 555-0156
Jon Placeholder, (646) 555-0163
José Ejemplo, (305) 555-0177
Lola Lorem, (646) 555-0108
Mary-Jo Mockup, (415) 555-0119
Max Mustermann, +1 202 555 0182
Pretend Pizza, (212) 555-0199
Иван Примеров, +1 718 555 0127`;

const FIELD = /\s*"([^"]*)"\s*(?=[,;\t，；،]|$)|[^,;\t，；،]+/gu;
const EXTENSION = String.raw`(?:\s*(?:x|ext\.?|#)\s*\p{Nd}+)?`;
const NUMBER = new RegExp(String.raw`(?:\(\+|\+\s?\(?|\(|[*#]+)?\p{Nd}(?:[\s()./*·−\p{Pd}]{0,4}\p{Nd})*${EXTENSION}#?`, 'giu');
const PHONE_FORMAT = /[+(]\p{Nd}|(?<!\p{Nd})\p{Nd}{2,3}[\s./\p{Pd}]\p{Nd}{2}|(?<!\p{Nd})0\p{Nd}{3}/u;
const DIGITS_BEFORE_AREA_CODE = /^(?!0|[178]\s)\p{Nd}+\s+(?=\()/u;
/** NUL, and the bidirectional controls that address books put around a copied number. */
const INVISIBLE = /[\0\p{Bidi_Control}\u200b\ufeff]/gu;
/** So that "Studio 54" stays a name. */
const MIN_DIGIT_COUNT = 3;
/** So that "Room 101" stays a name in a line that has another number. */
const MIN_FULL_NUMBER_DIGIT_COUNT = 7;

/** @param {string} text */
const countDigits = (text) => text.match(/\p{Nd}/gu)?.length ?? 0;
/** @param {string} text */
const isFullNumber = (text) => countDigits(text) >= MIN_FULL_NUMBER_DIGIT_COUNT;

/**
 * Returns the lines that are not blank.
 * @param {string} text
 */
export function splitContactLines(text) {
  return text.replaceAll('\0', '').split('\n').map((line) => line.trim()).filter((line) => /[^\s,;]/.test(line));
}

/**
 * The fields before the first number are one name, as in "Doe, John". Later text is further names.
 * A field may be LABEL=NUMBER; `labels` has one label, possibly empty, for each of `numbers`.
 * @param {string} line
 */
export function parseContact(line) {
  const matches = line.replace(INVISIBLE, '').matchAll(FIELD);
  const labeledFields = Array.from(matches, ([field, unquoted]) => (unquoted ?? field).trim()).filter(Boolean).map(splitLabel);
  const fields = labeledFields.map(({ field }) => field);
  const hasNumberField = fields.some(isNumberField);
  const hasFullNumber = fields.some((field) => field.match(NUMBER)?.some(isFullNumber));
  /** @type {string[]} */
  const names = [];
  /** @type {string[]} */
  const numbers = [];
  /** @type {string[]} */
  const labels = [];
  for (const [index, field] of fields.entries()) {
    // Before a field that is a number, digits are part of the name unless they are formatted as a number.
    const isName = index === 0 && hasNumberField && !PHONE_FORMAT.test(field);
    const allowsShortNumber = isNumberField(field) || !(hasNumberField || hasFullNumber);
    const minDigitCount = allowsShortNumber ? MIN_DIGIT_COUNT : isName ? Infinity : MIN_FULL_NUMBER_DIGIT_COUNT;
    const continuesName = numbers.length === 0 && names.length > 0;
    const remainder = field.replace(NUMBER, (text, offset) => {
      if (countDigits(text) < minDigitCount) return text;
      // In "Room 101 (202) 555-0105", the parenthesis starts the number.
      const [namePart = ''] = (offset > 0 && text.match(DIGITS_BEFORE_AREA_CODE)) || [];
      numbers.push(...splitNumbers(text.slice(namePart.length)));
      return `${namePart}\n`;
    });
    const texts = remainder === field ? [field] : remainder.split('\n').map(trimSeparators).filter(Boolean);
    if (continuesName && texts.length > 0) names[0] += `, ${texts.shift()}`;
    names.push(...texts);
    while (labels.length < numbers.length) labels.push(labeledFields[index].label);
  }
  return { names, numbers, labels };
}

/**
 * The first field has no label, since it starts with the name.
 * @param {string} field
 * @param {number} index
 */
function splitLabel(field, index) {
  const [, label, number] = field.match(/^([^=]+)=(.+)$/) ?? [];
  return index > 0 && number && isNumberField(number) ? { label: label.trim(), field: number.trim() } : { label: '', field };
}

/** @param {string} field */
function isNumberField(field) {
  return countDigits(field) >= MIN_DIGIT_COUNT && field.replace(NUMBER, '').trim() === '';
}

/**
 * A slash or a space separates two full numbers, but is part of "030/1234567".
 * @param {string} text
 */
function splitNumbers(text) {
  const splits = ['/', /\s+/].map((separator) => text.split(separator).map((part) => part.trim()));
  return splits.find((parts) => parts.length > 1 && parts.every(isFullNumber)) ?? [text];
}

/** @param {string} text Adjacent to a number, as in "Jane: ". */
function trimSeparators(text) {
  return text.replace(/^[\s:/|\p{Pd}]+|[\s:/|\p{Pd}]+$/gu, '');
}
