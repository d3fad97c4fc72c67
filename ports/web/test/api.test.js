// Tests the JavaScript wrapper. tests/ports/replay.py covers typing behavior.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import manifest from '../package.json' with { type: 'json' };
import { heapBytes, native, readString } from '../src/engine.js';
import { english } from '../src/english.js';
import { applyResult, Contacts, Pack, Session, User } from '../src/index.js';

const packBytes = readFileSync(english);
const pack = await Pack.load(packBytes);
const loadTestPack = (language) => Pack.load(`${import.meta.dirname}/../../../build/site/packs/${language}.pack`);
const pressKeys = (session, keys) => Array.from(keys, (key) => session.press(key)).at(-1);
const getHighlights = ({ text, ranges }) => ranges.map((range) => text.slice(...range));

test('the engine and its wrapper are at most 200 KB gzipped', (t) => {
  const root = `${import.meta.dirname}/..`;
  const files = [`${root}/dist/ninekey.wasm`, ...globSync(`${root}/src/*.js`)];
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  t.diagnostic(`${size} bytes`);
  assert(size <= 200_000);
});

test('the package has the version of the engine', () => {
  assert.equal(manifest.version, readString(native.ninekey_version()));
});

test('a result has every field', () => {
  using session = new Session(new User(pack));
  const { candidateCount, ...result } = pressKeys(session, '43556');
  assert.deepEqual(result, {
    consumed: true, erase: 0, commit: '', preedit: 'Hello', timerMs: 0, mode: 'predict', selected: 0,
    wordChange: null, changedWord: '', inputMethod: null, hasAutomaticSpace: false, isInsideWord: false,
  });
  assert.equal(session.candidates().length, candidateCount);
  assert.deepEqual(session.candidates(1), [{ text: 'Hello', kind: 'match', keysConsumed: 5 }]);
  assert.equal(session.press('0').selected, null);
  const tapped = pressKeys(session, '###22');
  assert.deepEqual([tapped.mode, tapped.preedit, tapped.timerMs], ['multi-tap', 'b', 900]);
  assert.equal(session.timeOut().timerMs, 0);
});

test('a pack lists its keys with their positions', () => {
  assert.equal(pack.keys.map(({ label }) => label).join(''), '123456789');
  assert.deepEqual(pack.keys[5], { label: '6', letters: pack.letters[6], row: 2, column: 3 });
});

test('an export has the format of the command, and a malformed one changes nothing', () => {
  using user = new User(pack);
  const text = 'ninekey user data 2\nshortcut omw on my way\ntyped hi Zibby\nend\n';
  user.import(text);
  assert.throws(() => user.import('ninekey user data 2\nadded qwopl\nlikes a\nend'), { code: 'bad-user-data', message: /line is 3/ });
  assert.equal(user.export(), text);
});

test('findWords lists the matches in either order', () => {
  using user = new User(pack);
  const words = user.findWords('4663');
  assert.deepEqual(words.slice(0, 2), ['good', 'home']);
  assert.deepEqual(user.findWords('4663', 'alphabetical'), words.toSorted(new Intl.Collator('en').compare));
  assert.deepEqual(user.findWords(''), []);
});

test('a language switch discards the candidates of the preedit', async () => {
  using user = new User(pack);
  using session = new Session(user);
  pressKeys(session, '4663');
  user.setPacks(await loadTestPack('ru'));
  assert(session.candidates().every(({ kind }) => kind === 'prediction'));
  assert.equal(pressKeys(session, '32').preedit, 'Да');
});

test('the cursor steps by string indexes, and reports a position inside a word', () => {
  using session = new Session(new User(pack));
  const text = '👍🏽 café good';
  const steps = [[0, 'right'], [4, 'left'], [0, 'word-right'], [14, 'word-left'], [14, 'right']];
  assert.deepEqual(steps.map(([offset, step]) => session.findCursorOffset(text, offset, step)), [4, 0, 9, 9, 14]);
  session.reset(text);
  assert.equal(session.moveCursor(text, 14, 12).isInsideWord, true);
  assert.equal(session.moveCursor(text, 12, 14).isInsideWord, false);
});

