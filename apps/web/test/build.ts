import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { findBrowser, NO_BROWSER } from '../../../tools/browser.ts';

/** The browser tests load the built site, so it must be fresh. Turbo has built it already. */
export default function build() {
  if (!findBrowser()) console.warn(`Browser tests are skipped. ${NO_BROWSER}`);
  else if (!process.env.TURBO_HASH) {
    const env = { ...process.env, NODE_ENV: 'production' };
    execSync('npm run build', { cwd: join(import.meta.dirname, '..'), stdio: 'pipe', env });
  }
}
