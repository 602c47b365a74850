/** What `candy env` says and hears. docs/environment.md is its manual. */
import type { Environment, TimeStep } from '@gridfall/candy-crush';
import { GridfallError, isGridfallError } from '@gridfall/grid-core';
import { Pipe, type Message } from './env-pipe';

/** Raise it for any change that would break a client. New keys, fields and requests do not. */
const VERSION = 1;

const REQUEST = { reset: 1, step: 2, save: 3 };
const REPLY = { json: 0, timeStep: 1, error: 2 };
/** So that a request for too many games is answered, rather than taken for noise. */
const LONGEST_REQUEST = 2 ** 20;

function greetingOf(environment: Environment): object {
  const { games, level, actionCount, planeNames, counterNames, timeStep } = environment;
  const fields = (Object.keys(timeStep) as (keyof TimeStep)[]).map((name) => {
    const { constructor, byteOffset: offset, length } = timeStep[name];
    return { name, type: constructor.name.replace('Array', '').toLowerCase(), offset, length };
  });
  const { rows, cols } = level;
  const sizes = { games, rows, cols, actionCount };
  return { format: 'gridfall-env', version: VERSION, ...sizes, planeNames, counterNames, fields };
}

function refuse(reason: string): never {
  throw new GridfallError('bad-option', reason);
}

/** Copies a request's body into the numbers that it must fill exactly. */
function readInto(bytes: Uint8Array, body: Uint8Array, wanted: string): void {
  if (body.length !== bytes.length)
    refuse(`This request has ${body.length} bytes. Send ${bytes.length}: ${wanted}.`);
  bytes.set(body);
}

/** Answers requests until the input closes. */
export function serve(environment: Environment): void {
  const pipe = new Pipe(LONGEST_REQUEST);
  const sendJson = (kind: number, value: unknown): void =>
    pipe.send(kind, Buffer.from(JSON.stringify(value)));
  const timeStep = new Uint8Array(environment.timeStep.planes.buffer);
  const seeds = new Float64Array(environment.games);
  const actions = new Int32Array(environment.games);
  const game = new Int32Array(1);
  const [seedBytes, actionBytes, gameBytes] = [seeds, actions, game].map(
    ({ buffer }) => new Uint8Array(buffer),
  );

  function answer({ kind, body }: Message): void {
    if (kind === REQUEST.step) {
      readInto(actionBytes, body, 'an int32 action for each game');
      environment.step(actions);
      pipe.send(REPLY.timeStep, timeStep);
    } else if (kind === REQUEST.reset) {
      if (body.length > 0) readInto(seedBytes, body, 'a float64 seed for each game');
      environment.reset(body.length > 0 ? seeds : undefined);
      pipe.send(REPLY.timeStep, timeStep);
    } else if (kind === REQUEST.save) {
      readInto(gameBytes, body, 'the number of a game, as an int32');
      sendJson(REPLY.json, environment.save(game[0]));
    } else refuse(`No request has the kind ${kind}. Send 1 to reset, 2 to step or 3 to save.`);
  }

  sendJson(REPLY.json, greetingOf(environment));
  for (let request = pipe.receive(); request; request = pipe.receive()) {
    try {
      answer(request);
    } catch (error) {
      if (!isGridfallError(error)) throw error;
      sendJson(REPLY.error, { code: error.code, message: error.message });
    }
  }
}