test('the matching rule selects typos or positions', async () => {
  using contacts = await Contacts.create({ matching: 'position' });
  contacts.put(1, { names: ['Bo Eljohn'] });
  contacts.put(2, { names: ['Ada'], numbers: ['15646'] });
  assert.deepEqual(contacts.find('5646').map((match) => [match.id, ...getHighlights(match)]), [[2, '5646'], [1, 'john']]);
  contacts.put(3, { names: ['Netflix'], weight: 1 });
  contacts.put(4, { names: ['Netflix Kids'], weight: 2 });
  contacts.setMatching('typo');
  assert.deepEqual(contacts.find('63845').map(({ id, kind }) => [id, kind]), [[4, 'typo'], [3, 'typo']]);
});

test("unknown keys are not consumed", () => {
  using session = new Session(new User(pack));
  for (const key of ['x', '', '22', 'Enter', '\u0132']) assert.equal(session.press(key).consumed, false, key);
});

test('the side keys commit the candidates that findSideCandidate names', () => {
  using session = new Session(new User(pack));
  assert.equal(session.findSideCandidate('['), null);
  for (const [key, index] of [['[', 1], [']', 2]]) {
    pressKeys(session, '4663*^');
    assert.deepEqual([session.findSideCandidate(key), session.findSideCandidate('x')], [index, null]);
    const { text } = session.candidates()[index];
    assert.equal(session.press(key).commit, `${text} `);
  }
});

test('long presses spell, open the symbols, break the line and erase a word', () => {
  using session = new Session(new User(pack));
  assert.equal(session.hold('#').mode, 'spell');
  assert.equal(session.hold('*').mode, 'symbols');
  assert.equal(session.candidates()[0].kind, 'page');
  session.press('5');
  assert.deepEqual(session.candidates()[1], { text: '€', kind: 'symbol', keysConsumed: 0 });
  assert.equal(session.press('2').commit, '€');
  assert.equal(session.hold('=').commit, '\n');
  session.insert('two words');
  assert.equal(session.hold('<').erase, 5);
});

test('select and setMode change the state directly', () => {
  using session = new Session(new User(pack));
  pressKeys(session, '4663');
  assert.equal(session.select(2).preedit, session.candidates(1, 2)[0].text);
  assert.equal(session.setMode('digits').mode, 'digits');
  assert.deepEqual([session.setMode('compose').consumed, session.press('2').commit], [false, '2']);
  assert.throws(() => session.setMode('kana'), { name: 'RangeError', message: /mode kana is not one of predict/ });
  assert.throws(() => session.select(99), { code: 'bad-argument', message: /index is 99, candidate_count is 0/ });
});

