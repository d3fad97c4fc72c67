// Slow and failed downloads.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createSite, getKeySelector } from './tab.js';

/** Sends half of the file, and the rest when the returned function is called. */
function pauseDownload(site, suffix) {
  const { promise, resolve } = Promise.withResolvers();
  site.handlers.set(suffix, async (response, bytes) => {
    response.writeHead(200, { 'Content-Length': bytes.length }).write(bytes.subarray(0, bytes.length >> 1));
    await promise;
    response.end(bytes.subarray(bytes.length >> 1));
  });
  return resolve;
}

const respondWithError = (response) => response.writeHead(503).end();

test('a download shows its progress, and keys wait for it', async (t) => {
  const site = await createSite(t);
  const finishDownload = pauseDownload(site, 'en.pack');
  const tab = await site.openTab({ waitsForPack: false });
  await tab.page.waitForFunction(() => Math.abs(document.querySelector('progress').value - 0.5) < 0.01);
  await tab.expectText('#download-size', /^\d\.\d of \d+\.\d MB$/);
  await tab.type('see 968\n###22');
  await tab.advanceClock(1000);
  await tab.click(getKeySelector('2'));
  await tab.expectDraft('•'.repeat(14));
  await tab.saveScreenshot('download');
  finishDownload();
  await tab.expectTexts('.sent', ['See you']);
  await tab.expectDraft('Ba');
});

const FAILURES = {
  'an HTTP error': ['en.pack', respondWithError],
  'a closed connection': ['en.pack', (response, bytes) => response.write(bytes.subarray(0, 1000), () => response.destroy())],
  'a corrupt pack in the cache': ['en.pack', (response, bytes) => response.writeHead(200, { 'Cache-Control': 'max-age=999' }).end(bytes.fill(1, 9000))],
  'a missing engine': ['.wasm', respondWithError],
};
for (const [name, [suffix, handler]] of Object.entries(FAILURES)) {
  test(`after ${name}, Retry delivers the keys of both screens`, async (t) => {
    const site = await createSite(t);
    site.handlers.set(suffix, handler);
    const tab = await site.openTab({ waitsForPack: false });
    await tab.type('435');
    await tab.expectText('#download-status', /^English could not be loaded/);
    await tab.type('56');
    await tab.saveScreenshot('retry');
    await tab.click('#show-dialer');
    await tab.type('5652');
    site.handlers.clear();
    await tab.click('#retry');
    await tab.expectDraft('Hello');
    await tab.expectText('#matches li', /^Lola/);
  });
}

test('a stalled download times out', async (t) => {
  const site = await createSite(t);
  site.handlers.set('en.pack', () => {});
  const tab = await site.openTab({ waitsForPack: false });
  await tab.expectText('#download-status', 'Loading English…');
  await tab.advanceClock(30_000);
  await tab.expectText('#download-status', /timed out/);
  await tab.locate('#retry');
});

test('keys pressed during a language change are typed in the new language', async (t) => {
  const site = await createSite(t);
  const finishDownload = pauseDownload(site, 'ru.pack');
  const tab = await site.openTab();
  await tab.chooseLanguage('ru');
  await tab.type('564236');
  finishDownload();
  await tab.expectDraft('Привет');
});

test('a failed language change keeps the previous language, and can be retried', async (t) => {
  const site = await createSite(t);
  site.handlers.set('de.pack', respondWithError);
  const tab = await site.openTab();
  await tab.chooseLanguage('de');
  await tab.expectText('#download-status', /^Deutsch could not be loaded/);
  assert.equal(await tab.page.$eval('#language', (picker) => picker.value), 'en');
  await tab.type('435560');
  site.handlers.clear();
  await tab.click('#retry');
  await tab.type('42556');
  await tab.expectDraft('Hello hallo');
});

test('a later choice cancels a download', async (t) => {
  const site = await createSite(t);
  pauseDownload(site, 'ru.pack');
  const tab = await site.openTab();
  await tab.chooseLanguage('ru');
  await tab.type('43556');
  await tab.chooseLanguage('en');
  await tab.expectDraft('Hello');
  await tab.waitForPack();
});
