import { batchJob, runJob } from '@gridfall/grid-core';
import { describe, expect, it } from 'vitest';
import { playtest, tune, tunedText, tuneWith } from '../index';

const score = (target) => [{ type: 'score', target }];
const LEVEL = { version: 1, rows: 7, cols: 7, colors: 5, moves: 3, goals: score(6000) };
const QUICK = { games: 200, bot: 'random' };

describe('tune', () => {
  it('follows a ramp, and reports what fresh seeds give', () => {
    const records = tune([LEVEL, LEVEL, LEVEL], { ...QUICK, winRate: [0.9, 0.3] });
    expect(records.map(({ target }) => target)).toEqual([0.9, 0.6, 0.3]);
    for (const { level, moves, target, winRate, stars, reached } of records) {
      const fresh = playtest(level, { ...QUICK, seed: 1 });
      expect([level.moves, level.stars, reached]).toEqual([moves, stars, true]);
      expect(winRate).toBe(fresh.winRate);
      expect(Math.abs(winRate - target)).toBeLessThan(0.12);
      expect(fresh.stars[0]).toBe(fresh.wins);
      expect(fresh.stars[1]).toBeGreaterThanOrEqual(fresh.wins / 2);
      expect(fresh.stars[2]).toBeLessThan(fresh.wins / 3);
    }
  });

  it('gives the same however its playtests are run', async () => {
    const options = { ...QUICK, winRate: 0.5 };
    const run = (batch) => Promise.resolve(runJob(batchJob(batch)));
    expect(await tuneWith([LEVEL], options, run)).toEqual(tune([LEVEL], options));
  });

  it.each([
    [{ goals: score(1) }, 'Even one move wins 100%'],
    [{ goals: score(1e7) }, 'Even 30 moves win only 0%: goals[0] fails in 100%'],
    [
      { goals: [{ type: 'collect', color: 1, target: 1 }], colorWeights: [0, 1, 1, 1, 1] },
      'cannot be won',
    ],
    [{ version: 2, goals: [] }, 'no goals'],
    [{ version: 2, tiles: { candy: { afterMove: { does: 'lose', wait: 2 } } } }, 'countdowns'],
  ])('says why a rate is out of reach for %j', (fields, reason) => {
    const [record] = tune([{ ...LEVEL, ...fields }], {
      ...QUICK,
      games: 50,
      winRate: 0.6,
      maxMoves: 30,
    });
    expect(record).toMatchObject({ reached: false, reason: expect.stringContaining(reason) });
  });

  it('leaves a level that is never won as it was', () => {
    const [{ level }] = tune([{ ...LEVEL, goals: score(1e7) }], {
      ...QUICK,
      games: 5,
      winRate: 0.6,
    });
    expect([level.moves, level.stars]).toEqual([3, undefined]);
  });

  it.each([60, 0, NaN, '0.6', [0.9], undefined])('refuses a win rate of %j', (winRate) => {
    expect(() => tune([LEVEL], { winRate })).toThrow(/^winRate/);
  });
});

describe('tunedText', () => {
  const record = { level: { ...LEVEL, moves: 12, stars: [100, 200] } };
  const rest = '"version":1,"rows":7,"cols":7,"colors":5,"goals":[{"type":"score","target":6e3}]';

  it.each([
    [
      `{"meta":{"moves":1},"moves":3,${rest}}`,
      `{"meta":{"moves":1},"moves":12,${rest},"stars":[100,200]}`,
    ],
    [
      `\uFEFF{\r\n\t${rest},\r\n\t"moves" : 3\r\n}\r\n`,
      `\uFEFF{\r\n\t${rest},\r\n\t"moves" : 12,\r\n\t"stars" : [100, 200]\r\n}\r\n`,
    ],
    [
      `const level = {"stars": [\n1\n], ${rest}, "moves": 3};`,
      `const level = {"stars": [100, 200], ${rest}, "moves": 12};`,
    ],
  ])('changes only the moves and stars of %j', (text, tuned) => {
    expect(tunedText(text, record)).toBe(tuned);
  });

  it('refuses a matrix', () => {
    expect(() => tunedText('1 2 3\n2 3 1', record)).toThrow('matrix');
  });
});
