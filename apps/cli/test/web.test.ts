import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { gridfall, MAIN, sandbox } from './cli';

/** The built program outside the checkout, as it is installed, but with no site yet. */
function install() {
  const box = sandbox({ 'private.txt': 'private' });
  const filter = (path: string) => path !== join(dirname(MAIN), 'site');
  cpSync(dirname(MAIN), box.path('dist'), { recursive: true, filter });
  return box;
}

async function serve() {
  const box = install();
  mkdirSync(box.path('dist/site/assets'), { recursive: true });
  box.write('dist/site/index.html', 'page');
  box.write('dist/site/assets/worker.js', 'script');
  symlinkSync(box.path('private.txt'), box.path('dist/site/link.txt'));
  const main = box.path('dist/main.js');
  const child = spawn(process.execPath, [main, 'web', '--port', '0']);
  onTestFinished(() => void child.kill('SIGKILL'));
  const printed = String((await once(child.stdout, 'data'))[0]);
  const { port } = new URL(printed);
  const ask = async (path: string, method = 'GET') => {
    const [response] = await once(get({ host: '127.0.0.1', port, path, method }), 'response');
    return [response.statusCode, response.headers['content-type'], await text(response)];
  };
  return { child, main, printed, port, ask };
}

test('prints a loopback address, serves the site, and stops on Ctrl-C', async () => {
  const { child, printed, ask } = await serve();
  expect(printed).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
  expect(await ask('/?from=docs')).toEqual([200, 'text/html; charset=utf-8', 'page']);
  expect(await ask('/assets/worker.js')).toEqual([200, 'text/javascript; charset=utf-8', 'script']);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
});

test('serves nothing outside the site', async () => {
  const { ask } = await serve();
  for (const path of ['/../main.js', '/%2e%2e/%2e%2e/private.txt', '/link.txt', '/assets', '/%']) {
    expect([path, (await ask(path))[0]]).toEqual([path, 404]);
  }
  expect((await ask('/', 'POST'))[0]).toBe(405);
});

test('says what to do about a port in use, a bad port, or a build with no site', async () => {
  const { main, port } = await serve();
  const run = (...args: string[]) => spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(run(main, 'web', '--port', port)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
  expect(gridfall('web --port 70000')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('0 to 65535'),
  });
  expect(run(install().path('dist/main.js'), 'web')).toMatchObject({
    status: 4,
    stderr: expect.stringContaining('pnpm build'),
  });
});
