// Drives the built page as a user does. Screenshots go to build/screenshots.
import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';
import { inspect, isDeepStrictEqual } from 'node:util';

import { isFirefox, launchBrowser, TIMEOUT_MS, waitUntil } from './browser.js';
import { startServer } from './server.js';

const BUILD_DIRECTORY = join(import.meta.dirname, '../../../build');
const SCREENSHOT_DIRECTORY = join(BUILD_DIRECTORY, 'screenshots', isFirefox ? 'firefox' : '');
mkdirSync(SCREENSHOT_DIRECTORY, { recursive: true });

const browser = await launchBrowser();
// Servers stay open to the end, so that no test reuses another's port, and thus its storage.
const servers = [];
after(async () => {
  await browser.close();
  for (const server of servers) server.close();
});

/** Runs in the page. Time passes only in `advanceClock`, so load cannot turn a tap into a hold. */
function installFakeClock() {
  const timers = new Map();
  let [now, lastId] = [0, 0];
  performance.now = () => now;
  Object.defineProperty(Event.prototype, 'timeStamp', { get: () => now });
  window.setTimeout = (callback, delay) => timers.set(++lastId, { callback, time: now + delay }) && lastId;
  window.clearTimeout = (id) => timers.delete(id);
  window.advanceClock = (duration) => {
    for (const end = now + duration; now < end; ) {
      ++now;
      for (const [id, { callback, time }] of timers) if (time <= now && timers.delete(id)) callback();
    }
  };
}

/** A new origin with empty storage. The test fails if a tab throws, or requests anything but the site's files. */
export async function createSite(t) {
  const server = await startServer(join(BUILD_DIRECTORY, 'site'));
  servers.push(server);
  const pages = [];
  const errors = [];
  t.after(async () => {
    for (const page of pages) if (!page.isClosed()) await page.close();
    assert.deepEqual([...errors, ...server.invalidRequests], []);
  });

  /** `setUp` runs in the page before its scripts, with `argument`. */
  async function openTab({ viewport, setUp, argument, hasRealClock = false, waitsForPack = true } = {}) {
    const page = await browser.newPage();
    pages.push(page);
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on('pageerror', (error) => errors.push(error));
    await page.setViewport(viewport ?? { width: 1100, height: 760 });
    if (!hasRealClock) await page.evaluateOnNewDocument(installFakeClock);
    if (setUp) await page.evaluateOnNewDocument(setUp, argument);
    await page.goto(server.url);
    const tab = new Tab(page);
    if (waitsForPack) await tab.waitForPack();
    return tab;
  }
  return { ...server, openTab };
}

export async function openTab(t, options) {
  return (await createSite(t)).openTab(options);
}

export const getKeySelector = (key) => `[data-key="${key}"]`;

class Tab {
  constructor(page) {
    this.page = page;
  }

  waitForPack() {
    return waitUntil(() => this.page.evaluate(() => document.querySelector('#download[hidden]') && document.querySelector('#mode').textContent));
  }

  async reload() {
    await this.page.reload();
    await this.waitForPack();
  }

  advanceClock(duration) {
    return this.page.evaluate((milliseconds) => window.advanceClock(milliseconds), duration);
  }

  async type(text) {
    await this.page.bringToFront();
    await this.page.keyboard.type(text);
  }

  /** Clicks the keypad's keys, in the notation of docs/typing.md: `_` makes the next one a long press. */
  async pressKeys(keys) {
    for (const [, isHeld, key] of keys.matchAll(/(_?)(.)/g)) {
      await this.page.mouse.move(...(await this.locate(getKeySelector(key))));
      await this.page.mouse.down();
      if (isHeld) await this.advanceClock(500);
      await this.page.mouse.up();
    }
  }

  /** Presses `key` on the keyboard while `modifier` is down. */
  async pressShortcut(modifier, key) {
    await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    await this.page.keyboard.up(modifier);
  }

  /** The center of `word` in the draft. */
  locateWord(word) {
    return this.page.$$eval('#draft span', (spans, text) => {
      const { firstChild, textContent } = spans.find((span) => span.textContent.includes(text));
      const range = new Range();
      range.setStart(firstChild, textContent.indexOf(text));
      range.setEnd(firstChild, textContent.indexOf(text) + text.length);
      const box = range.getBoundingClientRect();
      return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    }, word);
  }

  async erase(count) {
    for (let index = 0; index < count; ++index) await this.page.keyboard.press('Backspace');
  }

