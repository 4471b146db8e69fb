// A turn makes hundreds of small calls to its store, and handing each to Node's thread pool costs five times the call.
import fs from 'node:fs';
import promises from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { packagePath } from '../../src/base/package.ts';

/** In the name of every sandbox's home. */
export const HOME_PREFIX = 'ridgetext-home-';
const SAMPLES = packagePath('samples');

const isQuick = (path) => String(path).includes(HOME_PREFIX) || String(path).startsWith(SAMPLES);

/** Waits for the event loop first, so that overlapping work still interleaves at each call. */
const inTurn =
  (call) =>
  async (...args) => {
    await new Promise((resolve) => setImmediate(resolve));
    return call(...args);
  };

function openHandle(...args) {
  const fd = fs.openSync(...args);
  return {
    read: inTurn((first, offset, length, position) => {
      const { buffer, ...options } = Buffer.isBuffer(first) ? { buffer: first, offset, length, position } : first;
      return { buffer, bytesRead: fs.readSync(fd, buffer, options) };
    }),
    write: inTurn((buffer, ...rest) => ({ buffer, bytesWritten: fs.writeSync(fd, buffer, ...rest) })),
    writeFile: inTurn((content) => fs.writeFileSync(fd, content)),
    stat: inTurn(() => fs.fstatSync(fd)),
    datasync: inTurn(() => fs.fdatasyncSync(fd)),
    close: inTurn(() => fs.closeSync(fd)),
  };
}

const CALLS = ['readFile', 'readdir', 'writeFile', 'mkdir', 'rename', 'link', 'rm', 'rmdir', 'stat', 'open'];

/** In a home or the samples, node:fs/promises makes the same system calls on this thread. Returns what undoes that. */
export function skipThreadPool() {
  const originals = Object.fromEntries(CALLS.map((name) => [name, promises[name]]));
  for (const name of CALLS) {
    const direct = inTurn(name === 'open' ? openHandle : fs[`${name}Sync`]);
    promises[name] = (path, ...rest) => (isQuick(path) ? direct : originals[name])(path, ...rest);
  }
  syncBuiltinESMExports();
  return () => {
    Object.assign(promises, originals);
    syncBuiltinESMExports();
  };
}
