// Chinese, Japanese and Korean on the page.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { getKeySelector, openTab } from './tab.js';

async function switchLanguage(tab, language) {
  await tab.chooseLanguage(language);
  await tab.page.waitForSelector(`#draft[lang="${language}"]`);
}

test('a Chinese phrase is built from a syllable and the grid, and is offered after a reload', async (t) => {
  const tab = await openTab(t);
  await switchLanguage(tab, 'zh');
  await tab.expectText('#credits', /License/);
  await tab.type('nihao');
  await tab.expectTexts('#preedit, #reading', ['你好', "ni'hao"]);
  assert((await tab.getTexts('#candidates button')).length <= 30);
  await tab.saveScreenshot('chinese');

  await tab.click('#syllables button', 'mi');
  await tab.expectText('#reading', /^mi'/);
  await tab.click('#expand-candidates');
  await tab.click('#candidates button', '谧');
  await tab.expectText('#committed', '谧');
  await tab.advanceClock(1000); // Two taps in one position would be a double tap.
  await tab.click('#candidates button', '濠');
  await tab.expectCursor('谧濠|');
  await tab.type('\n');

  await tab.reload();
  await tab.type('mihao');
  await tab.click('#candidates button', '谧濠');
  await tab.expectCursor('谧濠|');
});

test('scrolling reaches the last candidate, and Japanese and Korean have their own keys', async (t) => {
  const tab = await openTab(t);
  await switchLanguage(tab, 'ja');
  await tab.expectTexts(`${getKeySelector('0')} b`, ['わ']);
  await tab.type('5566666000');
  await tab.expectTexts('#preedit, #reading', ['日本', 'にほん']);
  await tab.pressKeys('^'); // The selection wraps around.
  const [lastCandidate] = await tab.getTexts('#candidates [aria-current="true"]');
  await tab.pressKeys('<000');
  await tab.page.waitForFunction((text) => {
    const list = document.querySelector('#candidates');
    list.scrollLeft = list.scrollWidth;
    return list.lastChild.textContent === text;
  }, {}, lastCandidate);
  await tab.type('=');

  await switchLanguage(tab, 'ko');
  await tab.expectTexts(`${getKeySelector('#')} small`, ['space']);
  await tab.type('81255120*#');
  await tab.expectDraft('日本사랑. ');
});
