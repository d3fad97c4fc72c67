// A static file server on the loopback interface, whose responses a test can replace.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const CONTENT_TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

export async function startServer(directory) {
  /** Functions of (response, fileBytes), by file name suffix. */
  const handlers = new Map();
  /** Requests for anything but a file in `directory`. */
  const invalidRequests = [];
  const server = createServer(async (request, response) => {
    const path = request.url === '/' ? '/index.html' : request.url;
    const isValid = request.method === 'GET' && /^(\/\w[\w.-]*)+$/.test(path);
    const bytes = isValid && (await readFile(join(directory, path)).catch(() => false));
    if (!bytes) {
      invalidRequests.push(`${request.method} ${path}`);
      return response.writeHead(404).end();
    }
    response.setHeader('Content-Type', CONTENT_TYPES[extname(path)] ?? 'application/octet-stream');
    const [, handler] = [...handlers].find(([suffix]) => path.endsWith(suffix)) ?? [];
    return handler ? handler(response, bytes) : response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}/`, handlers, invalidRequests, close };
}
