// The unit suite makes and removes thousands of stores, and syncs every write to them.
import { accessSync, constants, mkdtempSync, readFileSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';

const MEMORY = '/dev/shm';
const NEEDED_BYTES = 2 ** 30;

/** A container's is often small, or runs no programs, and only Linux has one. */
function isUsable() {
  try {
    accessSync(MEMORY, constants.W_OK);
    const { bavail, bsize } = statfsSync(MEMORY);
    return bavail * bsize > NEEDED_BYTES && !/ \/dev\/shm .*noexec/.test(readFileSync('/proc/mounts', 'utf8'));
  } catch {
    return false;
  }
}

/** Puts the suite's temporary folders in memory, where that is possible. */
export function setup(project) {
  if (!isUsable()) return undefined;
  const folder = mkdtempSync(join(MEMORY, 'ridgetext-'));
  project.provide('tempRoot', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
