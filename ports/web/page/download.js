// Downloads a file, and reports its progress.

const STALL_TIMEOUT_MS = 30_000;

/**
 * Rejects on an HTTP error, after STALL_TIMEOUT_MS with no data, or when `signal` aborts.
 * @param {string} url
 * @param {{ signal: AbortSignal, cache: RequestCache }} options
 * @param {(receivedBytes: number, totalBytes: number) => void} onProgress `totalBytes` is 0 if unknown.
 */
export async function downloadFile(url, { signal, cache }, onProgress) {
  const stall = new AbortController();
  const startTimer = () => window.setTimeout(() => stall.abort(new Error('the connection timed out')), STALL_TIMEOUT_MS);
  let timer = startTimer();
  try {
    const response = await fetch(url, { cache, signal: AbortSignal.any([signal, stall.signal]) });
    if (!response.ok || !response.body) throw new Error(`HTTP status ${response.status}`);
    // With a Content-Encoding, Content-Length counts compressed bytes but the reader yields decoded ones.
    const totalBytes = response.headers.has('Content-Encoding') ? 0 : Number(response.headers.get('Content-Length'));
    const reader = response.body.getReader();
    const chunks = [];
    let receivedBytes = 0;
    for (let chunk; (chunk = (await reader.read()).value); ) {
      clearTimeout(timer);
      timer = startTimer();
      chunks.push(chunk);
      receivedBytes += chunk.length;
      onProgress(receivedBytes, totalBytes);
    }
    return await new Blob(chunks).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}
