import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { sandbox, shellIn } from '../support/sandbox.ts';

const PAGES = [
  'README.md',
  ...readdirSync(packagePath('docs'), { recursive: true }).flatMap((name) =>
    name.endsWith('.md') ? `docs/${name}` : [],
  ),
];
const textOf = (path) => readFileSync(packagePath(path), 'utf8');
const blocksIn = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, block]) => block);
const unwrapped = (text) => text.replace(/\s+/g, ' ').trim();
const sourceText = () =>
  readdirSync(packagePath('src'), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => textOf(`src/${name}`))
    .join('\n');

describe.each(PAGES)('%s', (page) => {
  // The npm commands are tried on a fresh clone, in test/install.
  const lines = blocksIn(page, 'sh').flatMap((block) => block.split('\n'));
  const script = lines.filter((line) => !/^npm |# needs/.test(line)).join('\n');
  if (script.includes('ridgetext')) {
    test('its offline examples run, in order', { timeout: 120_000 }, async () => {
      const box = sandbox();
      // In a clone, a reader's own module can import the package by its name.
      mkdirSync(join(box.cwd, 'node_modules'));
      symlinkSync(packagePath('.'), join(box.cwd, 'node_modules/ridgetext'));
      const { code, stdout, stderr } = await shellIn(box)(script);
      expect(code, stderr).toBe(0);

      // A text block quotes what they print, with "..." for what is left out. The README's has its own test.
      const quotes = page === 'README.md' ? [] : blocksIn(page, 'text').flatMap((block) => block.split('...'));
      for (const quote of quotes) expect(unwrapped(stdout)).toContain(unwrapped(quote));
    });
  }

  test('its links lead somewhere', () => {
    const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      if (!existsSync(packagePath(target))) return true;
      const headings = anchor && textOf(target).match(/(?<=^#+ ).*/gm);
      return (
        headings &&
        !headings.some(
          (heading) =>
            heading
              .toLowerCase()
              .replace(/[^\w -]/g, '')
              .replaceAll(' ', '-') === anchor,
        )
      );
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test("the README's tool calls, bytes and reply are those that `npm start` prints", async () => {
  const { stdout } = await sandbox().run('demo');
  // A map's result holds its path, whose length depends on the machine.
  const comparable = (text) => unwrapped(text).replace(/map-0: \d{2,3} B/, 'map-0: some B');
  expect(comparable(blocksIn('README.md', 'text')[0])).toBe(comparable(stdout.split('\nMap: ')[0]));
});

test('every error code, warning code and setting is documented', () => {
  const manual = PAGES.map(textOf).join('\n');
  const pattern =
    /(?:(?:User|System|Source)Error\(\s*|\bcode: |\bwarn\()'([a-z][a-z-]+)'|\b(RIDGETEXT_[A-Z_]*[A-Z])\b/g;
  const names = new Set([...sourceText().matchAll(pattern)].map(([, code, setting]) => code ?? setting));
  expect(names.size).toBeGreaterThan(60);
  expect([...names].filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});