  /** Copies `text` from a temporary field, and pastes it with the keyboard. */
  async paste(text) {
    const field = await this.page.evaluateHandle((value) => {
      const element = document.body.appendChild(Object.assign(document.createElement('textarea'), { value }));
      element.focus({ preventScroll: true });
      element.select();
      return element;
    }, text);
    await this.pressShortcut('Control', 'c');
    await field.evaluate((element) => element.remove());
    await this.pressShortcut('Control', 'v');
  }

  /** The center of the first visible match of `selector` whose text starts with `prefix`. */
  async locate(selector, prefix = '') {
    let point;
    const findCenter = (elements, start) => {
      const element = elements.find((candidate) => candidate.checkVisibility() && candidate.textContent.startsWith(start));
      element?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      const box = element?.getBoundingClientRect();
      return box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    };
    await waitUntil(async () => (point = await this.page.$$eval(selector, findCenter, prefix)), () => `no ${selector} with "${prefix}"`);
    return point;
  }

  async click(selector, prefix) {
    await this.page.bringToFront();
    await this.page.mouse.click(...(await this.locate(selector, prefix)));
  }

  async tap(selector, prefix) {
    await this.page.touchscreen.tap(...(await this.locate(selector, prefix)));
  }

  async chooseLanguage(language) {
    await this.page.focus('#language');
    await this.page.select('#language', language);
  }

  async forget() {
    await this.click('#forget');
    await this.click('#confirm-forget');
    await this.expectText('#forget-status', /have been deleted/);
  }

  getTexts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
  }

  /** Waits until the texts of all matches of `selector` are `expected`. */
  async expectTexts(selector, expected) {
    let actual;
    await waitUntil(
      async () => isDeepStrictEqual((actual = await this.getTexts(selector)), expected),
      () => `${selector} is ${inspect(actual)}, expected ${inspect(expected)}`,
    );
  }

  /** Waits until the first match of `selector` equals a string, or matches a regular expression. */
  async expectText(selector, expected) {
    let actual;
    const isMatch = async () => {
      [actual] = await this.getTexts(selector);
      return expected instanceof RegExp ? expected.test(actual ?? '') : actual === expected;
    };
    await waitUntil(isMatch, () => `${selector} is ${inspect(actual)}, expected ${inspect(expected)}`);
  }

  expectDraft(expected) {
    return this.expectText('#draft', expected);
  }

  /** `expected` has the preedit in brackets, and a bar for the cursor. */
  expectCursor(expected) {
    const [, before, preedit = '', after] = expected.match(/^(.*?)(?:\[(.*)\])?\|(.*)$/s);
    return this.expectTexts('#committed, #preedit, #following', [before, preedit, after]);
  }

  /** The committed contents of the database. */
  readDatabase() {
    return this.page.evaluate(async () => {
      const toPromise = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await toPromise(indexedDB.open('ninekey'));
      const store = database.transaction('values').objectStore('values');
      const [keys, values] = await Promise.all([toPromise(store.getAllKeys()), toPromise(store.getAll())]);
      database.close();
      return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
    });
  }

  /** The stored user model, in which each word appears as UTF-8. */
  async readModel(language = 'en') {
    return Buffer.from((await this.readDatabase())[`learned.${language}`] ?? '', 'base64').toString().toLowerCase();
  }

  /** Opens the contact editor, and replaces its text with `edit(text)`. */
  async editContacts(edit) {
    await this.click('#show-dialer');
    await this.click(getKeySelector('>'));
    await this.locate('#contact-lines');
    const text = await this.page.$eval('#contact-lines', (field) => field.value);
    await this.page.$eval('#contact-lines', (field, value) => void (field.value = value), edit(text));
  }

  async saveContacts(edit) {
    await this.editContacts(edit);
    await this.click('#save-contacts');
  }

  saveScreenshot(name) {
    return this.page.screenshot({ path: join(SCREENSHOT_DIRECTORY, `${name}.png`) });
  }
}

/** The keys that spell `word` in multi-tap mode, and return to predict mode after a space. */
export function spellWord(word) {
  const groups = ['abc', 'def', 'ghi', 'jkl', 'mno', 'pqrs', 'tuv', 'wxyz'];
  const taps = Array.from(word, (letter) => {
    const index = groups.findIndex((group) => group.includes(letter));
    return String(index + 2).repeat(groups[index].indexOf(letter) + 1);
  });
  return `###${taps.join('>')}0##`;
}
