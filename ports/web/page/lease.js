// A lock across tabs that the active tab keeps between tasks, so that a key normally runs
// synchronously. It is released when the tab is hidden or another tab requests it.

const LOCK_NAME = 'ninekey.store';
const REQUEST_INTERVAL_MS = 100;

export class Lease {
  #channel = new BroadcastChannel(LOCK_NAME);
  /** @type {(() => void)[]} */
  #tasks = [];
  /** @type {'released' | 'requested' | 'held'} */
  #state = 'released';
  #isReleaseRequested = false;
  #resolveRelease = () => {};
  #onAcquire;
  #onRelease;

  /**
   * Both callbacks run under the lock, and must not reject.
   * @param {() => Promise<void>} onAcquire Awaited before the first task.
   * @param {() => Promise<void>} onRelease Awaited after the last task.
   */
  constructor(onAcquire, onRelease) {
    this.#onAcquire = onAcquire;
    this.#onRelease = onRelease;
    this.#channel.onmessage = () => this.release();
    addEventListener('pagehide', () => this.release());
    addEventListener('focus', () => this.run());
    document.addEventListener('visibilitychange', () => (document.hidden ? this.release() : this.run()));
  }

  /**
   * Runs `task` under the lock: synchronously if it is held, and otherwise later, in call order.
   * @param {() => void} task
   */
  run(task = () => {}) {
    if (this.#state === 'held') return task();
    this.#tasks.push(task);
    if (this.#state === 'released') this.#acquire();
  }

  /** Tasks that are already queued run first. */
  release() {
    this.#isReleaseRequested = true;
    if (this.#state !== 'held') return;
    this.#state = 'requested'; // Until the lock is released, new tasks are only queued.
    this.#resolveRelease();
  }

  async #acquire() {
    this.#state = 'requested';
    this.#isReleaseRequested = false;
    // Repeated, because a third tab may be granted the lock after the first message.
    const requestRelease = () => this.#channel.postMessage(null);
    const interval = setInterval(requestRelease, REQUEST_INTERVAL_MS);
    requestRelease();
    const hold = () => {
      clearInterval(interval);
      return this.#hold();
    };
    // Web Locks are missing over plain HTTP, and reject if storage is disabled. The release
    // messages and IndexedDB's transaction order then serialize the tabs.
    await (navigator.locks?.request(LOCK_NAME, hold).catch(hold) ?? hold());
    this.#state = 'released';
    if (this.#tasks.length > 0) this.#acquire();
  }

  async #hold() {
    await this.#onAcquire();
    for (let task; (task = this.#tasks.shift()); ) {
      try {
        task();
      } catch (error) {
        reportError(error);
      }
    }
    if (!this.#isReleaseRequested && !document.hidden) {
      this.#state = 'held';
      await new Promise((resolve) => (this.#resolveRelease = () => resolve(undefined)));
    }
    await this.#onRelease();
  }
}
