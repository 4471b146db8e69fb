import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { sandbox, shellIn } from '../support/sandbox.ts';

const PAGES = [
  'README.md',
  ...readdirSync(packagePath('docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const textOf = (path) => readFileSync(packagePath(path), 'utf8');
const blocksIn = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, block]) => block);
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
      const { code, stderr } = await shellIn(sandbox())(script);
      expect(code, stderr).toBe(0);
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

test("the README's exchange is the one that `npm start` prints", async () => {
  const { parts } = await sandbox().json('demo');
  expect(blocksIn('README.md', 'text')[0].replace(/\s+/g, ' ')).toContain(parts.join(' ').replace(/\s+/g, ' '));
});

test('every error code, warning code and setting is documented', () => {
  const manual = PAGES.map(textOf).join('\n');
  const pattern =
    /(?:(?:User|System|Source)Error\(\s*|\bcode: |\bwarn\()'([a-z][a-z-]+)'|\b(RIDGETEXT_[A-Z_]*[A-Z])\b/g;
  const names = new Set([...sourceText().matchAll(pattern)].map(([, code, setting]) => code ?? setting));
  expect(names.size).toBeGreaterThan(60);
  expect([...names].filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});
