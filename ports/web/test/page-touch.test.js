// Touch input, and the layout on phones.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { getKeySelector, openTab } from './tab.js';

const openTouchTab = (t, width = 390, height = 844) => openTab(t, { viewport: { width, height, hasTouch: true } });
const startTouch = async (tab, selector, prefix) => tab.page.touchscreen.touchStart(...(await tab.locate(selector, prefix)));

for (const [width, height] of [[320, 568], [390, 844], [844, 340], [568, 280], [1024, 540]]) {
  test(`the draft, the candidates and the keys fit ${width}x${height}`, async (t) => {
    const tab = await openTouchTab(t, width, height);
    await tab.type('see you tomorrow\n');
    for (const key of '43556') await tab.tap(getKeySelector(key));
    await tab.expectDraft('Hello');
    assert(await tab.page.evaluate(() => scrollY === 0 && document.documentElement.scrollWidth <= innerWidth));
    const boxes = await tab.page.$$eval('[data-key], #draft, #candidates', (elements) =>
      elements.map((element) => ({ key: element.dataset.key, ...element.getBoundingClientRect().toJSON() })),
    );
    assert.equal(boxes.length, 21);
    for (const box of boxes) {
      assert(box.top >= 0 && box.bottom <= height && box.right <= width && box.height >= (box.key ? 44 : 30), JSON.stringify(box));
    }
    await tab.saveScreenshot(`phone-${width}x${height}`);
  });
}

test('a tap on a word reopens it, and a tap on a candidate replaces it', async (t) => {
  const tab = await openTouchTab(t);
  await tab.type('a good idea ');
  await tab.paste('😀 ');
  await tab.page.touchscreen.tap(...(await tab.locateWord('good')));
  await tab.expectCursor('A [good]| idea 😀 ');
  await tab.tap('#candidates button', 'home');
  await tab.expectCursor('A home| idea 😀 ');
});

test('each touch may begin before the previous one ends', async (t) => {
  const tab = await openTouchTab(t);
  let previous;
  for (const key of '43556096753<3') {
    const touch = await startTouch(tab, getKeySelector(key));
    await tab.advanceClock(20);
    await previous?.end();
    previous = touch;
  }
  await previous.end();
  await tab.expectDraft('Hello world');
});

test('touches type in the order in which they began, and an overlapped one is not a long press', async (t) => {
  const tab = await openTouchTab(t);
  const first = await startTouch(tab, getKeySelector('9'));
  await (await startTouch(tab, getKeySelector('3'))).end();
  await tab.advanceClock(2000);
  await first.end();
  await tab.expectDraft('We');
});

test('a touch on a candidate may overlap one on a key', async (t) => {
  const tab = await openTouchTab(t);
  await tab.type('thank ');
  const first = await startTouch(tab, '#candidates button', 'you');
  const second = await startTouch(tab, getKeySelector('4'));
  await first.end();
  await second.end();
  await tab.expectDraft('Thank you I');
});

test('a double tap on a candidate picks one word, and a later tap another', async (t) => {
  const tab = await openTouchTab(t);
  await tab.type('thank ');
  const point = await tab.locate('#candidates button', 'you');
  await tab.page.touchscreen.tap(...point);
  await tab.advanceClock(150);
  await tab.page.touchscreen.tap(...point);
  await tab.type('so');
  await tab.expectDraft('Thank you so');
  await tab.type(' ');
  await tab.advanceClock(1000);
  await tab.page.touchscreen.tap(...point);
  await tab.expectDraft('Thank you so much ');
});

test('a double tap on a search result makes one call', async (t) => {
  const tab = await openTouchTab(t);
  await tab.click('#show-dialer');
  await tab.type('56');
  const point = await tab.locate('#matches button', 'Lola');
  await tab.page.touchscreen.tap(...point);
  await tab.expectText('#called', /Lola/);
  await tab.page.touchscreen.tap(...point);
  await tab.type('\n2');
  await tab.expectText('#digits', '2');
  const { contacts } = JSON.parse((await tab.readDatabase())['address-book']);
  assert.deepEqual(contacts.flatMap(({ line, callTimes }) => callTimes.map(() => line)), ['Lola Lorem, (646) 555-0108']);
});

test('a tap on Contacts leaves the editor open, with its buttons visible in landscape', async (t) => {
  const tab = await openTouchTab(t, 844, 340);
  await tab.click('#show-dialer');
  await tab.saveScreenshot('dialer-landscape');
  await tab.tap(getKeySelector('>'));
  await tab.locate('#contact-lines');
  await tab.saveScreenshot('contacts-landscape');
  assert(await tab.page.$eval('#editor', (dialog) => dialog.open && dialog.scrollHeight <= dialog.clientHeight));
});

test('the entry dialog fits the smallest landscape viewport', async (t) => {
  const tab = await openTouchTab(t, 568, 280);
  await tab.tap('#add-entry');
  await tab.locate('#entry-text');
  assert(await tab.page.$eval('#entry-dialog', (dialog) => dialog.scrollHeight <= dialog.clientHeight));
});

test("a keyword's emoji is visible without scrolling", async (t) => {
  const tab = await openTouchTab(t, 360, 640);
  await tab.type('pizza');
  await tab.expectDraft('Pizza');
  await tab.saveScreenshot('emoji');
  const { x, y, width, height } = await tab.page.$eval('.emoji', (button) => button.getBoundingClientRect().toJSON());
  await tab.page.touchscreen.tap(Math.round(x + width / 2), Math.round(y + height / 2));
  await tab.expectDraft('🍕 ');
});

test('holding Delete clears the dialed number', async (t) => {
  const tab = await openTouchTab(t);
  await tab.click('#show-dialer');
  await tab.pressKeys('555_<_04');
  await tab.expectText('#digits', '+4');
  await tab.saveScreenshot('dialer-portrait');
});