test('a conversion has a reading, syllables and pages of candidates', async () => {
  using chinese = await loadTestPack('zh');
  assert.deepEqual([chinese.inputMethod, pack.inputMethod], ['pinyin', null]);
  using session = new Session(new User(chinese));
  const { mode, candidateCount } = pressKeys(session, '64426');
  const { text, syllables } = session.getReading();
  assert.deepEqual([mode, text], ['compose', "ni'hao"]);
  const candidates = session.candidates();
  assert.deepEqual(session.candidates(10, 20), candidates.slice(20, 30));
  assert.deepEqual([session.candidates(10, candidateCount - 1).length, session.candidates(10, candidateCount + 1)], [1, []]);

  const { commit } = session.pick(candidates.findIndex((candidate) => candidate.text === '你' && candidate.keysConsumed === 2));
  assert.deepEqual([commit, session.candidates(1)[0].keysConsumed], ['你', 3]);
  assert.equal(session.press('<').erase, 1);
  session.pickSyllable(syllables.indexOf('mi'));
  assert.match(session.getReading().text, /^mi'/);
  assert.throws(() => session.pickSyllable(99), { code: 'bad-argument', message: /index is 99, syllable_count is/ });
});

test('a keyword offers its emoji', () => {
  using session = new Session(new User(pack));
  pressKeys(session, '74992');
  assert.equal(session.candidates().find(({ text }) => text === '🍕')?.kind, 'emoji');
});

test('backspace erases a grapheme cluster', () => {
  using session = new Session(new User(pack));
  for (const cluster of ['🇩🇪', '👍🏽', '👩‍👩‍👧‍👦', '1️⃣', '❤️', 'ก็']) {
    session.insert(`🇫🇷${cluster}`);
    assert.equal(session.press('<').erase, [...cluster].length, cluster);
  }
});

test('the field type is an option, and can change', () => {
  const user = new User(pack);
  const emptyModel = user.save();
  using session = new Session(user, { field: 'email' });
  assert.equal(pressKeys(session, '43556=').commit, 'hello');
  assert.deepEqual(user.save(), emptyModel);
  assert.equal(session.setField('number').mode, 'digits');
  session.setField('name');
  assert.match(pressKeys(session, '564603').preedit, /^[DEF]/);
  assert.throws(() => session.setField('date'), { name: 'RangeError', message: /field date is not one of text/ });
  assert.throws(() => new Session(user, { field: 1 }), RangeError);
});

test('user data can be listed, unlearned and cleared', () => {
  const user = new User(pack);
  using session = new Session(user, { capitals: 'lower-case', textBytes: 256 });
  user.setContactNames(['Ann Zibby']);
  assert.equal(pressKeys(session, '94229').preedit, 'zibby');
  session.cancel();
  user.addShortcut('on my way', 'omw');
  session.insert('blemk qwopl vruxa ');
  session.erase(6);
  session.unlearn('blemk');
  assert.deepEqual(new Set(user.listWords()), new Set([
    { kind: 'added', text: 'on my way', shortcut: 'omw' }, { kind: 'learned', text: 'qwopl', shortcut: '' },
  ]));
  user.clear();
  assert.deepEqual(user.listWords(), []);
  assert.throws(() => session.extend('other text'), { code: 'bad-argument' });
  assert.throws(() => new Session(user, { textBytes: 9 }), { code: 'bad-argument', message: /text_bytes is 9/ });
});

test('moveCursor takes string offsets, and reopens the word there', () => {
  using session = new Session(new User(pack));
  const text = '😀 é good 😀 day';
  session.insert(text);
  const { erase, preedit } = session.moveCursor(text, text.length, text.indexOf(' 😀'));
  assert.deepEqual([erase, preedit], [4, 'good']);
  assert.throws(() => session.moveCursor(text, 0, 1), { name: 'RangeError', message: /newOffset 1 is inside a surrogate pair/ });
  assert.throws(() => session.moveCursor(text, text.length + 1, 0), { name: 'RangeError', message: /^oldOffset/ });
});

test('erasing counts code points', () => {
  assert.equal(applyResult('a😀😀', { erase: 1, commit: 'b' }), 'a😀b');
  assert.equal(applyResult('a', { erase: 0, commit: 'b' }), 'ab');
  assert.equal(applyResult('😀a😀é', { erase: 3, commit: '' }), '😀');
  assert.equal(applyResult('a😀', { erase: 9, commit: 'b' }), 'b');
});

test('text of any script and length round-trips', () => {
  using session = new Session(new User(pack));
  for (const suffix of ['', 'é', 'я\u07ff', '\u0800漢', '😀', '\ufeff']) {
    for (const text of [suffix, `a${suffix}b`, 'a'.repeat(31) + suffix, 'я'.repeat(99) + suffix]) {
      assert.equal(session.insert(text).commit, text);
    }
  }
});

test("errors have a code and the engine's message", async () => {
  const corruptBytes = Uint8Array.from(packBytes);
  corruptBytes[100_000] ^= 1;
  await assert.rejects(Pack.load(corruptBytes), { name: 'NinekeyError', code: 'damaged-pack' });
  await assert.rejects(Pack.load(packBytes.subarray(0, 9000)), { code: 'cut-pack' });
  await assert.rejects(Pack.load(new ArrayBuffer(0)), { code: 'not-a-pack' });
  await assert.rejects(Pack.load(new Response('', { status: 404 })), /status 404/);
  const user = new User(pack);
  assert.throws(() => user.add('two\nlines'), { code: 'word-refused', message: /control character/ });
  assert.throws(() => user.addShortcut('on my way', 'o m'), { code: 'word-refused', message: /contains whitespace/ });
  assert.throws(() => user.load(Uint8Array.of(1, 2, 3)), { code: 'bad-user-data' });
  assert.throws(() => new User([]), { code: 'bad-argument' });
  assert.throws(() => new User(pack, { history: 17 }), { code: 'bad-argument' });
  assert.throws(() => new Session(user).pick(99), { code: 'bad-argument' });
});

test('values of the wrong type never reach the engine', () => {
  const user = new User(pack);
  assert.throws(() => new Session(pack), /expected a User/);
  assert.throws(() => new User(pack, { words: 70_000 }), RangeError);
  assert.throws(() => new Session(user).press(2), TypeError);
  assert.throws(() => new Session(user).candidates(-1), RangeError);
  assert.throws(() => user.add('a\0b'), TypeError);
  user.free();
  user.free();
  assert.throws(() => user.save(), /freed/);
});

test('a session outlives its pack and its user', async () => {
  const ownedPack = await Pack.load(english);
  const user = new User(ownedPack);
  using session = new Session(user);
  ownedPack.free();
  user.free();
  // This would overwrite their memory, if it had been released.
  await assert.rejects(Pack.load(new Uint8Array(packBytes.length)));
  assert.equal(pressKeys(session, '43556').preedit, 'Hello');
});

test('free releases the memory', async () => {
  const createAndFree = async () => {
    using ownedPack = await Pack.load(packBytes);
    using user = new User(ownedPack);
    using session = new Session(user);
    session.insert('hello '.repeat(1000));
  };
  await createAndFree();
  const size = heapBytes.length;
  for (let count = 0; count < 20; ++count) await createAndFree();
  assert.equal(heapBytes.length, size);
});

test('contacts match in any script and form, with ranges for slice', async () => {
  using contacts = await Contacts.create();
  const names = ['😀 Émile Zola', 'E\u0301mile', 'ИВАН', 'Łukasz\u00a0Nowak'];
  names.forEach((name, id) => contacts.put(id, { names: [name] }));
  contacts.put(2 ** 32 - 1, { numbers: ['112', '٥٥٥-٠١٢٣'] });
  assert.deepEqual(contacts.find('9652').map(getHighlights), [['Zola']]);
  assert.deepEqual(contacts.find('3696').map(getHighlights), [['Ém', 'Zo']]);
  assert.deepEqual(contacts.find('364').flatMap(getHighlights).sort(), ['E\u0301mi', 'Émi']);
  assert.deepEqual(contacts.find('4225').map(getHighlights), [['ИВАН']]);
  assert.deepEqual(contacts.find('5852').map(getHighlights), [['Łuka']]);
  assert.deepEqual(contacts.find('669').map(getHighlights), [['Now']]);
  const [{ id, kind, field }] = contacts.find('55501');
  assert.deepEqual([id, kind, field], [2 ** 32 - 1, 'number-start', 1]);
});

test('favorites and calls rank contacts', async () => {
  using contacts = await Contacts.create();
  const findIds = (page) => contacts.find('56', page).map(({ id }) => id);
  assert.deepEqual(findIds(), []);
  for (const id of [1, 2, 3]) contacts.put(id, { names: ['John'], favourite: id === 3 });
  contacts.called(2);
  assert.deepEqual(findIds({ limit: Infinity }), [3, 2, 1]);
  assert.deepEqual(findIds({ offset: 1, limit: 1 }), [2]);
  contacts.remove(3);
  assert.deepEqual(findIds(), [2, 1]);
  contacts.put(4, { names: ['John'], callScore: contacts.getCallScore(2) });
  assert.deepEqual(findIds(), [2, 4, 1]);
  assert.throws(() => contacts.remove(3), { code: 'no-such-contact' });
  assert.throws(() => contacts.find('jo'), { code: 'bad-argument' });
});
