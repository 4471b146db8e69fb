import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../src/base/package.ts';

export const PAGES = [
  'README.md',
  ...readdirSync(packagePath('docs'), { recursive: true }).flatMap((name) =>
    name.endsWith('.md') ? `docs/${name}` : [],
  ),
];
export const textOf = (path) => readFileSync(packagePath(path), 'utf8');
export const blocksIn = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, block]) => block);
export const unwrapped = (text) => text.replace(/\s+/g, ' ').trim();
