import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { findBrowser, NO_BROWSER } from '../../../tools/browser.ts';
import { findFirefox } from './firefox.ts';

/** The browser tests load the built site, so it must be fresh. Turbo has built it already. */
export default function build() {
  if (!findBrowser()) console.warn(`The tests in Chromium are skipped. ${NO_BROWSER}`);
  if ((findBrowser() ?? findFirefox()) && !process.env.TURBO_HASH) {
    const env = { ...process.env, NODE_ENV: 'production' };
    execSync('npm run build', { cwd: join(import.meta.dirname, '..'), stdio: 'pipe', env });
  }
}
