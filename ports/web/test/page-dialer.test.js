// The dialer screen, and its contacts across tabs.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createSite, openTab } from './tab.js';

async function dial(tab, digits) {
  await tab.click('#show-dialer');
  await tab.type(digits);
}

async function call(tab, name) {
  await tab.click('#show-dialer');
  await tab.click('#matches button', name);
  await tab.expectText('#called', new RegExp(name));
}

test('it highlights matches', async (t) => {
  const tab = await openTab(t);
  await dial(tab, '56');
  await tab.expectTexts('li:nth-child(-n + 5) mark', ['Jo', 'Jo', 'Jo', 'Jo', 'Lo']);
  await tab.saveScreenshot('dialer');
  await tab.type('<<0190');
  await tab.expectTexts('li', ['Bob Sample (415) 555-0190 · work (202) 555-0122 · mobile']);
  await tab.expectTexts('mark', ['0190']);
});

test('calls survive a reload, and edits of the contacts', async (t) => {
  const tab = await openTab(t);
  await tab.saveContacts(() => 'Ann One, 555-0101\nAnn Two, 555-0102\nAnn Three, 555-0103');
  await call(tab, 'Ann Three');
  await tab.reload();
  await tab.saveContacts((text) => `Ann Zero, 555-0100\n${text.replace('Ann One, 555-0101', '').replace('Three', 'Third')}`);
  await dial(tab, '266');
  await tab.expectTexts('li span', ['Ann Third', 'Ann Two', 'Ann Zero']);
});

test('an older tab neither overwrites contacts nor credits a call to someone else', async (t) => {
  const site = await createSite(t);
  const first = await site.openTab();
  await first.saveContacts(() => 'Ann One, 555-0101\nAnn Two, 555-0102\nAnn Three, 555-0103');
  await first.editContacts((text) => `${text}Ann Four, 555-0104`);
  const second = await site.openTab();
  await call(second, 'Ann Three');
  await second.type('<');
  await call(second, 'Ann Three');
  await second.saveContacts((text) => `Ann Five, 555-0105\n${text.replace('Ann One, 555-0101', '')}`);
  await second.expectTexts('li span', ['Ann Three', 'Ann Five', 'Ann Two']);
  await first.click('#save-contacts');
  await first.expectTexts('li span', ['Ann Three', 'Ann Two', 'Ann Four', 'Ann Five']);
  await call(first, 'Ann Four');
  await second.reload();
  await dial(second, '266');
  await second.expectTexts('li span', ['Ann Three', 'Ann Four', 'Ann Two', 'Ann Five']);
});

test('an empty query lists favorites and calls first, and numbers by their calls', async (t) => {
  const tab = await openTab(t);
  await tab.saveContacts(() => 'Al, 555-0101\nDad, mobile=555-0100, work=555-0177\nCy, 555-0103');
  await tab.expectTexts('li span', ['Al', 'Dad', 'Cy']);
  await tab.click('li:nth-child(3) .star');
  await tab.click('li:nth-child(2) button:nth-child(2)');
  await tab.expectText('#called', /Dad/);
  await tab.reload();
  await dial(tab, '');
  await tab.expectTexts('li span', ['Cy', 'Dad', 'Al']);
  await tab.expectTexts('li:has([aria-pressed=true]) span', ['Cy']);
  await tab.saveScreenshot('favourites');
  await tab.type('323');
  await tab.expectTexts('li small', ['555-0177 · work', '555-0100 · mobile']);
});

test('CamelCase initials and native keys match', async (t) => {
  const tab = await openTab(t);
  await tab.saveContacts(() => 'CityTaxi, 555-0101\n김민수, 555-0102\nヤマダ, 555-0103');
  for (const [digits, expected] of Object.entries({ 28: 'CityTaxi', 428: '김민수', 874: 'ヤマダ' })) {
    await tab.type(digits);
    await tab.expectTexts('li:first-child span', [expected]);
    await tab.erase(digits.length);
  }
});

test('any number can be called', async (t) => {
  const tab = await openTab(t);
  await dial(tab, '\n');
  await tab.expectText('#called', 'Dial a name or a number first.');
  await tab.type('+4930-999\n');
  await tab.expectText('#called', 'Pretend call to +4930999.');
  await tab.type('*100#\n');
  await tab.expectText('#called', 'Pretend call to *100#.');
  await tab.type('555');
  await tab.click('#call-number');
  await tab.expectText('#called', 'Pretend call to 555.');
  await tab.paste('(312) 555–0145');
  await tab.expectTexts('li span', ['Jane Doe']);
});

test('pasted contacts persist unchanged, match, and are not parsed as HTML', async (t) => {
  const tab = await openTab(t);
  const lines = ['<b>Zed</b> <img src=x>, 555-0100', '', 'Hans Meier, 030/1234567', 'Al, 202–555–0107', 'Doe, John, 555-0101', 'Room 101, 555-0105'];
  await tab.editContacts(() => lines.join('\n'));
  await tab.saveScreenshot('contacts');
  await tab.click('#save-contacts');
  await tab.reload();
  await dial(tab, '');
  await tab.expectTexts('li span', ['<b>Zed</b> <img src=x>', 'Hans Meier', 'Al', 'Doe, John', 'Room 101']);
  for (const [digits, expected] of Object.entries({ '0301234567': '030/1234567', 2025550107: '202–555–0107', john: 'John', 933: 'Zed' })) {
    await tab.type(digits);
    await tab.expectText('li', new RegExp(expected));
    assert.equal((await tab.getTexts('li')).length, 1);
    assert.deepEqual(await tab.getTexts('#matches :is(b, img)'), []);
    await tab.erase(digits.length);
  }
});
