// What is learned, across reloads and tabs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { isFirefox, waitUntil } from './browser.js';
import storedItems from './fixtures/indexed-db-1.json' with { type: 'json' };
import legacyItems from './fixtures/local-storage-0.1.0.json' with { type: 'json' };
import { createSite, openTab, spellWord } from './tab.js';

async function learnWord(tab, word) {
  await tab.type(`hi ${spellWord(word)}`);
  await tab.expectDraft(new RegExp(` ${word} $`, 'i'));
}

/** Types `words` predictively in a new tab. None is in the pack. */
async function expectLearned(site, words) {
  const tab = await site.openTab();
  await tab.type(`hi ${words.join(' ')}`);
  await tab.expectDraft(`Hi ${words.join(' ')}`);
}

function setLocalItems(items) {
  if (location.protocol !== 'http:' || sessionStorage.isSeeded) return;
  sessionStorage.isSeeded = true;
  Object.assign(localStorage, items);
}

const MISSING_FEATURES = {
  'every feature': () => {},
  'no Web Locks or Uint8Array.toBase64': () => {
    delete Navigator.prototype.locks;
    delete Uint8Array.prototype.toBase64;
    delete Uint8Array.fromBase64;
  },
};
for (const [name, setUp] of Object.entries(MISSING_FEATURES)) {
  test(`with ${name}, tabs share and keep their words`, async (t) => {
    const site = await createSite(t);
    const [first, second] = [await site.openTab({ setUp }), await site.openTab({ setUp })];
    await learnWord(first, 'ziccy');
    await learnWord(second, 'qwopl');
    await learnWord(first, 'vruxa');
    await second.type('vruxa');
    await second.expectDraft('Hi qwopl vruxa');
    await Promise.all([first.page.close(), second.page.close()]);
    await expectLearned(site, ['ziccy', 'qwopl', 'vruxa']);
  });
}

test('tabs that type at the same time lose nothing', async (t) => {
  const site = await createSite(t);
  const wordLists = [['ziccy', 'vruxa', 'blemk'], ['qwopl', 'jaxxo', 'frimz'], ['tuvvo', 'zworv', 'skewb']];
  const tabs = [await site.openTab(), await site.openTab(), await site.openTab()];
  await Promise.all(tabs.map((tab, index) => tab.page.keyboard.type(`hi ${wordLists[index].map(spellWord).join('')}`)));
  for (const [index, tab] of tabs.entries()) await tab.expectDraft(`Hi ${wordLists[index].join(' ')} `);
  await expectLearned(site, wordLists.flat());
});

/** Runs in the page: simulates a slow disk, where no write finishes before the page unloads. */
function stallWrites() {
  IDBTransaction.prototype.commit = function () {
    const store = this.objectStore('values');
    const keepAlive = () => (store.get('').onsuccess = keepAlive);
    keepAlive();
  };
}

for (const action of ['reload', 'close']) {
  test(`keys do not wait for a slow database, and a ${action} loses no word or call`, async (t) => {
    const site = await createSite(t);
    const tab = await site.openTab();
    await tab.page.evaluate(stallWrites);
    await learnWord(tab, 'ziccy');
    await tab.click('#show-dialer');
    await tab.type('5652\n');
    await tab.expectText('#called', /Lola/);
    await tab.page[action]();
    await expectLearned(site, ['ziccy']);
    const lastTab = await site.openTab();
    await lastTab.click('#show-dialer');
    await lastTab.type('5');
    await lastTab.expectText('li', /^Lola/);
    await waitUntil(() => lastTab.page.evaluate(() => Object.keys(localStorage).join() === 'ninekey.language'));
  });
}

test('Forget asks first, covers every language, and is not undone by another tab', async (t) => {
  const site = await createSite(t);
  const other = await site.openTab();
  await other.chooseLanguage('de');
  await other.type(`${spellWord('qwopl')}\n`);
  await other.expectTexts('.sent', ['Qwopl']);
  await other.chooseLanguage('en');
  await other.saveContacts(() => 'Secret Name, 555-0100');
  await other.click('#show-messages');
  await learnWord(other, 'ziccy');

  const tab = await site.openTab();
  await tab.click('#forget');
  await tab.saveScreenshot('forget');
  await tab.click('#forget-dialog button', 'Cancel');
  assert.match(await tab.readModel('de'), /qwopl/);
  await tab.forget();
  assert.deepEqual(Object.keys(await tab.readDatabase()), ['generation', 'revision']);
  await other.expectDraft('');
  await other.expectTexts('.sent', []);
  await other.expectText('li', /^Ada Example/);

  await other.type('hi ziccy');
  await other.expectDraft(/^Hi (?!ziccy)\w{5}$/);
  await other.chooseLanguage('de');
  await other.type(' hallo\n');
  await other.expectText('.sent', /hallo$/);
  assert.doesNotMatch((await other.readModel('en')) + (await other.readModel('de')), /ziccy|qwopl/);
  assert.match(await other.readModel('de'), /hallo/);
});

