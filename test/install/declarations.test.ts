import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const run = (program, ...args) => spawnSync(program, args, { encoding: 'utf8' });

test("the library's declarations are those of its source", () => {
  const { stdout, stderr } = run(process.execPath, 'scripts/declare-library.js', '--print');
  expect(stderr).toBe('');
  expect(readFileSync('bin/library.d.mts', 'utf8'), 'Run `npm run types`').toBe(stdout);
});

test("they compile in a user's strict project, without Node's types", () => {
  const flags = '--ignoreConfig --strict --noEmit --module nodenext --target es2022 --listFiles'.split(' ');
  const { stdout, status } = run('node_modules/.bin/tsc', ...flags, 'test/install/typed-assistant.ts');
  expect(status, stdout).toBe(0);
  expect(stdout).not.toContain('@types/node');
});
