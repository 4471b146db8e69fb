import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { complete } from '../../../src/frontends/cli/completion/complete.ts';
import { createProgram } from '../../../src/frontends/cli/program.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';

async function offered(box, line) {
  const { stdout } = await box.run('__complete', 'fish', '--', 'ridgetext', ...line.split(' '));
  const [kind, ...lines] = stdout.trimEnd().split('\n');
  return kind === 'words' ? lines.filter((_, at) => at % 2 === 0) : kind;
}

test.each([
  ['la', ['layers']],
  ['_', []],
  ['help la', ['layers']],
  ['--session layers --json ma', ['maps']],
  ['layers s', ['show', 'style']],
  ['queue sm', ['smoke']],
  ['queue hotspots -121.2,47 --ho', ['--hours']],
  ['render --on', ['--only']],
  ['render --only a --ke', ['--keep']],
  ['report --fi', []],
  ['layers show --ses', ['--session']],
  ['render --renderer ', ['canvas', 'gl']],
  ['render --renderer=g', ['--renderer=gl']],
  ['render --with smoke,al', ['smoke,alerts']],
  ['render --title ', []],
  ['trails c', ['cdt', 'ct']],
  ['report --trail a', ['at', 'azt']],
  ['render a.gpx ', 'files'],
  ['render -- --', 'files'],
  ['render -o ', 'files'],
  ['render --base ./', 'files'],
  ['layers style trail-0 ', 'files'],
  ['snapshot ', 'dirs'],
  ['tools call gen', ['generate_map']],
  ['completion z', ['zsh']],
])('"%s" is completed', async (line, expected) => {
  expect(await offered(sandbox(), line)).toEqual(expected);
});

test("ids are those of the line's session, or else the environment's", async () => {
  const box = sampleSandbox({ RIDGETEXT_SESSION: 'a' });
  await box.run('queue', 'trail', 'PCT');
  await box.run('render');
  await box.run('queue', 'satellite');
  await box.run('queue', 'satellite', '--session', 'b');
  expect(await offered(box, 'layers show ')).toEqual(['satellite-1', 'trail-0']);
  expect(await offered(box, 'render --only trail-0 s')).toEqual(['satellite-1']);
  expect(await offered(box, '--session b layers move ')).toEqual(['satellite-0']);
  expect(await offered(box, 'layers rm --session=b ')).toEqual(['satellite-0']);
  expect(await offered(box, 'render --from ')).toEqual(['map-0', 'last']);
  expect(await offered(box, 'maps show --session b ')).toEqual([]);
});

test('turns and sessions are offered, but no name that would break a line', async () => {
  const box = sampleSandbox();
  for (const session of ['a b', 'two\nlines', 'red\x1b[31m']) await box.run('chat', 'help', '--session', session);
  await box.run('chat', 'help');
  expect(await offered(box, 'turns show ')).toEqual([(await box.json('turns'))[0].turnId, 'last']);
  expect((await offered(box, 'sessions rm ')).sort()).toEqual(['a b', 'default']);
});

test('a new command needs no work', async () => {
  const program = await createProgram({}, []);
  program.command('pack <dir>').option('--heavy');
  expect((await complete(program, ['pack', '--hea'])).found).toMatchObject([{ value: '--heavy' }]);
  expect((await complete(program, ['pack', ''])).found).toBe('dirs');
});

test('a bad setting offers nothing, and a module on the line is not run', async () => {
  const box = sandbox({ RIDGETEXT_TIMEOUT: 'soon' });
  box.write('own.mjs', `(await import('node:fs')).writeFileSync('ran', '');`);
  expect(await offered(box, 'layers show ')).toEqual([]);
  expect(await offered(box, '--source own.mjs queue sm')).toEqual(['smoke']);
  expect(existsSync(`${box.cwd}/ran`)).toBe(false);
});

test.each([
  ['ridgetext  render --renderer=g', 'g', 'gl'],
  ['ridgetext "lay', 'lay', 'layers'],
  [String.raw`ridgetext render --with a\ \$b,sm`, String.raw`a\ \$b,sm`, String.raw`a\ \$b,smoke`],
  [`ridgetext render --with 'a b,sm`, 'a b,sm', 'a b,smoke'],
])('bash is given the end of %s, quoted', async (line, replaced, expected) => {
  expect((await sandbox().run('__complete', 'bash', '--', line, replaced)).stdout).toBe(`words\n${expected}\n`);
});
