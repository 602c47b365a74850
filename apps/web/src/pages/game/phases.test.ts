import { Game } from '@gridfall/candy-crush';
import { expect, test } from 'vitest';
import { along, dropOf } from './journey';
import { MECHANICS } from './mechanics';
import { phasesOf } from './phases';

function* movesOf(name) {
  for (let seed = 0; seed < 6; seed++) {
    const game = new Game(MECHANICS.find((example) => example.name === name).setup.input.text, {
      seed,
    });
    while (game.status === 'playing') {
      const before = game.state;
      yield { phases: phasesOf(before, game.play(game.hint())), after: game.state };
    }
  }
}

const allPhases = (name) => [...movesOf(name)].flatMap(({ phases }) => phases);

test.for(MECHANICS)('the phases of $name lead to the next state, and no fall skips', ({ name }) => {
  for (const { phases, after } of movesOf(name)) {
    expect(phases.at(-1).after).toEqual(after);
    for (const fall of phases.flatMap(({ events }) => events).filter((event) => 'path' in event)) {
      const spots = Array.from({ length: 4 * dropOf(fall) + 1 }, (_, at) =>
        along(after, fall, at / 4),
      );
      const leaps = spots
        .slice(1)
        .filter(
          ([row, col, size], at) =>
            size > 0 && Math.hypot(row - spots[at][0], col - spots[at][1]) > 0.36,
        );
      expect([spots[0], spots.at(-1), leaps].flat().map((part) => part + 0)).toEqual(
        [...fall.path[0], 1, ...fall.path.at(-1), 1].map((part) => part + 0),
      );
    }
  }
});

test('a propeller lands before its blast shows', () => {
  const phases = allPhases('Propellers');
  const flights = phases.flatMap(({ flights }, at) =>
    flights.map((flight) => [flight, phases[at + 1]]),
  );
  expect(flights.some(([{ candy }]) => candy?.tile === 'propeller')).toBe(true);
  for (const [{ from, to }, next] of flights)
    expect(next.events).toContainEqual(expect.objectContaining({ type: 'blast', from, at: to }));
});

test('chocolate comes from the chocolate beside it', () => {
  const arrivals = allPhases('Chocolate').flatMap(({ arrivals }) => arrivals);
  const steps = arrivals.map(({ from, to }) => Math.hypot(from[0] - to[0], from[1] - to[1]));
  expect(new Set(steps)).toEqual(new Set([1]));
});
