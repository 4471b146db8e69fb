// Faults of the file system, in this process. Tests may run as root, whom no permission stops.
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { afterTest } from './cleanup.ts';

const CALLS = ['open', 'readFile', 'readdir', 'writeFile', 'mkdir', 'rename', 'link', 'rm', 'rmdir', 'utimes'];

/** Awaits `before(name, args)` ahead of each call to node:fs/promises. It returns what undoes that. */
export function interceptDisk(before) {
  const originals = Object.fromEntries(CALLS.map((name) => [name, fs[name]]));
  for (const name of CALLS) {
    fs[name] = async (...args) => {
      await before(name, args);
      return originals[name](...args);
    };
  }
  syncBuiltinESMExports();
  const restore = () => {
    Object.assign(fs, originals);
    syncBuiltinESMExports();
  };
  afterTest(restore);
  return restore;
}

export const isWrite = (name, [, mode = 'r']) => (name === 'open' ? mode !== 'r' : !name.startsWith('read'));

export const diskError = (code, syscall, [path]) => Object.assign(new Error(code), { code, syscall, path });

export function makeReadOnly(folder) {
  return interceptDisk((name, args) => {
    if (isWrite(name, args) && String(args[0]).startsWith(folder)) throw diskError('EROFS', name, args);
  });
}
