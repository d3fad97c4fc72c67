// The page's composer, without a browser.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { Composer } from '../page/composer.js';
import { Pack, User } from '../src/index.js';

const PACK_DIRECTORY = join(import.meta.dirname, '../../../build/site/packs');
/** In a saved user model; docs/user-data-format.md specifies the format. */
const WORD_COUNT_OFFSET = 8;
const loadPacks = (...languages) => Promise.all(languages.map((language) => Pack.load(join(PACK_DIRECTORY, `${language}.pack`))));
const packs = await loadPacks('en', 'fr', 'ru');
const asianPacks = await loadPacks('zh', 'ja', 'ko', 'hi', 'th');

function createLearner(pack) {
  const user = new User(pack);
  const learner = { pack, user, storedBytes: user.save(), save: () => (learner.storedBytes = user.save()) };
  return learner;
}

function createChooser(seed) {
  let state = seed;
  return (items) => items[(state = (state * 48271) % 0x7fffffff) % items.length];
}

const readModel = ({ storedBytes }) => Buffer.from(storedBytes).toString().toLowerCase();
const typeText = (composer, text) => [...text].forEach((character) => composer.type(character));

function spellText(composer, text) {
  composer.hold('#');
  typeText(composer, text);
}

function checkRandomDrafts(learners, seedCount) {
  const composer = new Composer(learners[0]);
  for (let seed = 1; seed <= seedCount; ++seed) {
    const choose = createChooser(seed);
    composer.discardDrafts();
    const assertTextKept = (event) => {
      const { text, state } = composer;
      event();
      // Committing converts the rest of a partly selected reading.
      if (!(state.reading.text && state.selected)) assert.equal(composer.text, text, `seed ${seed}`);
    };
    const events = [
      ...Array(14).fill(() => composer.press(choose('2345678923456789001*#<<>^=[]'))),
      () => composer.type(choose([..."''?, -aя😀"])),
      () => composer.hold(choose('159*#<=[[]')),
      () => composer.paste(choose(['pasted', ' two words ', 'word '.repeat(30)])),
      () => composer.pick(choose(composer.getCandidates(5))?.text),
      () => composer.pickSyllable(choose(composer.state.reading.syllables)),
      () => assertTextKept(() => composer.setLearner(choose(learners))),
      () => assertTextKept(() => composer.selectWord(choose([...Array(composer.text.length + 1).keys()]))),
      () => assertTextKept(() => [composer.suspend(), composer.resume()]),
    ];
    for (let index = 0; index < 100; ++index) choose(events)();
    composer.selectWord(composer.text.length);
    for (let remaining = 4 * composer.text.length + 40; composer.text !== ''; --remaining) {
      assert(remaining > 0, `seed ${seed}: backspace does not empty the draft`);
      composer.press('<');
    }
    for (const { pack, storedBytes } of learners) {
      const bytes = Buffer.from(storedBytes);
      assert.equal(bytes.readUInt16LE(WORD_COUNT_OFFSET), 0, `seed ${seed}, ${pack.language}: ${JSON.stringify(bytes.toString())}`);
    }
  }
}

test('erasing a whole draft leaves no word stored, however it was typed', () => {
  checkRandomDrafts(packs.map(createLearner), 100);
  checkRandomDrafts([...asianPacks, packs[0]].map(createLearner), 30);
});

test('each language starts in its own mode, and a space is not a kana', () => {
  const [english, chinese, japanese] = [packs[0], ...asianPacks].map(createLearner);
  const composer = new Composer(english);
  typeText(composer, 'hello');
  composer.setLearner(chinese);
  composer.press('<'); // This activates the English session.
  typeText(composer, 'nihao ');
  assert.match(composer.text, /^[A-Z][a-z]+你好$/);
  composer.setLearner(japanese);
  composer.press('1');
  typeText(composer, '= a');
  assert.match(composer.text, /你好.= a$/);
  composer.setLearner(english);
  assert.equal(composer.state.mode, 'predict');
});

test('Hindi and Thai words are typed by their letters, and Thai without spaces', () => {
  const [hindi, thai] = asianPacks.slice(3).map(createLearner);
  const composer = new Composer(hindi);
  typeText(composer, 'नमस्ते भारत');
  assert.equal(composer.finishMessage(), 'नमस्ते भारत');
  composer.setLearner(thai);
  typeText(composer, 'สวัสดี');
  composer.pick('สวัสดี');
  typeText(composer, 'ครับ');
  assert.equal(composer.finishMessage(), 'สวัสดีครับ');
});

test('every stored model has the text after the cursor, and no erased word', () => {
  const learner = createLearner(packs[0]);
  const composer = new Composer(learner);
  for (const word of ['ziccy ', 'qwopl ', 'vruxa ']) spellText(composer, word);
  const { save } = learner;
  learner.save = () => {
    save();
    assert.match(readModel(learner), /vruxa/);
  };
  composer.selectWord(8);
  composer.hold('<');
  assert.doesNotMatch(readModel(learner), /qwopl/);
  spellText(composer, 'blemk');
  composer.suspend();
  assert.equal(composer.text, 'ziccy blemk vruxa ');
  for (const word of [/ziccy/, /blemk/]) assert.match(readModel(learner), word);
});

test('a word in another language can be inserted into earlier text', () => {
  const [english, , russian] = packs.map(createLearner);
  const composer = new Composer(english);
  typeText(composer, 'very good friend');
  composer.selectWord(0);
  composer.setLearner(russian);
  typeText(composer, ' привет');
  composer.hold(']');
  composer.press('*');
  assert.match(composer.finishMessage(), /^Very привет (home|gone) friend$/);
  assert.match(readModel(russian), /привет/);
  assert.match(readModel(english), /friend/);
  assert.doesNotMatch(readModel(english), /good|привет/);
});

test('a word at the start of a long draft is unlearned when it is erased', () => {
  const learner = createLearner(packs[0]);
  const composer = new Composer(learner);
  spellText(composer, 'ziccy ');
  typeText(composer, '😀😀😀😀😀😀😀😀😀 '.repeat(115));
  spellText(composer, 'vruxa ');
  assert.match(readModel(learner), /ziccy/);
  composer.selectWord(0);
  composer.hold('<');
  assert.doesNotMatch(readModel(learner), /ziccy/);
  assert.match(readModel(learner), /vruxa/);
});