test('a tab that misses the notification still applies Forget before its next word', async (t) => {
  const site = await createSite(t);
  const setUp = () => Object.defineProperty(BroadcastChannel.prototype, 'onmessage', {
    set(listener) {
      if (this.name !== 'ninekey.clear') this.addEventListener('message', listener);
    },
  });
  const other = await site.openTab({ setUp });
  await learnWord(other, 'ziccy');
  await (await site.openTab()).forget();
  await other.page.keyboard.type('hello ');
  await other.expectDraft('Hello ');
  assert.doesNotMatch(await other.readModel(), /ziccy/);
});

test('Forget closes the contact editor of another tab', async (t) => {
  const site = await createSite(t);
  const other = await site.openTab();
  await other.editContacts(() => 'Secret Name, 555-0100');
  await (await site.openTab()).forget();
  await waitUntil(() => other.page.$eval('#contact-lines', (field) => !field.checkVisibility() && field.value === ''));
});

test('Forget survives an immediate reload on a slow database', async (t) => {
  const tab = await openTab(t);
  await learnWord(tab, 'ziccy');
  assert.match(await tab.readModel(), /ziccy/);
  await tab.page.evaluate(stallWrites);
  await tab.click('#forget');
  await tab.click('#confirm-forget');
  await tab.reload();
  assert.equal(await tab.readModel(), '');
});

test('an erase unlearns only the words of its own tab', async (t) => {
  const site = await createSite(t);
  const [first, second] = [await site.openTab(), await site.openTab()];
  await learnWord(first, 'ziccy');
  await first.type(spellWord('vruxa'));
  await learnWord(second, 'ziccy');
  await second.type(spellWord('qwopl'));
  await second.expectDraft('Hi ziccy qwopl ');
  await first.page.bringToFront();
  await first.erase(15);
  await first.expectDraft('');
  for (const word of [/ziccy/, /qwopl/]) assert.match(await first.readModel(), word);
  assert.doesNotMatch(await first.readModel(), /vruxa/);
});

/** Faster than the keyboard for thousands of keys. */
const dispatchKeys = (tab, keys) =>
  tab.page.evaluate((text) => {
    for (const key of text) for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, { key }));
  }, keys);

test('erased text is not kept, after a language change or a long message', async (t) => {
  const tab = await openTab(t);
  await tab.type(`hi ${spellWord('ziccy')}hello`);
  await tab.chooseLanguage('de');
  await tab.type(` ${spellWord('qwopl')}`);
  await tab.expectDraft('Hi ziccy hello qwopl ');
  await dispatchKeys(tab, '😀😀😀😀😀😀😀😀😀 '.repeat(115)); // Over the 4,096 bytes that a session keeps.
  await tab.expectDraft(/^Hi ziccy hello qwopl (😀{9} ){115}$/u);
  assert.match((await tab.readModel('en')) + (await tab.readModel('de')), /ziccy.*qwopl/s);
  await dispatchKeys(tab, '<'.repeat(1200));
  await tab.expectDraft('');
  assert.doesNotMatch((await tab.readModel('en')) + (await tab.readModel('de')), /ziccy|qwopl|hello/);
});

for (const action of ['reload', 'close']) {
  test(`a ${action} with the cursor in earlier text stores the final text`, async (t) => {
    const site = await createSite(t);
    const tab = await site.openTab();
    await tab.type(`hi ${['ziccy', 'qwopl', 'vruxa'].map(spellWord).join('')}`);
    await tab.pressKeys('_[_[_<_#');
    await tab.type('blemk');
    await tab.expectCursor('Hi ziccy blemk| vruxa ');
    await tab.page[action]();
    // Firefox shares a closed tab's last localStorage write with other processes asynchronously.
    if (isFirefox) await sleep(1000);
    await expectLearned(site, ['ziccy', 'blemk', 'vruxa']);
    assert.doesNotMatch(await (await site.openTab()).readModel(), /qwopl/);
  });
}

test('an edit of earlier text continues after another tab has typed', async (t) => {
  const site = await createSite(t);
  const tab = await site.openTab();
  await tab.type(`hi ${['ziccy', 'vruxa'].map(spellWord).join('')}`);
  await tab.pressKeys('_[_[');
  await learnWord(await site.openTab(), 'qwopl');
  await tab.page.bringToFront();
  await tab.pressKeys('_<_]_<');
  await tab.expectCursor('Hi  | ');
  assert.match(await tab.readModel(), /qwopl/);
  assert.doesNotMatch(await tab.readModel(), /ziccy|vruxa/);
});

test('Forget covers the text after the cursor, and the drafts of other fields', async (t) => {
  const tab = await openTab(t);
  await tab.page.select('#field', 'name');
  await learnWord(tab, 'qwopl');
  await tab.page.select('#field', 'text');
  await learnWord(tab, 'ziccy');
  await tab.pressKeys('_[_[');
  await tab.forget();
  await tab.page.select('#field', 'name');
  await tab.type('hello ');
  await tab.expectDraft('Hello ');
  assert.doesNotMatch(await tab.readModel(), /ziccy|qwopl/);
});

