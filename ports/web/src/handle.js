/** @type {WeakMap<Handle, { address: number, release: (address: number) => unknown }>} */
const allocations = new WeakMap();
/** @type {FinalizationRegistry<{ address: number, release: (address: number) => unknown }>} */
const finalizer = new FinalizationRegistry(({ address, release }) => release(address));

/** Owns memory in the WebAssembly module until it is freed or garbage-collected. */
export class Handle {
  /**
   * Takes ownership of `address`.
   * @param {number} address
   * @param {(address: number) => unknown} release
   */
  constructor(address, release) {
    const allocation = { address, release };
    allocations.set(this, allocation);
    finalizer.register(this, allocation, this);
  }

  /** Releases the memory immediately. Objects that were created from this one remain valid. */
  free() {
    const allocation = allocations.get(this);
    allocations.delete(this);
    finalizer.unregister(this);
    allocation?.release(allocation.address);
  }

  /** Calls `free`, for a `using` declaration. */
  [Symbol.dispose]() {
    this.free();
  }
}

/**
 * Throws a TypeError for a wrong type or a freed handle, because the engine cannot validate addresses.
 * @param {Handle} handle
 * @param {Function} type
 */
export function getAddress(handle, type = Handle) {
  if (!(handle instanceof type)) throw new TypeError(`expected a ${type.name}`);
  const allocation = allocations.get(handle);
  if (!allocation) throw new TypeError('this object has been freed');
  return allocation.address;
}
