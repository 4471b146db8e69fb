// Each page's commands, run by a shell as a reader would.
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { blocksIn, PAGES, unwrapped } from '../support/manual.ts';
import { sandbox, shellIn } from '../support/sandbox.ts';

/** The npm commands are tried on a fresh clone, in test/install. */
const scriptOf = (page) =>
  blocksIn(page, 'sh')
    .flatMap((block) => block.split('\n'))
    .filter((line) => !/^npm |# needs/.test(line))
    .join('\n');

test.each(PAGES.filter((page) => scriptOf(page).includes('ridgetext')))(
  'the offline examples of %s run, in order',
  { timeout: 120_000 },
  async (page) => {
    const box = sandbox();
    // In a clone, a reader's own module can import the package by its name.
    mkdirSync(join(box.cwd, 'node_modules'));
    symlinkSync(packagePath('.'), join(box.cwd, 'node_modules/ridgetext'));
    const { code, stdout, stderr } = await shellIn(box)(scriptOf(page));
    expect(code, stderr).toBe(0);

    // A text block quotes what they print, with "..." for what is left out. The README's has its own test.
    const quotes = page === 'README.md' ? [] : blocksIn(page, 'text').flatMap((block) => block.split('...'));
    for (const quote of quotes) expect(unwrapped(stdout)).toContain(unwrapped(quote));
  },
);
