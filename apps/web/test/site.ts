/** Serves the built site under a sub-path, as a plain static host would, and opens it in Chromium. */
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test as anyTest } from 'vitest';
import { findBrowser, launchBrowser } from '../../../tools/browser.ts';
import { Visitor } from './visitor.ts';

const SITE = join(import.meta.dirname, '../dist');
const PATH = '/some/folder/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

const hasBrowser = findBrowser() !== undefined;

export const test = anyTest.skipIf(!hasBrowser);

function host({ url }, response) {
  const name = url.slice(PATH.length) || 'index.html';
  readFile(join(SITE, url.startsWith(PATH) ? name : 'nothing')).then(
    (body) => response.writeHead(200, { 'content-type': TYPES[extname(name)] ?? '' }).end(body),
    () => response.writeHead(404).end(),
  );
}

/** Gives `visit`. Any script error, failed request or request elsewhere fails the test. */
export function useSite() {
  const server = createServer(host);
  let browser;
  beforeAll(async () => {
    if (!hasBrowser) return;
    await once(server.listen(0, '127.0.0.1'), 'listening');
    browser = await launchBrowser();
  });
  afterAll(async () => {
    await browser?.close();
    server.close();
  });

  /** `address` is what follows `#/`, or a whole link. */
  return async function visit(address: string, options = {}) {
    const home = `http://127.0.0.1:${server.address().port}${PATH}`;
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      reducedMotion: 'reduce',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    context.setDefaultTimeout(60_000);
    const faults = [];
    const loaded = new Set<string>();
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('request', (request) => {
      if (request.url().startsWith(home))
        loaded.add(join(SITE, request.url().slice(home.length) || 'index.html'));
      else faults.push(`A request to ${request.url()}`);
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const visitor = new Visitor(await context.newPage(), loaded);
    await visitor.page.goto(address.startsWith(home) ? address : `${home}#/${address}`);
    await visitor.page.locator('canvas[data-camera]').waitFor();
    return visitor;
  };
}
