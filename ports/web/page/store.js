// Strings that all tabs share, in IndexedDB. A task sees every earlier write of every tab, so a
// read-modify-write inside `run` loses nothing. If storage fails, the values stay in memory.
import { openDB } from 'idb';

import { showNotice } from './dom.js';
import { Lease } from './lease.js';
import { readLocalItems, writeLocalItem } from './local-storage.js';

const TABLE = 'values';
/** Version 0.1.0 kept these keys in localStorage. */
const LEGACY_KEY = /^(learned\..+|contacts|calls)$/;
const RECOVERY_PREFIX = 'recovery.';
const STORAGE_ERROR = 'This browser is not saving your words and contacts.';

const createId = () => crypto.getRandomValues(new Uint32Array(3)).join('-');

/**
 * Dispatches 'change' when it has read another tab's writes, and 'clear' after that if the values
 * were cleared by any tab. Both are dispatched before the next task, between 'suspend', which is the
 * last opportunity to write, and 'resume'.
 */
export class Store extends EventTarget {
  #lease = new Lease(() => this.#read(), () => this.#suspend());
  #clearChannel = new BroadcastChannel('ninekey.clear');
  /** @type {import('idb').IDBPDatabase | undefined} */
  #database;
  /**
   * Includes 'revision', the id of the last write, and 'generation', the id of the last clear.
   * @type {Map<string, string> | undefined}
   */
  #values;
  /** @type {Map<string, string | null>} Writes whose transaction has not committed; null deletes. */
  #uncommitted = new Map();
  /** The last committed revision, then those of the uncommitted writes. */
  #revisions = [''];
  /** Unique to each lease, because another tab may remove the record of an earlier one. */
  #recoveryKey = '';
  #lastWrite = Promise.resolve(true);

  constructor() {
    super();
    this.#clearChannel.onmessage = () => this.#lease.run();
    this.#lease.run();
  }

  /** @param {() => void} task May call `get`, `set` and `clear`. */
  run(task) {
    this.#lease.run(task);
  }

  /** @param {string} key */
  get(key) {
    return this.#values?.get(key);
  }

  /** @param {Record<string, string | null>} changes Written atomically; null deletes a key. */
  set(changes) {
    const revision = createId();
    for (const [key, value] of Object.entries({ ...changes, revision })) {
      if (value === null) this.#values?.delete(key);
      else this.#values?.set(key, value);
      this.#uncommitted.set(key, value);
    }
    if (this.#database) this.#lastWrite = this.#write(this.#database, revision);
  }

  clear() {
    this.dispatchEvent(new Event('suspend'));
    for (const key of readLocalItems().keys()) writeLocalItem(key, null);
    const deletions = Array.from(this.#values?.keys() ?? [], (key) => [key, null]);
    this.set({ ...Object.fromEntries(deletions), generation: createId() });
    this.#clearChannel.postMessage(null);
    this.dispatchEvent(new Event('change'));
    this.dispatchEvent(new Event('clear'));
    this.dispatchEvent(new Event('resume'));
  }

  /** Resolves to false if the database rejected the latest write. */
  flush() {
    return this.#lastWrite;
  }

  async #suspend() {
    this.dispatchEvent(new Event('suspend'));
    await this.flush();
  }

  async #read() {
    const previous = this.#values;
    const stored = await this.#readDatabase().catch(() => showNotice(STORAGE_ERROR));
    const isCurrent = previous && (!stored || (stored.get('revision') ?? '') === this.#revisions[0]);
    if (!isCurrent) {
      this.#values = stored ?? new Map();
      this.#uncommitted.clear();
      this.#revisions = [this.get('revision') ?? ''];
    }
    const previousGeneration = previous?.get('generation');
    this.#recoveryKey = `${RECOVERY_PREFIX}${Date.now()}.${createId()}`;
    const hasImported = this.#importLocalItems();
    if (!isCurrent || hasImported) this.dispatchEvent(new Event('change'));
    if (previous && previousGeneration !== this.get('generation')) this.dispatchEvent(new Event('clear'));
    this.dispatchEvent(new Event('resume'));
  }

  async #readDatabase() {
    this.#database ??= await openDB('ninekey', 1, {
      upgrade: (database) => database.createObjectStore(TABLE),
      // The user has deleted the site's data, which this tab must not write back.
      blocking: () => location.reload(),
      terminated: () => location.reload(),
    });
    const { store } = this.#database.transaction(TABLE);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return new Map(keys.map((key, index) => [String(key), String(values[index])]));
  }

  /**
   * @param {import('idb').IDBPDatabase} database
   * @param {string} revision
   */
  async #write(database, revision) {
    const changes = new Map(this.#uncommitted);
    // Closing the tab may abort the transaction, but localStorage is synchronous.
    const record = { revisions: this.#revisions, changes: Object.fromEntries(changes) };
    writeLocalItem(this.#recoveryKey, JSON.stringify(record));
    this.#revisions.push(revision);
    try {
      const transaction = database.transaction(TABLE, 'readwrite');
      const { store } = transaction;
      const requests = Array.from(changes, ([key, value]) => (value === null ? store.delete(key) : store.put(value, key)));
      transaction.commit();
      await Promise.all([...requests, transaction.done]);
    } catch {
      showNotice(STORAGE_ERROR);
      return false;
    }
    this.#revisions.splice(0, this.#revisions.indexOf(revision));
    if (this.#revisions.length === 1) {
      this.#uncommitted.clear();
      writeLocalItem(this.#recoveryKey, null);
    }
    return true;
  }

  /** Moves legacy values and recovery records into the database. Returns whether there were any. */
  #importLocalItems() {
    const items = [...readLocalItems()].filter(([key]) => LEGACY_KEY.test(key) || key.startsWith(RECOVERY_PREFIX));
    if (items.length === 0) return false;
    // After a clear, a legacy value can only be a stale copy from a tab of the old version.
    const legacyItems = this.get('generation') ? [] : items.filter(([key]) => LEGACY_KEY.test(key) && !this.get(key));
    const changes = Object.fromEntries(legacyItems);
    // Sorted by time, because failed writes can leave several records on one revision.
    for (const [, text] of items.filter(([key]) => key.startsWith(RECOVERY_PREFIX)).sort()) {
      Object.assign(changes, parseRecoveryRecord(text, this.get('revision') ?? ''));
    }
    this.set(changes);
    this.flush().then((isCommitted) => {
      if (isCommitted && this.#database) for (const [key] of items) writeLocalItem(key, null);
    });
    return true;
  }
}

/**
 * Returns no changes if the record is corrupt, or was not made on top of `revision`. So it never
 * undoes a later write or clear.
 * @param {string} text
 * @param {string} revision
 * @returns {Record<string, string | null>}
 */
function parseRecoveryRecord(text, revision) {
  try {
    const { revisions, changes } = JSON.parse(text);
    return revisions.includes(revision) ? changes : {};
  } catch {
    return {};
  }
}
