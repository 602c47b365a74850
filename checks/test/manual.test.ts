import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { expectPrinted, findExamples } from './examples';
import { commandFolder, LIBRARIES, read, ROOT, scratch, sh } from './shell';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
  ...LIBRARIES.map((name) => `packages/${name}/README.md`),
  'apps/cli/README.md',
  'apps/web/README.md',
];

function anchorsOf(markdown: string) {
  return [...markdown.matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test.each([
  ['26\n', true],
  ['first\n2\n6\n', true],
  ['126\n', false],
  ['260\n', false],
  ['', false],
])('an example that promises 26 and prints %j passes: %s', (printed, passes) => {
  const check = () =>
    expectPrinted({ line: 1, language: 'js', code: 'console.log(x); // 26' }, printed);
  if (passes) check();
  else expect(check).toThrow('whole lines');
});

// A page's examples run in order in one folder, from which the packages can be imported by name.
describe.each(PAGES)('%s', (page) => {
  const markdown = read(page);
  const folder = scratch(join(ROOT, 'checks/.cache'));
  const bin = commandFolder(folder);
  beforeAll(() => {
    cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
    mkdirSync(join(folder, 'docs/pictures'), { recursive: true });
  });

  test.each(findExamples(markdown))('the $language example at line $line', (example) => {
    const { language, code, line } = example;
    const file = `example-${line}.m${language}`;
    if (language !== 'sh') writeFileSync(join(folder, file), code);
    const script = {
      sh: code.replaceAll('npm start -s --', 'gridfall'),
      js: `node ${file}`,
      ts: `node --import tsx ${file}`,
    }[language];
    expectPrinted(example, sh(script!, folder, bin));
  });

  test('its commands have no bare ^, which cmd.exe drops', () => {
    const commands = markdown.match(/^(gridfall|npm) .*/gm) ?? [];
    expect(commands.filter((line) => line.replace(/".*?"/g, '').includes('^'))).toEqual([]);
  });

  test('its links lead somewhere', () => {
    const prose = markdown.replace(/^```[^]*?^```$|`.*?`/gm, '');
    const links = [...prose.matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)]*))?/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      // A package's README is read on npm, away from the checkout.
      if (!existsSync(join(ROOT, target)) || (path && /^(packages|apps)/.test(page))) return true;
      return anchor !== undefined && !anchorsOf(read(target)).includes(anchor);
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});
