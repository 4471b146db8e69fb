import { spawn } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { inject } from 'vitest';
import { openApp } from '../../src/app/app.ts';
import { toolsOf } from '../../src/app/tools.ts';
import { packagePath } from '../../src/base/package.ts';
import { Dispatcher } from '../../src/engine/tools/dispatch.ts';
import { afterTest } from './cleanup.ts';
import { isRunning, runInProcess } from './in-process.ts';
import { HOME_PREFIX } from './quick-disk.ts';

export const BIN = packagePath('bin/ridgetext.js');

export function tempFolder(prefix = 'ridgetext-') {
  const folder = realpathSync(mkdtempSync(join(inject('tempRoot') ?? tmpdir(), prefix)));
  afterTest(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts a program. `done` resolves with what it printed, however it ends. */
export function start(program, args, { input = '', ...options } = {}) {
  const child = spawn(program, args, options);
  afterTest(() => child.kill('SIGKILL'));
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream]?.setEncoding('utf8').on('data', (text) => {
      printed[stream] += text;
    });
  }
  child.stdin?.on('error', () => undefined);
  if (input !== null) child.stdin?.end(input);
  const done = new Promise((resolve, reject) => {
    child
      .on('error', reject)
      .on('close', (code, signal) => resolve({ ...printed, code, signal, json: () => JSON.parse(printed.stdout) }));
  });
  return { child, printed, done };
}

/** A working folder and a store of their own, offline. `env` can be changed between calls. */
export function sandbox(settings = {}) {
  const cwd = tempFolder();
  const home = tempFolder(HOME_PREFIX);
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    RIDGETEXT_HOME: home,
    RIDGETEXT_OFFLINE: '1',
    RIDGETEXT_BASE: 'none',
    ...settings,
  };
  const box = {
    cwd,
    home,
    env,
    write(name, contents) {
      const path = join(cwd, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(
        path,
        typeof contents === 'string' || contents instanceof Uint8Array ? contents : JSON.stringify(contents),
      );
      return path;
    },
    /** A real process, for tests of signals, pipes, stdin, races and the bundle. */
    start: (args, options = {}) =>
      start(process.execPath, [BIN, ...args], { cwd, ...options, env: { ...env, ...options.env } }),
    /** In this process if the suite allows it. A process has one stdout, so a command that overlaps gets its own. */
    run: (...args) => (inject('inProcess') && !isRunning() ? runInProcess(box, args) : box.start(args).done),
    json: async (...args) => (await box.run(...args, '--json')).json(),
    async open(options = {}) {
      const app = await openApp({ env, cwd, ...options });
      afterTest(() => app.close());
      return app;
    },
    /** Calls tools in this process, as one batch, and gives their outcomes. */
    async batch(...calls) {
      const app = await box.open();
      const dispatcher = new Dispatcher(app, { sessionId: 'default', tools: toolsOf(app, 'all') });
      return Promise.all(calls.map(([name, input = {}]) => dispatcher.call({ name, input })));
    },
    call: async (name, input = {}) => (await box.batch([name, input]))[0],
    session: async (sessionId = 'default') => (await box.open()).store.read(sessionId),
    queued: async () => (await box.session()).queue.map(({ layerId }) => layerId),
    setClock(time) {
      env.RIDGETEXT_NOW = new Date(time).toISOString();
    },
  };
  return box;
}

export function sampleSandbox(settings = {}) {
  return sandbox({ RIDGETEXT_DATA: packagePath('samples'), ...settings });
}

/** Runs shell text as a reader of the manual would: beside the samples and examples, with `ridgetext` on PATH. */
export function shellIn(box) {
  cpSync(packagePath('samples'), join(box.cwd, 'samples'), { recursive: true });
  symlinkSync(packagePath('examples'), join(box.cwd, 'examples'));
  chmodSync(box.write('bin/ridgetext', `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`), 0o755);
  const env = { ...box.env, PATH: `${join(box.cwd, 'bin')}:${box.env.PATH}` };
  return (script) => start('sh', ['-ec', script], { cwd: box.cwd, env }).done;
}
