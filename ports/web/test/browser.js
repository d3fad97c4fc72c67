// Starts Chromium, or Firefox if $NINEKEY_BROWSER is "firefox". Neither can resolve a host name.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import puppeteer from 'puppeteer-core';

export const TIMEOUT_MS = 120_000;
const POLL_INTERVAL_MS = 20;

export const isFirefox = process.env.NINEKEY_BROWSER === 'firefox';

function findExecutable(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((directory) => names.map((name) => join(directory, name)));
  return paths.find((path) => existsSync(path));
}

/** The executable is $CHROMIUM or $FIREFOX, or is found on the PATH. */
export function launchBrowser() {
  if (isFirefox) {
    return puppeteer.launch({
      browser: 'firefox',
      executablePath: process.env.FIREFOX ?? findExecutable('firefox-esr', 'firefox'),
      timeout: TIMEOUT_MS,
      extraPrefsFirefox: {
        'network.dns.disabled': true,
        'network.trr.mode': 5,
        'network.proxy.type': 0,
        'network.captive-portal-service.enabled': false,
        'network.connectivity-service.enabled': false,
        'dom.push.connection.enabled': false,
        'intl.accept_languages': 'en',
      },
    });
  }
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? findExecutable('chromium'),
    timeout: TIMEOUT_MS,
    args: [
      '--accept-lang=en',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-gpu',
      '--disable-quic',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  });
}

/** Polls `predicate` until it is truthy. `describeFailure` returns the message after TIMEOUT_MS. */
export async function waitUntil(predicate, describeFailure = () => `timeout: ${predicate}`) {
  const deadline = Date.now() + TIMEOUT_MS;
  while (!(await predicate())) {
    if (Date.now() > deadline) assert.fail(describeFailure());
    await sleep(POLL_INTERVAL_MS);
  }
}
