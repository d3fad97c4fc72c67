// The D-pad, symbols, the cursor, the user's own words and the field types.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { getKeySelector, openTab } from './tab.js';

const getTitleSelector = (key) => `${getKeySelector(key)} b`;

test('Left and Right commit the marked candidates, and OK removes the space', async (t) => {
  const tab = await openTab(t);
  let expected = '';
  for (const [key, arrow] of [['[', '←'], [']', '→']]) {
    await tab.pressKeys('4663*^');
    const [word] = await tab.getTexts(`[data-side="${arrow}"]`);
    await tab.pressKeys(key);
    await tab.expectDraft((expected += `${word} `));
  }
  await tab.pressKeys('=_=');
  await tab.expectDraft(`${expected.trim()}\n`);
});

test('the soft key follows the state, and symbol pages are drawn on the digit keys', async (t) => {
  const tab = await openTab(t);
  await tab.expectText(getTitleSelector('>'), 'Symbols');
  await tab.pressKeys('44');
  await tab.expectTexts(`${getKeySelector('>')} *`, ['Lock letter', '', 'forget']);
  await tab.pressKeys('_*');
  await tab.expectText(getTitleSelector('>'), 'Close');
  await tab.expectText(getTitleSelector('5'), '$ € £');
  await tab.saveScreenshot('symbols');
  await tab.pressKeys('1');
  await tab.expectTexts('.digits b', [...'!?,.\'":;-*↵#']);
  await tab.pressKeys('0>52>0]');
  const [emoji] = await tab.getTexts(getTitleSelector('3'));
  assert.match(emoji, /\p{Extended_Pictographic}/u);
  await tab.pressKeys('3>0');
  await tab.expectText(getTitleSelector('1'), emoji);
  await tab.pressKeys('>');
  await tab.expectDraft(`Hi\n€${emoji}`);
  await tab.expectText(getKeySelector('2'), '2 abc');
});

test('a word is spelled with the keypad or the keyboard, and is then predicted', async (t) => {
  const tab = await openTab(t);
  await tab.pressKeys('440_#');
  await tab.expectText('#mode', 'spell');
  await tab.pressKeys('9999444222>2229990_#');
  await tab.type('qwopl ziccy qwopl');
  await tab.expectDraft('Hi ziccy qwopl ziccy qwopl');
});

test('a keyboard key that repeats is one long press', async (t) => {
  const tab = await openTab(t);
  for (let count = 0; count < 4; ++count) await tab.page.keyboard.down('5');
  await tab.page.keyboard.up('5');
  await tab.pressShortcut('Shift', 'Enter');
  await tab.type('hello you');
  await tab.pressShortcut('Control', 'Backspace');
  await tab.expectDraft('5\nHello ');
});

test('the arrow keys move by grapheme cluster and by word, and reopen the word', async (t) => {
  const tab = await openTab(t);
  const { keyboard } = tab.page;
  await tab.type('a good idea ');
  await tab.paste('🇩🇪');
  await keyboard.press('ArrowLeft');
  await tab.expectCursor('A good idea |🇩🇪');
  await keyboard.press('ArrowLeft');
  await tab.expectCursor('A good [idea]| 🇩🇪');
  await keyboard.press('ArrowLeft');
  await tab.expectCursor('A good ide|a 🇩🇪');
  await tab.pressShortcut('Control', 'ArrowLeft');
  await tab.expectCursor('A [good]| idea 🇩🇪');
  await tab.saveScreenshot('cursor');
  await keyboard.press('ArrowLeft');
  await keyboard.press('ArrowDown');
  await tab.expectText('#preedit', /^(home|gone)$/);
  await keyboard.press('ArrowUp');
  await tab.type('ness\n');
  await tab.expectTexts('.sent', ['A goodness idea 🇩🇪']);
});

test('a blocked word is reported, and returns by Undo, by spelling or as an entry', async (t) => {
  const tab = await openTab(t);
  const blockWord = async () => {
    await tab.pressKeys('_<43556');
    await tab.expectDraft('Hello');
    await tab.pressKeys('_>');
    await tab.expectText('#feedback-text', /^“Hello” is no longer offered.*Add a word/);
    assert(!(await tab.getTexts('#candidates button')).includes('Hello'));
  };
  await blockWord();
  await tab.saveScreenshot('blocked');
  await tab.click('#undo');
  await tab.expectDraft('Hello');
  await blockWord();
  await tab.reload();
  await tab.pressKeys('43556');
  await tab.expectDraft(/^(?!Hello)\w{5}$/);
  await tab.pressKeys('_<_#4433555>555666_>');
  await tab.expectText('#feedback-text', '“Hello” is offered again.');
  await tab.pressKeys('_#');
  await blockWord();
  await tab.click('#add-entry');
  await tab.type('hello\n');
  await tab.expectDraft('Hello');
});

test('an entry is offered under its shortcut, as text, after a reload', async (t) => {
  const tab = await openTab(t);
  await tab.click('#add-entry');
  await tab.type('<b>On my way</b>');
  await tab.page.keyboard.press('Tab');
  await tab.type('o m\n');
  await tab.expectText('#entry-error', /without spaces/);
  await tab.saveScreenshot('entry');
  await tab.erase(2);
  await tab.type('mw\n');
  await tab.expectText('#feedback-text', /^Added “<b>On my way<\/b>”. Type “omw”/);
  await tab.reload();
  await tab.type('omw');
  await tab.click('#candidates button', '<b>');
  await tab.expectDraft('<b>On my way</b> ');
});

test('each field type keeps its draft, and only names and messages are learned', async (t) => {
  const tab = await openTab(t);
  const cases = [['name', 'john smith', 'John Smith'], ['email', 'purple1[house', 'purple@house'], ['url', 'orange1house', 'orange.house'],
    ['search', 'yellow taxi', 'yellow taxi'], ['number', '*100#', '*100#'], ['text', 'hello ', 'Hello ']];
  for (const [field, keys, expected] of cases) {
    await tab.page.select('#field', field);
    await tab.type(keys);
    await tab.expectDraft(expected);
  }
  for (const [field, , expected] of cases) {
    await tab.page.select('#field', field);
    await tab.type('\n');
    await tab.expectText('.sent:last-child', expected.trim());
  }
  assert.match(await tab.readModel(), /smith/);
  assert.doesNotMatch(await tab.readModel(), /purple|house|orange|yellow|taxi|100/);
});

test('a password is masked, and is neither stored nor kept as a draft', async (t) => {
  const tab = await openTab(t);
  await tab.page.select('#field', 'password');
  await tab.type('ziccy22');
  await tab.expectDraft('•••••b');
  await tab.advanceClock(1000);
  await tab.expectDraft('••••••');
  assert.doesNotMatch(await tab.page.content(), /ziccy/);
  await tab.type('\nziccy');
  await tab.expectTexts('.sent', ['••••••']);
  await tab.page.select('#field', 'text');
  await tab.page.select('#field', 'password');
  await tab.expectDraft('');
  assert.doesNotMatch(await tab.readModel(), /ziccy/);
});
