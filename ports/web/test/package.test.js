// Installs the tarball of `npm pack` outside the checkout, and runs the manual's example from it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { build, createServer } from 'vite';

import { launchBrowser, waitUntil } from './browser.js';
import { startServer } from './server.js';

const packageDirectory = join(import.meta.dirname, '..');
const projectDirectory = mkdtempSync(join(tmpdir(), 'ninekey-'));
after(() => rmSync(projectDirectory, { recursive: true }));
const runProgram = (program, ...options) => execFileSync(program, options, { cwd: projectDirectory, encoding: 'utf8' });
const writeProjectFile = (name, text) => writeFileSync(join(projectDirectory, name), text);

const example = readFileSync(join(packageDirectory, '../../docs/web.md'), 'utf8').match(/```js\n(.*?)```/s)[1];
const expected = Array.from(example.matchAll(/console\.log.*\/\/ (.*)/g), (comment) => comment[1]);
writeProjectFile('package.json', '{ "type": "module" }');
writeProjectFile('main.js', example);
writeProjectFile('index.html', '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>');
runProgram('npm', 'install', '--offline', '--no-audit', `./${runProgram('npm', 'pack', '--silent', packageDirectory).trim()}`);

async function collectLogs(url) {
  await using browser = await launchBrowser();
  const page = await browser.newPage();
  const logs = [];
  page.on('console', (message) => message.type() === 'log' && logs.push(message.text()));
  page.on('pageerror', (error) => console.error(error));
  await page.goto(url);
  await waitUntil(() => logs.length >= expected.length);
  return logs;
}

test('it runs in Node', () => {
  assert.deepEqual(runProgram(process.execPath, 'main.js').trim().split('\n'), expected);
});

test("it runs in Vite's build", async (t) => {
  await build({ root: projectDirectory, logLevel: 'warn' });
  const server = await startServer(join(projectDirectory, 'dist'));
  t.after(server.close);
  assert.deepEqual(await collectLogs(server.url), expected);
});

test("it runs in Vite's development server", async (t) => {
  const server = await createServer({ root: projectDirectory, logLevel: 'warn', server: { host: '127.0.0.1', port: 0 } });
  t.after(() => server.close());
  await server.listen();
  assert.deepEqual(await collectLogs(server.resolvedUrls.local[0]), expected);
});

test('its types accept the example and reject invalid calls', () => {
  writeProjectFile('typed.ts', `${example}
    import type { Result } from 'ninekey';
    const mode: Result['mode'] = 'multi-tap';
    // @ts-expect-error
    session.press(2);
    // @ts-expect-error
    session.setField('date');
    // @ts-expect-error
    session.candidates()[0].kind === 'whole';`);
  runProgram(join(packageDirectory, 'node_modules/.bin/tsc'), '--strict', '--noEmit', '--module', 'nodenext', '--target', 'esnext', 'typed.ts');
});
