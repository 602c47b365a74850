import { expect, test } from 'vitest';
import { Game, gameSteps, readGameFile } from '..';

const LEVEL =
  '{"version":1,"rows":6,"cols":6,"colors":5,"moves":8,"goals":[{"type":"score","target":9000}]}';

function played() {
  const game = new Game(LEVEL, { seed: 3 });
  for (let move = 0; move < 4; move++) game.advance(game.hint());
  return game;
}

test.each([
  [LEVEL, 'level', 0],
  [`const level = ${LEVEL};\n`, 'level', 0],
  [`My level\n\`\`\`json\n${LEVEL}\n\`\`\`\n`, 'level', 1],
  [JSON.stringify(played().save(), null, 2), 'replay', 0],
  ['Board\n1,2,3\n2,3,1\n', 'matrix', 1],
  ['{"shape":[1,3],"data":[1,2,3]}', 'matrix', 0],
  ['{{1,2},{3,4}}', 'matrix', 0],
])('%j is a %s, as text or as UTF-16', (text, kind, notes) => {
  for (const source of [text, Buffer.from(`\ufeff${text}`, 'utf16le')]) {
    const file = readGameFile(source);
    expect([file.kind, file.notes.length]).toEqual([kind, notes]);
  }
});

test('an error under a title has the line of the file', () => {
  const text = `Title\n\n${LEVEL.replace('"moves":8', '\n"moves":0')}`;
  expect(() => readGameFile(text)).toThrow(expect.objectContaining({ code: 'bad-level', line: 4 }));
});

test('a state is not taken for a level or a matrix', () => {
  const text = JSON.stringify({ grid: [[1]], ...played().state });
  expect(() => readGameFile(text)).toThrow('save it as a replay');
});

test('the steps of a game lead from its opening to its state, with gaps before each fall', () => {
  const game = played();
  const states = [...gameSteps(game)];
  expect([states[0], states.at(-1)]).toEqual([game.opening().state, game.state]);
  const hasGap = states.map(({ cells }) => cells.flat().some(({ candy }) => !candy));
  expect(hasGap.slice(0, 4)).toEqual([false, false, true, false]);
});
