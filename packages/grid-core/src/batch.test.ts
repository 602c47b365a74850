import { expect, test } from 'vitest';
import { addToTally, batchJob, runJob } from '.';

function squares(closed = []) {
  return {
    units: 4,
    *runUnit(unit, tally, onRow) {
      try {
        yield { done: 0 };
        addToTally(tally, 'sum', unit * unit);
        addToTally(tally, 'large', 2n ** 60n);
        onRow?.(unit);
      } finally {
        closed.push(unit);
      }
    },
    summarize: Object.fromEntries,
  };
}

test('a batch sums its units exactly, and gives its rows in order', () => {
  const rows = [];
  expect(runJob(batchJob(squares(), (row) => rows.push(row)))).toEqual({
    sum: 14n,
    large: 2n ** 62n,
  });
  expect(rows).toEqual([0, 1, 2, 3]);
});

test('progress counts finished units, also within a unit', () => {
  expect([...batchJob(squares())]).toEqual(
    [0, 0, 1, 1, 2, 2, 3, 3].map((done) => ({ done, total: 4 })),
  );
});

test('cancelling a batch cancels the running unit', () => {
  const closed = [];
  const job = batchJob(squares(closed));
  job.next();
  job.next();
  job.return();
  expect(closed).toEqual([0]);
});
