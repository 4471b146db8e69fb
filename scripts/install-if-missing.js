// Runs before `npm start` and `npm test`, so that a fresh clone needs no separate install step.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const isMissing = (name) => !existsSync(`node_modules/${name}/package.json`);

if (Object.keys({ ...dependencies, ...devDependencies }).some(isMissing)) {
  console.error('Installing dependencies...');
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  if (spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status !== 0) {
    console.error('The dependencies could not be installed. Check your connection, and run `npm install`.');
    process.exitCode = 1;
  }
}
