// The message screen with a keyboard and a mouse.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { isFirefox } from './browser.js';
import { createSite, getKeySelector, openTab, spellWord } from './tab.js';

test('the keyboard types by digits or by letters', async (t) => {
  const tab = await openTab(t);
  await tab.type('7330968086667769\nthanks for the lovely dinner\n');
  await tab.expectTexts('.sent', ['See you tomorrow', 'Thanks for the lovely dinner']);
  await tab.type('i am on my way 46633');
  await tab.erase(1);
  await tab.expectDraft('I am on my way home');
  await tab.expectText('[aria-live]', 'home');
  await tab.saveScreenshot('web');
});

test('keyboard punctuation types itself', async (t) => {
  const tab = await openTab(t);
  const messages = ['Hello, how are you? Great! Yes.', "I don't know; we'll see (maybe): a-ok @ 50%", "The dogs' food", "Say 'yes' now", "Hello'world"];
  for (const message of messages) await tab.type(`${message.toLowerCase().replace('50', '####50#')}\n`);
  await tab.expectTexts('.sent', messages);
});

test('the mouse presses, holds and picks', async (t) => {
  const tab = await openTab(t);
  for (const key of '4663*') await tab.click(getKeySelector(key));
  await tab.expectText('[aria-current=true]', 'Home');
  await tab.click('#candidates button', 'Gone');
  await tab.page.keyboard.press('Space');
  await tab.page.mouse.move(...(await tab.locate(getKeySelector('5'))));
  await tab.page.mouse.down();
  await tab.advanceClock(2000);
  await tab.page.mouse.up();
  await tab.expectDraft('Gone 5');
});

test('a mouse press that leaves its key types nothing', async (t) => {
  const tab = await openTab(t);
  await tab.page.mouse.move(...(await tab.locate(getKeySelector('5'))));
  await tab.page.mouse.down();
  await tab.page.mouse.move(...(await tab.locate(getKeySelector('2'))));
  await tab.page.mouse.up();
  await tab.type('44');
  await tab.expectDraft('Hi');
});

test('a picked word gets one space, which punctuation removes', async (t) => {
  const tab = await openTab(t);
  const cases = [['so', 'Thank you so'], ['0so', 'Thank you so'], ['!', 'Thank you!'], ['1', 'Thank you.'], ['<r', 'Thank your']];
  for (const [keys, expected] of cases) {
    await tab.type('thank ');
    await tab.advanceClock(1000);
    await tab.click('#candidates button', 'you');
    await tab.type(keys);
    await tab.expectDraft(expected);
    await tab.type('\n');
  }
});

test('a picked hyphen gets no space', async (t) => {
  const tab = await openTab(t);
  await tab.type('check1');
  await tab.click('#candidates button', 'Check-');
  await tab.expectDraft('Check-');
});

test('holding Delete erases words on the screen, and letters on the keyboard', async (t) => {
  const tab = await openTab(t);
  await tab.type('see you at home');
  await tab.page.mouse.move(...(await tab.locate(getKeySelector('<'))));
  await tab.page.mouse.down();
  await tab.advanceClock(500 + 350);
  await tab.page.mouse.up();
  await tab.advanceClock(2000);
  await tab.expectDraft('See you ');
  for (let count = 0; count < 5; ++count) await tab.page.keyboard.down('Delete');
  await tab.page.keyboard.up('Delete');
  await tab.expectDraft('See');
});

test('a focused button keeps Enter and Space', async (t) => {
  const tab = await openTab(t);
  await tab.page.focus(getKeySelector('4'));
  await tab.type('\n ');
  await tab.expectDraft('Hi');
});

test('a real timeout ends a multi-tap letter', async (t) => {
  const tab = await openTab(t, { hasRealClock: true });
  await tab.type('###');
  await tab.expectText('[aria-live]', 'multi-tap mode');
  await tab.type('2');
  await tab.expectDraft('A');
  await tab.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1000)));
  await tab.type('2');
  await tab.expectDraft('Aa');
});

