/**
 * Bytes, or their location. In Node, a `file:` URL or a string that is not a URL names a file.
 * @typedef {string | URL | Response | ArrayBuffer | ArrayBufferView} Source
 */

/**
 * @param {Source} source
 * @returns {Promise<Uint8Array>}
 */
export async function readSource(source) {
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof Response) {
    if (!source.ok) throw new Error(`${source.url} cannot be read: status ${source.status}`);
    return new Uint8Array(await source.arrayBuffer());
  }
  // Not an import, which bundlers would try to resolve.
  const fileSystem = globalThis.process?.getBuiltinModule?.('node:fs/promises');
  const location = String(source);
  if (!fileSystem || /^(https?|data|blob):/.test(location)) return readSource(await fetch(source));
  return fileSystem.readFile(location.startsWith('file:') ? new URL(location) : location);
}
