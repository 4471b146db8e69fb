import { expect, test } from 'vitest';
import { createProgram } from '../../../src/frontends/cli/program.ts';
import { sandbox, shellIn } from '../../support/sandbox.ts';

function helpOf(command) {
  let help = '';
  const writeOut = (text) => {
    help += text;
  };
  command.configureOutput({ writeOut }).outputHelp();
  return help;
}

/** Anything that only a shell can read, and a user's own module, which imports the bundle. */
const NEEDS_PROCESS = /^(?!ridgetext )|[|<>$;&*~`\\#]|=["']|--(source|assistant)\b/;
const argsOf = (example) =>
  [...example.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)]
    .slice(1)
    .map(([, double, single, bare]) => double ?? single ?? bare);

const program = await createProgram({}, ['queue']);
const examplesOf = (command) =>
  [command, ...(command === program ? [] : command.commands)].flatMap(
    (each) => helpOf(each).split('Examples:\n')[1]?.trim().split(/\n */) ?? [],
  );

test.each([program, ...program.commands].map((command) => [command.name(), examplesOf(command)]))(
  'the examples of %s run',
  async (_, examples) => {
    expect(examples).not.toEqual([]);
    const box = sandbox();
    const shell = shellIn(box);
    for (const example of examples.filter((line) => !line.includes('# needs'))) {
      const { code, stderr } = await (NEEDS_PROCESS.test(example) ? shell(example) : box.run(...argsOf(example)));
      expect(code, `${example}\n${stderr}`).toBe(0);
    }
  },
);

test('the help of every command fits 80 columns', () => {
  const all = program.commands.flatMap((command) => [command, ...command.commands]);
  const lines = [program, ...all].flatMap((command) => helpOf(command).split('\n'));
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});
