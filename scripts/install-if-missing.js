// Runs before `npm start` and `npm test`, so that a fresh clone needs no separate install step.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const isMissing = (name) => !existsSync(`node_modules/${name}/package.json`);

if (Object.keys({ ...dependencies, ...devDependencies }).some(isMissing)) {
  console.error('Installing dependencies...');
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: ['ignore', 2, 2] });
}