test('key labels follow the mode', async (t) => {
  const tab = await openTab(t);
  await tab.type('###');
  await tab.expectTexts(`${getKeySelector('*')} *`, ['*', 'case', 'symbols']);
  await tab.type('#42');
  await tab.expectDraft('42');
  await tab.expectTexts('.digits small', [...Array(11).fill(''), 'mode']);
  await tab.type('#');
  await tab.expectText(getKeySelector('2'), '2 abc');
});

test("each language's hint types its greeting, with the picker still focused", async (t) => {
  const tab = await openTab(t);
  for (const [language, greeting] of Object.entries({ de: 'Hallo', es: 'Hola', fr: 'Bonjour', ru: 'Привет', en: 'Hello' })) {
    await tab.chooseLanguage(language);
    await tab.expectText('#hint-word', greeting.toLowerCase());
    await tab.page.focus('#language');
    await tab.type((await tab.getTexts('#hint-keys'))[0]);
    await tab.expectDraft(greeting);
    await tab.type('\n');
  }
});

test('after a language is chosen, letters, Space and Enter reach the keypad', async (t) => {
  const tab = await openTab(t);
  await tab.page.focus('#language');
  await tab.page.keyboard.press('ArrowDown');
  await tab.type('danke sehr\n');
  await tab.expectTexts('.sent', ['Danke sehr']);
  assert.equal(await tab.page.$eval('#language', (picker) => picker.value), 'de');
});

test('the language changes in mid-message, and persists', async (t) => {
  const tab = await openTab(t);
  await tab.type('43556');
  await tab.chooseLanguage('ru');
  await tab.expectText(getKeySelector('2'), '2 абвг');
  await tab.type('0564236');
  await tab.expectDraft('Hello привет');
  await tab.saveScreenshot('russian');
  await tab.reload();
  await tab.expectText(getKeySelector('2'), '2 абвг');
});

test('every control has an accessible name', { skip: isFirefox && 'the accessibility tree needs CDP' }, async (t) => {
  const tab = await openTab(t);
  await tab.type('4663');
  const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
  for (const screen of ['messages', 'dialer']) {
    await tab.click(`#show-${screen}`);
    const nodes = flatten(await tab.page.accessibility.snapshot({ interestingOnly: false }));
    const controls = nodes.filter(({ role }) => /^(button|textbox|combobox|list|log)$/.test(role));
    assert(controls.length > 20);
    assert.deepEqual(controls.filter(({ name }) => !name).map(({ role }) => role), []);
  }
});

test('the Content-Security-Policy blocks other origins', async (t) => {
  const [site, otherSite] = [await createSite(t), await createSite(t)];
  const { page } = await site.openTab();
  page.removeAllListeners('pageerror'); // Firefox reports the violation as one.
  const canFetch = (url) => page.evaluate((target) => fetch(target, { mode: 'no-cors' }).then(() => true, () => false), url);
  assert.deepEqual([await canFetch(site.url), await canFetch(otherSite.url)], [true, false]);
});

test('each keymap has its own keys, and shares the learned words', async (t) => {
  const tab = await openTab(t);
  await tab.type(`${spellWord('zibby')}\n`);
  for (const [keymap, keyCount, labels] of [['abc4', 4, 'tgaat'], ['qwerty14', 14, 'zubbt'], ['qwerty20', 20, 'zibbt']]) {
    await tab.page.select('#keymap', keymap);
    await tab.page.waitForFunction((count) => document.querySelectorAll('#keymap-keys button').length === count, {}, keyCount);
    for (const label of labels) await tab.click(`[data-label="${label}"]`);
    await tab.expectDraft('Zibby');
    await tab.type(' is here');
    await tab.saveScreenshot(keymap);
    await tab.type('\n');
  }
  await tab.pressKeys('>');
  await tab.locate('[data-key="5"]');
});
