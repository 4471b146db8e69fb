// The first run bundles src/. Left to the tests, that could fall to one with a full disk, or to twenty processes at once.
import { execFileSync } from 'node:child_process';
import { packagePath } from '../../src/base/package.ts';

export function setup() {
  execFileSync(process.execPath, [packagePath('bin/ridgetext.js'), '--version']);
}
