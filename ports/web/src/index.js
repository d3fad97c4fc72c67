export { Contacts } from './contacts.js';
export { init, NinekeyError } from './engine.js';
export { Pack } from './pack.js';
export { applyResult, Session } from './session.js';
export { User } from './user.js';

/** @typedef {import('./contacts.js').Contact} Contact */
/** @typedef {import('./contacts.js').Match} Match */
/** @typedef {import('./contacts.js').Matching} Matching */
/** @typedef {import('./pack.js').InputMethod} InputMethod */
/** @typedef {import('./pack.js').Key} Key */
/** @typedef {import('./session.js').Candidate} Candidate */
/** @typedef {import('./session.js').Field} Field */
/** @typedef {import('./session.js').Mode} Mode */
/** @typedef {import('./session.js').Reading} Reading */
/** @typedef {import('./session.js').Result} Result */
/** @typedef {import('./session.js').SessionOptions} SessionOptions */
/** @typedef {import('./session.js').Step} Step */
/** @typedef {import('./source.js').Source} Source */
/** @typedef {import('./user.js').UserLimits} UserLimits */
/** @typedef {import('./user.js').Word} Word */
