/** `run --checkpoint`: each walk's snapshot, with its cells deflated, in the common envelope. */
import { Carrier, type CarrierSnapshot } from '@gridfall/sporifica';
import { createHash } from 'node:crypto';
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { Checkpoint } from '../batch/checkpoint';
import { drive } from '../terminal/drive';
import { Failure, LIMIT, toFailure } from '../terminal/failure';
import type { Walk } from './walk';

interface Stored extends Omit<CarrierSnapshot, 'patches' | 'laps'> {
  readonly laps: string;
  readonly patches: readonly (readonly [top: number, left: number, side: number, cells: string])[];
}

/** A checkpoint must stay small enough to be read back. */
const MOST_CHARS = 450e6;

/** Cells hold runs but few longer repeats, and small buffers shorten zlib's set-up. */
const DEFLATE = { strategy: constants.Z_RLE, windowBits: 12, memLevel: 6, chunkSize: 2048 };

function store({ laps, patches, ...fields }: CarrierSnapshot): Stored {
  let chars = 0;
  const packed = patches.map(({ top, left, side, cells }) => {
    const text = deflateRawSync(cells, DEFLATE).toString('base64');
    if ((chars += text.length + 32) < MOST_CHARS) return [top, left, side, text] as const;
    throw new Failure('The plane is too large for a checkpoint. The last one is kept.', LIMIT);
  });
  return { ...fields, laps: laps.toString(), patches: packed };
}

function unpack({ laps, patches, ...fields }: Stored): CarrierSnapshot {
  const unpacked = patches.map(([top, left, side, text]) => {
    const cells = inflateRawSync(Buffer.from(text, 'base64'), { maxOutputLength: 2 ** 20 });
    // The copy lets go of zlib's larger buffer.
    return { top, left, side, cells: new Uint8Array(cells) };
  });
  return { ...fields, laps: BigInt(laps), patches: unpacked };
}

/** The bursts are left out, so that a finished run can be taken farther. */
function identify(carriers: readonly Carrier[]): object {
  const [first] = carriers;
  const { top, left } = first.mapBounds;
  const hash = createHash('sha256');
  for (const carrier of carriers) {
    const { shape, data } = carrier.window(carrier.mapBounds);
    hash.update(shape.join('x')).update(data);
  }
  return {
    rule: carriers.map(({ rule }) => rule.name).join(' and '),
    map: hash.digest('hex'),
    start: [Number(-top), Number(-left)],
    heading: first.heading,
    state: first.state,
  };
}

/** Puts any saved carriers in place of the fresh `carriers`, and goes on saving them. */
export async function resume(
  file: string,
  walks: readonly Walk[],
  carriers: Carrier[],
): Promise<Checkpoint<Stored[]>> {
  const checkpoint = new Checkpoint<Stored[]>(file, 'sporifica run', identify(carriers));
  for (const [index, stored] of (await checkpoint.load())?.entries() ?? []) {
    const { options, bursts } = walks[index];
    const job = Carrier.restoreJob(unpack(stored), options);
    carriers[index] = await drive('Resuming', job).catch((error: unknown) => {
      throw toFailure(error, file);
    });
    if (carriers[index].bursts > bursts) {
      throw new Failure(
        `${file} is already at burst ${carriers[index].bursts}. Ask for at least that many, or name another file.`,
      );
    }
  }
  checkpoint.watch(() => carriers.map((carrier) => store(carrier.snapshot())));
  return checkpoint;
}
