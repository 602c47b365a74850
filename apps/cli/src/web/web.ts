import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { printNow } from '../io/stdout';
import { errorCode, Failure, FAULT } from '../terminal/failure';
import { printNote } from '../terminal/messages';
import { siteListener } from './site';

const LOOPBACK = '127.0.0.1';
const USUAL_PORT = 4723;

/** The build copies the site beside the bundle. */
const SITE = join(__dirname, 'site');

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const why = errorCode(error) === 'EADDRINUSE' ? 'is in use' : 'cannot be opened';
    throw new Failure(`Port ${port} ${why}. Choose another with --port, or 0 for any free one.`);
  }
}

export async function web(port: number | undefined): Promise<void> {
  if (!existsSync(join(SITE, 'index.html'))) {
    throw new Failure('This build has no playground. Run "pnpm build" in the repository.', FAULT);
  }
  const server = createServer(siteListener(SITE));
  if (port === undefined) await listen(server, USUAL_PORT).catch(() => listen(server, 0));
  else await listen(server, port);
  const bound = server.address() as AddressInfo;
  printNow(`http://${bound.address}:${bound.port}/\n`);
  printNote('The playground is at that address, on this machine only. Ctrl-C stops it.');
}
