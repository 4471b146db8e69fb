import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import { packagePath } from '../../src/package.ts';
import { BIN, sandbox, start } from '../support/sandbox.ts';

function helpOf(command) {
  let help = '';
  const writeOut = (text) => {
    help += text;
  };
  command.configureOutput({ writeOut }).outputHelp();
  return help;
}

const program = createProgram({});
const examplesOf = (command) =>
  [command, ...(command === program ? [] : command.commands)].flatMap(
    (each) => helpOf(each).split('Examples:\n')[1]?.trim().split(/\n */) ?? [],
  );

test.each([program, ...program.commands].map((command) => [command.name(), examplesOf(command)]))(
  'the examples of %s run',
  async (_, examples) => {
    expect(examples).not.toEqual([]);
    const box = sandbox();
    symlinkSync(packagePath('samples'), join(box.cwd, 'samples'));
    chmodSync(box.write('bin/ridgetext', `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`), 0o755);
    const env = { ...box.env, PATH: `${join(box.cwd, 'bin')}:${box.env.PATH}` };
    for (const example of examples.filter((line) => !line.includes('# needs'))) {
      const { code, stderr } = await start('sh', ['-c', example], { cwd: box.cwd, env }).done;
      expect(code, `${example}\n${stderr}`).toBe(0);
    }
  },
);
