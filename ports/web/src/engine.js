// The single instance of the WebAssembly module, and marshaling of arguments and results.
import { readSource } from './source.js';
import { unicode } from './unicode.js';

/** In the order of ninekey_status. */
const ERROR_CODES = /** @type {const} */ ([
  'ok', 'bad-argument', 'bad-text', 'no-memory', 'cannot-read', 'not-a-pack', 'newer-pack',
  'cut-pack', 'damaged-pack', 'bad-user-data', 'word-refused', 'buffer-too-small',
  'no-such-contact',
]);
/** In the order of ninekey_input_method. */
export const INPUT_METHODS = /** @type {const} */ ([null, 'pinyin', 'kana', 'hangul']);
const MAX_STRUCT_SIZE = 108;
const MAX_FAST_DECODE_BYTES = 32;
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * The functions of ninekey.h.
 * @type {Record<string, (...values: number[]) => number>}
 */
export let native;
/** @type {Uint8Array} The module's memory. */
export let heapBytes;
/** @type {Int32Array} The same memory as 32-bit integers. */
export let heapInts;
/** The address for a call's output parameter, which is valid until the next call. */
export let outputAddress = 0;
/** @type {{ visitWord?: (address: number) => void }} Set for the duration of a call. */
export const callbacks = {};
/** @type {Promise<void> | undefined} */
let initialization;

/** The engine rejected a call, which changed nothing. */
export class NinekeyError extends Error {
  /**
   * Describes the engine's latest failure.
   * @param {number} status
   * @param {number} messageAddress
   */
  constructor(status, messageAddress = native.ninekey_get_error_message()) {
    super(readString(messageAddress));
    /** Always 'NinekeyError'. */
    this.name = 'NinekeyError';
    /** Identifies the failure, such as 'damaged-pack'. */
    this.code = ERROR_CODES[status];
  }
}

/**
 * Loads the WebAssembly module once. `Pack.load` and `Contacts.create` call this themselves, so
 * call it before them only to set the location of ninekey.wasm.
 * @param {import('./source.js').Source} [source]
 * @returns {Promise<void>}
 */
export function init(source) {
  initialization ??= instantiate(source ?? new URL('../dist/ninekey.wasm', import.meta.url)).catch(
    (error) => {
      initialization = undefined; // Allows a retry after a failed download.
      throw error;
    },
  );
  return initialization;
}

/** @param {import('./source.js').Source} source */
async function instantiate(source) {
  const updateHeapViews = () => {
    const { buffer } = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    heapBytes = new Uint8Array(buffer);
    heapInts = new Int32Array(buffer);
  };
  const { instance } = await WebAssembly.instantiate(/** @type {BufferSource} */ (await readSource(source)), {
    unicode,
    user: { visitWord: (/** @type {number} */ address) => callbacks.visitWord?.(address) },
    env: { emscripten_notify_memory_growth: updateHeapViews },
    // The module has no exceptions, and exits only when out of memory.
    wasi_snapshot_preview1: { proc_exit: throwOutOfMemory },
  });
  native = /** @type {typeof native} */ (instance.exports);
  updateHeapViews();
  native._initialize();
  outputAddress = native.malloc(MAX_STRUCT_SIZE);
}

function throwOutOfMemory() {
  const status = ERROR_CODES.indexOf('no-memory');
  throw new NinekeyError(status, native.ninekey_status_message(status));
}

/** @param {number} status */
export function checkStatus(status) {
  if (status !== 0) throw new NinekeyError(status);
}

/**
 * Returns `value`, or throws if it is out of range. WebAssembly would silently coerce it.
 * @param {string} name
 * @param {number} value
 */
export function requireUnsigned(name, value, maxValue = 2 ** 32 - 1) {
  if (Number.isInteger(value) && value >= 0 && value <= maxValue) return value;
  throw new RangeError(`${name} ${value} is not an integer in 0..${maxValue}`);
}

/**
 * Returns the index of `value`, or throws if it is not one of `values`.
 * @param {string} name
 * @param {string} value
 * @param {readonly string[]} values
 */
export function encodeEnum(name, value, values) {
  if (!values.includes(value)) throw new RangeError(`${name} ${value} is not one of ${values.join(', ')}`);
  return values.indexOf(value);
}

/**
 * Decodes a NUL-terminated UTF-8 string. Short ones are decoded here, which is faster than a call to TextDecoder.
 * @param {number} address
 */
export function readString(address) {
  let text = '';
  for (let offset = address; offset < address + MAX_FAST_DECODE_BYTES; ) {
    let character = heapBytes[offset++];
    if (character === 0) return text;
    if (character < 0x80) {
      text += String.fromCharCode(character);
      continue;
    }
    character &= 0x7f >> Math.clz32(~character << 24);
    while ((heapBytes[offset] & 0xc0) === 0x80) character = (character << 6) | (heapBytes[offset++] & 0x3f);
    text += String.fromCodePoint(character);
  }
  return decoder.decode(heapBytes.subarray(address, heapBytes.indexOf(0, address)));
}

/**
 * Sets the `size` member of the output struct, and returns its address.
 * @param {number} size
 */
export function prepareOutput(size) {
  heapInts[outputAddress / 4] = size;
  return outputAddress;
}

/**
 * Returns the 32-bit integer at `index` in the last call's output.
 * @param {number} index
 */
export function readOutput(index) {
  return heapInts[outputAddress / 4 + index];
}

/** @param {number} size */
function allocate(size) {
  const address = native.malloc(size);
  if (address === 0) throwOutOfMemory();
  return address;
}

/**
 * Writes `text` as UTF-8 with no terminator, and returns its size.
 * @param {string} text
 * @param {number} address Of three bytes for each UTF-16 unit.
 */
export function writeString(text, address) {
  return encoder.encodeInto(text, heapBytes.subarray(address, address + 3 * text.length)).written;
}

/**
 * Copies `data` into the module's memory, and returns an address that the caller must free.
 * @param {Uint8Array} data
 */
export function copyToHeap(data) {
  const address = allocate(data.length);
  heapBytes.set(data, address);
  return address;
}

/** Copies one call's arguments into the module's memory. Each method returns an address. */
class ArgumentArena {
  /** @type {number[]} */
  addresses = [];

  /** @param {number} size */
  allocate(size) {
    const address = allocate(size);
    this.addresses.push(address);
    return address;
  }

  /** @param {Uint8Array} data */
  copyBytes(data) {
    const address = this.allocate(data.length);
    heapBytes.set(data, address);
    return address;
  }

  /** @param {string} text */
  copyString(text) {
    if (typeof text !== 'string' || text.includes('\0')) {
      throw new TypeError('expected a string without NUL characters');
    }
    const address = this.allocate(3 * text.length + 1);
    heapBytes[address + writeString(text, address)] = 0;
    return address;
  }

  /** @param {number[]} values an array, or the fields of a struct */
  copyInts(values) {
    const address = this.allocate(4 * values.length);
    heapInts.set(values, address / 4);
    return address;
  }
}

/**
 * Calls `callback`, and then frees the copies that it made.
 * @template T
 * @param {(arena: ArgumentArena) => T} callback
 */
export function withArena(callback) {
  const arena = new ArgumentArena();
  try {
    return callback(arena);
  } finally {
    for (const address of arena.addresses) native.free(address);
  }
}
