// Compares the package's calls with the underlying WebAssembly calls, and a keystroke with the
// native library. usage: node bench.js [NATIVE_CONSOLE [TEXT_FILE]]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { copyToHeap, heapInts, native, outputAddress, prepareOutput, readOutput } from './src/engine.js';
import { english } from './src/english.js';
import { getAddress } from './src/handle.js';
import { Contacts, Pack, Session, User } from './src/index.js';

const ROUND_COUNT = 5;
const CANDIDATE_COUNT = 10;
const MATCH_COUNT = 20;
const MAX_STRUCT_SIZE = 108;
const root = `${import.meta.dirname}/../..`;
// By default, a text that was not used for training or tuning.
const [nativeConsole = `${root}/build/bin/console`, textFile = '/usr/share/common-licenses/GPL-3'] =
  process.argv.slice(2);

const pack = await Pack.load(english);
const letters = Object.entries(pack.letters);
const encodeWord = (word) =>
  Array.from(word, (letter) => letters.find(([, keyLetters]) => keyLetters.includes(letter))[0]).join('');
const words = readFileSync(textFile, 'utf8').toLowerCase().match(/[a-z]+/g);
const keys = words.map((word) => `${encodeWord(word)}0`).join('');

const printResult = (name, value, unit) => console.log(`web.${name}\t${value.toFixed(2)}\t${unit}`);

/** Returns CPU time, which excludes time used by other processes. */
function getCpuMicroseconds() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

function measureMicroseconds(work) {
  const start = getCpuMicroseconds();
  work();
  return getCpuMicroseconds() - start;
}

/** `runRound` receives one of `implementations`, and returns the microseconds that it took. */
async function compareImplementations(name, count, unit, runRound, implementations) {
  const best = { api: Infinity, wasm: Infinity };
  for (let iteration = 0; iteration < ROUND_COUNT; ++iteration) {
    for (const variant in best) best[variant] = Math.min(best[variant], await runRound(implementations[variant]));
  }
  for (const variant in best) printResult(`${name}.${variant}`, best[variant] / count, `us/${unit}`);
  printResult(`${name}.ratio`, best.api / best.wasm, 'x');
}

// The WebAssembly calls get arguments that are already in the module's memory.
const copyString = (text) => copyToHeap(new TextEncoder().encode(`${text}\0`));
const copyInts = (...values) => copyToHeap(new Uint8Array(Uint32Array.from(values).buffer));

const repeatToLength = (length, text) => text.repeat(Math.ceil(length / text.length)).slice(0, length);

/** Returns a round that repeats its work, because a single call is below the clock's resolution. */
const createRepeatedRound = (repeatCount, ...values) => (work) =>
  measureMicroseconds(() => {
    for (let iteration = 0; iteration < repeatCount; ++iteration) work(...values);
  });

function withNewSession(work) {
  using user = new User(pack);
  using session = new Session(user);
  return work(session, getAddress(session));
}

/** `event` is 'insert' or 'reset'. */
function compareText(event, length) {
  const text = repeatToLength(length, `${words.join(' ')} `);
  const call = native[`ninekey_session_${event}`];
  const heapArgument = copyString(text);
  const repeatCount = Math.min(1000, 1e6 / length);
  const runRound = (send) => withNewSession((...session) => createRepeatedRound(repeatCount, ...session)(send));
  return compareImplementations(`${event}.${length}`, repeatCount, 'call', runRound, {
    api: (session) => session[event](text),
    wasm: (_, session) => call(session, heapArgument, prepareOutput(MAX_STRUCT_SIZE)),
  });
}

async function compareUser(size) {
  const toLetter = (digit) => String.fromCharCode(97 + parseInt(digit, 26));
  const added = Array.from({ length: size }, (_, index) => `zq${index.toString(26).replace(/./g, toLetter)}`);
  const heapArgument = added.map(copyString);
  const populate = (user) => added.forEach((word) => user.add(word));
  const withNewUser = (add) => {
    using user = new User(pack);
    return measureMicroseconds(() => add(user, getAddress(user)));
  };
  await compareImplementations(`user.${size}.add`, size, 'word', withNewUser, {
    api: populate,
    wasm: (_, user) => heapArgument.forEach((word) => native.ninekey_user_add(user, word)),
  });

  using user = new User(pack);
  populate(user);
  const [address, saved, repeatCount] = [getAddress(user), user.save(), 20];
  const buffer = copyToHeap(saved);
  await compareImplementations(`user.${size}.save`, repeatCount, 'call', createRepeatedRound(repeatCount), {
    api: () => user.save(),
    wasm: () => native.ninekey_user_save(address, buffer, saved.length, outputAddress),
  });
  await compareImplementations(`user.${size}.load`, repeatCount, 'call', createRepeatedRound(repeatCount), {
    api: () => user.load(saved),
    wasm: () => native.ninekey_user_load(address, buffer, saved.length),
  });
}

/** The raw call takes ownership of bytes in the module's memory, so its time includes the copy. */
function comparePack() {
  const [data, repeatCount] = [readFileSync(english), 20];
  const runRound = async (load) => {
    const start = getCpuMicroseconds();
    for (let iteration = 0; iteration < repeatCount; ++iteration) await load();
    return getCpuMicroseconds() - start;
  };
  return compareImplementations('pack', repeatCount, 'call', runRound, {
    api: async () => (await Pack.load(data)).free(),
    wasm() {
      native.ninekey_pack_adopt(copyToHeap(data), data.length, outputAddress);
      native.ninekey_pack_free(readOutput(0));
    },
  });
}

