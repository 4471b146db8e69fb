// Tab, pressed in real shells. Each line is then run, with a `ridgetext` that records the arguments it got.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { afterTest } from '../support/cleanup.ts';
import { BIN, sampleSandbox } from '../support/sandbox.ts';

const SHELLS = {
  bash: ['bash --norc', 'eval "$(ridgetext completion bash)"'],
  zsh: ['zsh -f', 'autoload -Uz compinit; compinit -u; eval "$(ridgetext completion zsh)"'],
  fish: ['fish --no-config --private', 'ridgetext completion fish | source'],
};
const SESSION = `my $(touch ran) "trip": it's!`;

const RECORDER = `#!/bin/sh
case $1 in __complete|completion) exec "${process.execPath}" "${BIN}" "$@" ;; esac
printf '%s\\n' "$@" > args.new && mv args.new args
`;

test.each(Object.keys(SHELLS))('%s completes words, ids and files', { timeout: 120_000 }, async (shell) => {
  const box = sampleSandbox();
  await box.run('queue', 'trail', 'PCT');
  await box.run('queue', 'satellite', '--session', SESSION);
  box.write('day one.gpx', '');
  box.write('replay/scenario.json', '');
  box.write('replay.txt', '');
  chmodSync(box.write('bin/ridgetext', RECORDER), 0o755);
  const env = { ...box.env, PATH: `${join(box.cwd, 'bin')}:${box.env.PATH}`, LANG: 'C.UTF-8', HISTFILE: '/dev/null' };
  const tmux = (...args) => execFileSync('tmux', ['-S', join(box.home, 'tmux'), ...args], { cwd: box.cwd, env });
  const [program, setUp] = SHELLS[shell];
  tmux('-f', '/dev/null', 'new-session', '-d', program);
  afterTest(() => tmux('kill-server'));

  const recorded = join(box.cwd, 'args');
  async function enter(keys) {
    tmux('send-keys', '-l', `${keys}\r`);
    await expect.poll(() => existsSync(recorded), { timeout: 20_000, message: keys }).toBe(true);
    const args = readFileSync(recorded, 'utf8').trimEnd().split('\n');
    rmSync(recorded);
    return args;
  }
  await enter(`${setUp}; ridgetext ready`);

  expect(await enter('ridgetext lay\tsty\ttr\tday\t')).toEqual(['layers', 'style', 'trail-0', 'day one.gpx']);
  expect(await enter('ridgetext queue sm\t--rad\t5')).toEqual(['queue', 'smoke', '--radius', '5']);
  expect(await enter('ridgetext render --renderer=g\t')).toEqual(['render', '--renderer=gl']);
  expect(await enter('ridgetext render --output=day\t')).toEqual(['render', '--output=day one.gpx']);
  expect(await enter('ridgetext render --title=a\tb')).toEqual(['render', '--title=ab']);
  expect((await enter('ridgetext snapshot rep\t'))[1]).toMatch(/^replay\/?$/);
  for (const start of ['my', '"my', "'my"])
    expect(await enter(`ridgetext sessions rm ${start}\t`)).toEqual(['sessions', 'rm', SESSION]);
  const typed = SESSION.replace(/[^\w]/g, '\\$&');
  expect(await enter(`ridgetext --session ${typed} layers rm \t`)).toEqual([
    '--session',
    SESSION,
    'layers',
    'rm',
    'satellite-0',
  ]);
  expect(existsSync(join(box.cwd, 'ran'))).toBe(false);
});
