// The firmware's protocol over the npm package, for replay.py. usage: node console.mjs PACK...
// It has the extensions of console.c, and buffers all replies until the end of its input.
import { text as readAll } from 'node:stream/consumers';

import { Pack, Session, User } from '../../ports/web/src/index.js';

const KINDS = ['match', 'completion', 'correction', 'prediction', 'guess', 'emoji', 'symbol', 'page'];
const FIELDS = ['text', 'name', 'email', 'url', 'search', 'password', 'number'];
const MODES = ['predict', 'shift', 'capitals', 'multi-tap', 'digits', 'spell', 'symbols', 'compose'];
const INPUT_METHODS = [null, 'pinyin', 'kana', 'hangul'];
const WORD_CHANGES = [null, 'forgotten', 'blocked', 'unblocked'];
const MAX_CANDIDATE_COUNT = 10;

const loadPacks = (paths) => Promise.all(paths.map((path) => Pack.load(path)));
const packs = await loadPacks(process.argv.slice(2));
let limits, user, session, result;

function startSession(flags, saved) {
  user?.free();
  session?.free();
  user = new User(packs, limits);
  if (saved) user.load(saved);
  session = new Session(user, { sentence: flags.includes('s'), private: flags.includes('p'), classic: flags.includes('c') });
}

const userCommands = {
  n(flags) {
    limits = flags.includes('l') ? { words: 40, history: 128 } : {};
    startSession(flags);
  },
  s: () => startSession('', user.save()),
  x() {
    const text = user.export();
    user.clear();
    user.import(text);
  },
  g: async (paths) => user.setPacks(await loadPacks(paths.split('\t'))),
  a: (word) => user.add(word),
  f: (word) => user.forget(word),
  b: (word) => user.block(word),
  u: (word) => user.unblock(word),
};

const sessionEvents = {
  k: (key) => session.press(key),
  h: (key) => session.hold(key),
  p: (index) => session.pick(Number(index)),
  e: (index) => session.select(Number(index)),
  w: (index) => session.pickWithSpace(Number(index)),
  m: (index) => session.setMode(MODES[index]),
  t: () => session.timeOut(),
  v: (text) => session.paste(text),
  l: (index) => session.pickSyllable(Number(index)),
  i: (text) => session.insert(text),
  y: (index) => session.setField(FIELDS[index]),
  c: () => session.cancel(),
  r: (text) => session.reset(text),
};

const queries = {
  d: (keys) => [...user.findWords(keys), ''],
  z: () => [
    MODES.indexOf(result.mode), result.selected ?? -1, result.candidateCount, result.timerMs,
    INPUT_METHODS.indexOf(result.inputMethod), Number(result.hasAutomaticSpace), Number(result.isInsideWord),
    WORD_CHANGES.indexOf(result.wordChange), result.changedWord,
  ],
};

async function executeCommand(command, text) {
  if (command in queries) return queries[command](text).join('\t');
  if (command in userCommands) {
    await userCommands[command](text);
    return 'ok';
  }
  result = sessionEvents[command](text);
  const { erase, commit, preedit, mode } = result;
  const candidates = session.candidates(MAX_CANDIDATE_COUNT)
    .map((candidate) => KINDS.indexOf(candidate.kind) + candidate.text);
  const reply = [erase, commit, preedit, ...candidates].join('\t').replaceAll('\n', '\v'); // A reply is one line.
  if (mode !== 'compose') return reply;
  const reading = session.getReading();
  return `${reply}\f${[reading.text, reading.selectedSyllable, ...reading.syllables].join('\t')}`;
}

let replies = '';
for (const line of (await readAll(process.stdin)).split('\n')) {
  if (line === 'q' || line === '') break;
  replies += `${await executeCommand(line[0], line.slice(1))}\n`;
}
process.stdout.write(replies);
