/** Finds and starts the system's Firefox. Playwright drives only a build of its own, so this goes by WebDriver BiDi. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { launch } from 'puppeteer-core';

export function findFirefox(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return ['firefox-esr', 'firefox']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

export function launchFirefox() {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error('No Firefox was found: put firefox-esr or firefox on PATH.');
  return launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: { width: 1440, height: 900 },
    timeout: 120_000,
    extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 },
  });
}
