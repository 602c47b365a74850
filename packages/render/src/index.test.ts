import { build } from 'esbuild';
import { expect, test } from 'vitest';

async function bundle(name: string) {
  const { outputFiles } = await build({
    stdin: { contents: `export { ${name} } from './index';`, resolveDir: import.meta.dirname },
    conditions: ['@gridfall/source'],
    platform: 'browser',
    format: 'esm',
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

test('a browser bundle holds only what it uses', async () => {
  const marks = ['IHDR', 'GIF89a', 'Win rate', 'invalid block type|Int32Array\\(25e3'].map(
    (mark) => new RegExp(mark),
  );
  const found = async (name: string) => {
    const code = await bundle(name);
    return marks.map((mark) => mark.test(code));
  };
  expect(await found('Painter')).toEqual([false, false, false, false]);
  expect(await found('gif, playtestPlot')).toEqual([false, true, true, false]);
  expect(await found('png')).toEqual([true, false, false, true]);
});
