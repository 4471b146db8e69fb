import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../../src/base/package.ts';
import { withSourceLines } from '../../../src/frontends/cli/trace.ts';
import { BIN, sandbox, start } from '../../support/sandbox.ts';

const OUTPUT = packagePath('src/frontends/cli/output.ts');
const AS_MODULES = `require(${JSON.stringify(packagePath('bin/load.js'))})
  .importModules('main').then(({ main }) => main(process.argv))`;

/** Where some code is in output.ts, as a trace would name it. */
function placeOf(code) {
  const lines = readFileSync(OUTPUT, 'utf8').split('\n');
  const at = lines.findIndex((line) => line.includes(code));
  return `${OUTPUT}:${at + 1}:${lines[at].indexOf(code) + 1}`;
}

function runWithBug(bug, program = BIN) {
  const box = sandbox();
  return start(process.execPath, ['--require', box.write('bug.cjs', bug), program, 'layers'], box).done;
}

test.each([
  ['scripts', () => BIN],
  ['modules', () => sandbox().write('modules.cjs', AS_MODULES)],
])('the trace of a bug in the bundled %s names the TypeScript line', async (_, program) => {
  const { code, stderr } = await runWithBug('process.stdout.write = () => null.length', program());
  expect(code).toBe(1);
  expect(stderr).toContain('This is a bug');
  expect(stderr).toContain(`(${placeOf('write(text)')})`);
  expect(stderr).not.toMatch(/(scripts|modules)-\w+[/\\]/);
});

test('so does that of a bug which nothing catches', async () => {
  const { code, stderr } = await runWithBug('process.stdout.write = () => void Promise.reject(new Error("Bug"))');
  expect(code).toBe(1);
  expect(stderr).toContain(`(${placeOf('write(text)')})`);
});

test('every form of frame is mapped, and one without a usable map is left as it is', () => {
  const box = sandbox();
  const chunk = (name, map) => box.write(`My (old) files/${name}.map`, map).replace(/\.map$/, '');
  const map = { version: 3, sources: ['src/app/app.ts'], names: [], mappings: 'AAEI' };
  const frames = (place) => `Error\n    at ${place}\n    at async ${place}\n    at async new A.b [as c] (${place})`;
  expect(withSourceLines(frames(`${chunk('scripts-1/a.js', map)}:1:1`))).toBe(
    frames(`${packagePath('src/app/app.ts')}:3:5`),
  );
  for (const file of [chunk('scripts-1/b.js', '{'), chunk('dist/a.js', map), '/gone/scripts-1/a.js'])
    expect(withSourceLines(frames(`${file}:1:1`))).toBe(frames(`${file}:1:1`));
});
