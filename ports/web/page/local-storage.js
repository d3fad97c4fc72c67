// The page's keys in localStorage. Access throws if storage is disabled or full, which is ignored
// here because the store reports it.

const PREFIX = 'ninekey.';

/** @returns {Map<string, string>} by key, without PREFIX */
export function readLocalItems() {
  try {
    const entries = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return new Map(entries.map(([key, value]) => [key.slice(PREFIX.length), value]));
  } catch {
    return new Map();
  }
}

/**
 * @param {string} key
 * @param {string | null} value null removes the item
 */
export function writeLocalItem(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
  } catch {
    // See the file comment.
  }
}
