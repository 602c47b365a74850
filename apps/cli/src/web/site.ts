/** The site is read once, and requests only look names up in it, so none can reach another file. */
import { readdirSync, readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { extname, join } from 'node:path';

const TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** Links are left out: they could lead outside the folder. */
function* filesIn(folder: string, prefix: string): Generator<[string, Buffer]> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const [path, name] = [join(folder, entry.name), `${prefix}/${entry.name}`];
    if (entry.isDirectory()) yield* filesIn(path, name);
    else if (entry.isFile()) yield [name, readFileSync(path)];
  }
}

export function siteListener(folder: string): RequestListener {
  const files = new Map(filesIn(folder, ''));
  return ({ method, url = '/' }, response) => {
    const name = url.replace(/\?.*/s, '').replace(/^\/$/, '/index.html');
    const body = files.get(name);
    if (method !== 'GET' && method !== 'HEAD')
      response.writeHead(405, { allow: 'GET, HEAD' }).end();
    else if (!body) response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found\n');
    else {
      const type = TYPES[extname(name)] ?? 'application/octet-stream';
      response.writeHead(200, { 'content-type': type, 'content-length': body.length }).end(body);
    }
  };
}