test('pasted text is not learned, even while it is erased', async (t) => {
  const tab = await openTab(t);
  await tab.type('hello ');
  await tab.paste('ziccy vruxa');
  await tab.type(' world ');
  await tab.expectDraft('Hello ziccy vruxa world ');
  assert.match(await tab.readModel(), /world/);
  await tab.erase(7);
  await tab.type('\n');
  await tab.expectTexts('.sent', ['Hello ziccy vruxa']);
  assert.doesNotMatch(await tab.readModel(), /ziccy|vrux|world/);

  await learnWord(tab, 'qwopl');
  await tab.paste(`${'😀'.repeat(24)} blemk `.repeat(42));
  await tab.expectDraft(/(😀{24} blemk ){42}$/u);
  await dispatchKeys(tab, '<'.repeat(1400));
  await tab.expectDraft('');
  assert.doesNotMatch(await tab.readModel(), /blem|qwopl/);
});

test('the localStorage of version 0.1.0 migrates without loss', async (t) => {
  const tab = await openTab(t, { setUp: setLocalItems, argument: legacyItems });
  await waitUntil(() => tab.page.evaluate(() => Object.keys(localStorage).join() === 'ninekey.language'));
  await tab.reload();
  const values = await tab.readDatabase();
  for (const key of ['learned.en', 'learned.ru']) assert.equal(values[key], legacyItems[`ninekey.${key}`]);
  await tab.type('564236022222');
  await tab.expectDraft('Привет абвгб');
  await tab.type('\n');
  await tab.chooseLanguage('en');
  await tab.type('hi ziccy');
  await tab.expectDraft('Hi ziccy');

  await tab.click('#show-dialer');
  await tab.expectTexts('li span', ['Ann Three', 'Doe, Ann', 'Ann One', 'Hans Meier']);
  await tab.saveContacts((text) => `Ann Zero, 555-0100\n${text}`);
  await tab.type('266');
  await tab.expectTexts('li span', ['Ann Three', 'Doe, Ann', 'Ann One', 'Ann Zero']);
});

test('a version 1 database loads, with the recovery record of an uncommitted star', async (t) => {
  const setUp = ({ values, localItems }) => {
    if (location.protocol !== 'http:') return;
    Object.assign(localStorage, localItems);
    indexedDB.open('ninekey', 1).onupgradeneeded = ({ target }) => {
      const table = target.result.createObjectStore('values');
      for (const [key, value] of Object.entries(values)) table.put(value, key);
      target.transaction.oncomplete = () => target.result.close();
    };
  };
  const tab = await openTab(t, { setUp, argument: storedItems });
  await tab.type('hi ziccy');
  await tab.expectDraft('Hi ziccy');
  await tab.click('#show-dialer');
  await tab.expectTexts('li span', ['Cy', 'Dad', 'Al']);
  await tab.type('323');
  await tab.expectTexts('li small', ['555-0177 · work', '555-0100 · mobile']);
});

test('corrupt words are reported, and kept until Forget', async (t) => {
  const tab = await openTab(t, { setUp: setLocalItems, argument: { 'ninekey.learned.en': 'AAAA' } });
  await tab.expectText('#notice', /could not be read/);
  await learnWord(tab, 'ziccy');
  assert.equal((await tab.readDatabase())['learned.en'], 'AAAA');
  await tab.forget();
  await learnWord(tab, 'ziccy');
  assert.match(await tab.readModel(), /ziccy/);
});

test('a failed write is reported, and included in the next one', async (t) => {
  const tab = await openTab(t);
  await tab.page.evaluate(() => void (IDBTransaction.prototype.commit = IDBTransaction.prototype.abort));
  await learnWord(tab, 'ziccy');
  await tab.expectText('#notice', /not saving/);
  await tab.page.evaluate(() => void (IDBTransaction.prototype.commit = () => {}));
  await tab.saveContacts(() => 'Ann, 555-0100');
  assert.match(await tab.readModel(), /ziccy/);
});

test('with storage disabled, it shows a notice, and learns and forgets in memory', async (t) => {
  const setUp = () => {
    const deny = () => {
      throw new DOMException('storage is disabled', 'SecurityError');
    };
    for (const name of ['localStorage', 'indexedDB']) Object.defineProperty(window, name, { get: deny });
    LockManager.prototype.request = async () => deny();
  };
  const tab = await openTab(t, { setUp });
  await tab.expectText('#notice', /not saving/);
  await learnWord(tab, 'ziccy');
  await tab.type('ziccy');
  await tab.expectDraft('Hi ziccy ziccy');
  await tab.forget();
  await tab.type('hi ziccy');
  await tab.expectDraft(/^Hi (?!ziccy)\w{5}$/);
});
