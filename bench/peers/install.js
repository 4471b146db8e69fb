// The peers are for the benchmark only: neither is a dependency of the package.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { inProject } from '../measure.js';

/** A Python that has Mapnik. */
export function findMapnik() {
  const python = ['/usr/bin/python3', 'python3'].find((each) => spawnSync(each, ['-c', 'import mapnik']).status === 0);
  if (!python) console.error('Mapnik is left out. To add it: sudo apt-get install python3-mapnik');
  return python;
}

export function installStaticmaps() {
  const prefix = inProject('node_modules/.cache/bench');
  const path = join(prefix, 'node_modules/staticmaps');
  if (!existsSync(path))
    spawnSync('npm', ['install', '--prefix', prefix, '--no-audit', '--no-fund', 'staticmaps@1.13'], {
      stdio: ['ignore', 2, 2],
    });
  if (existsSync(path)) return path;
  console.error('staticmaps is left out: it could not be installed.');
  return undefined;
}
