import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { blocksIn, PAGES, textOf, unwrapped } from '../support/manual.ts';
import { sandbox } from '../support/sandbox.ts';

const sourceText = () =>
  readdirSync(packagePath('src'), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => textOf(`src/${name}`))
    .join('\n');

describe.each(PAGES)('%s', (page) => {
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
