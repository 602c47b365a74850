/** Opens the playground as `gridfall web` serves it, and times things by the page's own clock. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchBrowser } from '../tools/browser';
import { ROOT } from './bench';

/** When each of some texts first appeared, in ms, and the longest that the main thread was held. */
export interface Watch {
  readonly started: number;
  readonly seen: number[];
  readonly longestStall: number;
}

/** `use` gets a blank page, and the playground's address. */
export async function withPlayground<Result>(
  use: (page: Page, address: string) => Promise<Result>,
): Promise<Result> {
  const main = join(ROOT, 'apps/cli/dist/main.js');
  const browser = await launchBrowser();
  const server = spawn(process.execPath, [main, 'web', '--port', '0']);
  try {
    const ended = once(server, 'exit').then(() => [undefined]);
    const [address] = (await Promise.race([once(server.stdout, 'data'), ended])) as [Buffer?];
    if (!address) throw new Error('gridfall web did not start. Run "pnpm build".');
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(300_000);
    // tsx wraps named functions in this helper, also those that are sent to the page.
    await page.addInitScript('globalThis.__name = (value) => value');
    return await use(page, String(address).trim());
  } finally {
    server.kill();
    await browser.close();
  }
}

/**
 * Clicks a button, or types into a field, and watches until the page has held each pattern in turn.
 * A timer beats every millisecond or so meanwhile, so no task is longer than the longest gap.
 */
export function watch(
  page: Page,
  act: { selector: string; text?: string },
  patterns: string[],
): Promise<Watch> {
  return page.evaluate(
    async ({ act: { selector, text }, patterns }) => {
      const started = performance.now();
      const seen: number[] = [];
      const look = (): void => {
        const shown = document.querySelector('main')?.textContent ?? '';
        while (seen.length < patterns.length && new RegExp(patterns[seen.length]).test(shown)) {
          seen.push(performance.now());
        }
      };
      const observer = new MutationObserver(look);
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      const target = document.querySelector(selector) as HTMLTextAreaElement;
      if (text === undefined) target.click();
      else Object.assign(target, { value: text }).dispatchEvent(new Event('input'));
      let [last, longestStall] = [started, 0];
      // The beats go on a little, to take in the drawing of the result.
      while (seen.length < patterns.length || last < seen[seen.length - 1] + 100) {
        await new Promise((resolve) => setTimeout(resolve));
        longestStall = Math.max(longestStall, performance.now() - last);
        last = performance.now();
      }
      observer.disconnect();
      return { started, seen, longestStall };
    },
    { act, patterns },
  );
}