function compareCandidates() {
  const [listCount, repeatCount] = [1000, 200];
  const runRound = (list) =>
    withNewSession((session, address) => {
      let sum = 0;
      for (const key of keys.slice(0, listCount)) {
        const count = Math.min(session.press(key).candidateCount, CANDIDATE_COUNT);
        sum += createRepeatedRound(repeatCount, session, address, count)(list);
      }
      return sum;
    });
  return compareImplementations('candidates', listCount * repeatCount, 'list', runRound, {
    api: (session) => session.candidates(CANDIDATE_COUNT),
    wasm(_, session, count) {
      for (let index = 0; index < count; ++index) {
        native.ninekey_session_candidate(session, index, prepareOutput(MAX_STRUCT_SIZE));
      }
    },
  });
}

async function compareContacts(size) {
  const vocabulary = [...new Set(words)].filter((word) => word.length > 3);
  let seed = 1;
  const drawBelow = (limit) => (seed = (seed * 48_271) % (2 ** 31 - 1)) % limit;
  const drawWord = () => vocabulary[drawBelow(vocabulary.length)];
  const people = Array.from({ length: size }, () => ({
    names: [`${drawWord()} ${drawWord()}`],
    numbers: [`${200 + drawBelow(800)} 555 ${1000 + drawBelow(9000)}`],
  }));
  const structs = people.map(({ names, numbers }) =>
    copyInts(MAX_STRUCT_SIZE, copyInts(copyString(names[0])), 1, copyInts(copyString(numbers[0])), 1, 0, 0),
  );
  const populate = (contacts) => people.forEach((person, id) => contacts.put(id, person));
  // A small index is filled repeatedly, because of the clock's resolution.
  const indexCount = Math.ceil(20_000 / size);
  const withNewIndexes = async (put) => {
    let sum = 0;
    for (let iteration = 0; iteration < indexCount; ++iteration) {
      using contacts = await Contacts.create();
      sum += measureMicroseconds(() => put(contacts, getAddress(contacts)));
    }
    return sum;
  };
  await compareImplementations(`contacts.${size}.put`, indexCount * size, 'contact', withNewIndexes, {
    api: populate,
    wasm: (_, contacts) => structs.forEach((struct, id) => native.ninekey_contacts_put(contacts, id, struct)),
  });

  using contacts = await Contacts.create();
  populate(contacts);
  const queries = Array.from({ length: 3000 }, () => {
    const { names, numbers } = people[drawBelow(size)];
    const fullQuery = drawBelow(4) === 0 ? numbers[0] : encodeWord(names[0].replace(' ', ''));
    return fullQuery.replaceAll(' ', '').slice(0, 1 + drawBelow(7));
  });
  const [address, heapArgument, ids] = [getAddress(contacts), queries.map(copyString), native.malloc(4 * MATCH_COUNT)];
  await compareImplementations(`contacts.${size}.find`, queries.length, 'search', measureMicroseconds, {
    api: () => queries.forEach((digits) => contacts.find(digits, { limit: MATCH_COUNT })),
    wasm: () =>
      heapArgument.forEach((digits) => {
        native.ninekey_contacts_find(address, digits, 0, ids, MATCH_COUNT, outputAddress);
        for (let index = 0, count = readOutput(0); index < count; ++index) {
          native.ninekey_contacts_highlight(address, heapInts[ids / 4 + index], digits, prepareOutput(MAX_STRUCT_SIZE));
        }
      }),
  });
}

function runConsole([program, ...options], lines) {
  const input = ['n', ...lines, 'q\n'].join('\n');
  const start = performance.now();
  const replies = execFileSync(program, [...options, fileURLToPath(english)], { input, maxBuffer: Infinity });
  return { ms: performance.now() - start, replies };
}

/** Measures the wall time of a key with ten candidates, through the consoles of tests/ports. */
function compareWithNative() {
  const consoles = { native: [nativeConsole], wasm: [process.execPath, `${root}/tests/ports/console.mjs`] };
  const lines = Array.from(keys, (key) => `k${key}`);
  // The two alternate, so that system load affects both.
  const runs = { native: [], wasm: [] };
  for (let round = 0; round < ROUND_COUNT; ++round) {
    for (const [name, command] of Object.entries(consoles)) {
      runs[name].push({ idle: runConsole(command, []), typing: runConsole(command, lines) });
    }
  }
  assert(runs.native[0].typing.replies.equals(runs.wasm[0].typing.replies), 'the replies differ');

  const getMinMs = (name, kind) => Math.min(...runs[name].map((run) => run[kind].ms));
  const getKeyMicroseconds = (name) => (1000 * (getMinMs(name, 'typing') - getMinMs(name, 'idle'))) / keys.length;
  for (const name in consoles) {
    printResult(`console.${name}.key`, getKeyMicroseconds(name), 'us/key');
    printResult(`console.${name}.start`, getMinMs(name, 'idle'), 'ms');
  }
  printResult('console.ratio', getKeyMicroseconds('wasm') / getKeyMicroseconds('native'), 'x');
}

await comparePack();
await compareCandidates();
for (const event of ['insert', 'reset']) {
  for (const length of [100, 1000, 10_000]) await compareText(event, length);
}
for (const size of [500, 5000, 50_000]) await compareUser(size);
for (const size of [1000, 10_000, 100_000]) await compareContacts(size);
compareWithNative();
