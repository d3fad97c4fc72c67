// Types the workloads of bench/interfaces.py through the package, or through the WebAssembly calls
// under it. usage: node bench-driver.js npm|wasm PACK_DIRECTORY
import { createInterface } from 'node:readline';

import { heapBytes, native, outputAddress, prepareOutput, readOutput, readString } from './src/engine.js';
import { getAddress } from './src/handle.js';
import { applyResult, Pack, Session, User } from './src/index.js';

const MAX_CANDIDATE_COUNT = 10;
const MAX_STRUCT_SIZE = 108;
const STEPS = ['left', 'right', 'word-left', 'word-right'];
/** The indexes of the members of ninekey_result. */
const RESULT = { consumed: 1, erase: 2, commit: 3, candidateCount: 7 };

/** `step` is an index of STEPS, or -1 unless the key can move the cursor. */
function forEachKey(keys, visit) {
  for (let index = 0; index < keys.length; ++index) {
    const isHeld = keys[index] === '_';
    const key = keys[isHeld ? ++index : index];
    visit(key, isHeld, key === '[' || key === ']' ? 2 * isHeld + (key === ']') : -1);
  }
}

function typeWithPackage(session, keys) {
  let [before, after] = ['', ''];
  forEachKey(keys, (key, isHeld, step) => {
    let result = isHeld ? session.hold(key) : session.press(key);
    if (!result.consumed && step >= 0) {
      before = applyResult(before, session.insert());
      const text = before + after;
      const offset = session.findCursorOffset(text, before.length, STEPS[step]);
      result = session.moveCursor(text, before.length, offset);
      [before, after] = [text.slice(0, offset), text.slice(offset)];
    }
    before = applyResult(before, result);
    session.candidates(MAX_CANDIDATE_COUNT);
  });
  before = applyResult(before, session.insert());
  session.reset();
  return before + after;
}

/** The text stays in the module's memory, from `start` to the NUL at `end`. */
function typeWithModule(handle, keys) {
  const [session, start] = [getAddress(handle), native.malloc(MAX_STRUCT_SIZE * (keys.length + 1))];
  let [cursor, end] = [start, start];
  heapBytes[end] = 0;
  const applyOutput = () => {
    let begin = cursor;
    for (let count = readOutput(RESULT.erase); count > 0; ) count -= (heapBytes[--begin] & 0xc0) !== 0x80;
    const commit = readOutput(RESULT.commit);
    let size = 0;
    while (heapBytes[commit + size] !== 0) ++size;
    if (begin === cursor && size === 0) return;
    heapBytes.copyWithin(begin + size, cursor, end + 1).copyWithin(begin, commit, commit + size);
    end += begin + size - cursor;
    cursor = begin + size;
  };
  const commitPreedit = () => applyOutput(native.ninekey_session_insert(session, end, prepareOutput(MAX_STRUCT_SIZE)));
  forEachKey(keys, (key, isHeld, step) => {
    (isHeld ? native.ninekey_session_hold : native.ninekey_session_press)(session, key.charCodeAt(0), prepareOutput(MAX_STRUCT_SIZE));
    if ((readOutput(RESULT.consumed) & 0xff) === 0 && step >= 0) {
      commitPreedit();
      const oldOffset = cursor - start;
      native.ninekey_session_find_cursor_offset(session, start, oldOffset, step, outputAddress);
      cursor = start + readOutput(0);
      native.ninekey_session_move_cursor(session, start, oldOffset, cursor - start, prepareOutput(MAX_STRUCT_SIZE));
    }
    applyOutput();
    const count = Math.min(readOutput(RESULT.candidateCount), MAX_CANDIDATE_COUNT);
    for (let index = 0; index < count; ++index) native.ninekey_session_candidate(session, index, prepareOutput(MAX_STRUCT_SIZE));
  });
  commitPreedit();
  native.ninekey_session_reset(session, end, prepareOutput(MAX_STRUCT_SIZE));
  const text = readString(start);
  native.free(start);
  return text;
}

const [variant, packDirectory] = process.argv.slice(2);
const typeMessage = variant === 'npm' ? typeWithPackage : typeWithModule;
for await (const line of createInterface({ input: process.stdin })) {
  const [languages, mode, ...messages] = line.split('\t');
  const packs = await Promise.all(languages.split(',').map((code) => Pack.load(`${packDirectory}/${code}.pack`)));
  using user = new User(packs);
  using session = new Session(user, { sentence: mode === 'sentence' });
  for (const pack of packs) pack.free();
  const start = process.threadCpuUsage();
  const text = messages.map((keys) => typeMessage(session, keys)).join('');
  const usage = process.threadCpuUsage(start);
  console.log(`${usage.user + usage.system}\t${text}`);
}
