// Bundles src/ for load.js.
const {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} = require('node:fs');
const { basename, dirname, join } = require('node:path');

const ROOT = dirname(__dirname);
const HOUR = 3_600_000;

const KINDS = {
  modules: {
    entryPoints: { main: 'src/cli/main.ts', index: 'src/index.ts' },
    outExtension: { '.js': '.mjs' },
    // Bundled CommonJS packages still require Node's own modules.
    banner: {
      js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
    },
    // ink imports this only when debugging, and does not install it.
    alias: { 'react-devtools-core': 'node:util' },
  },
  scripts: { entryPoints: { main: 'src/cli/main.ts' }, external: ['*/screen.tsx'] },
};

const AS_SCRIPT = {
  format: 'cjs',
  supported: { 'dynamic-import': false },
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: 'none',
  banner: "(function (module, require) { 'use strict';",
  footer: '})',
};

/** Gives the folder that holds the bundle: the one asked for or, if that is read-only, one in the user's cache. */
exports.build = async (kind, folder) => {
  const { default: envPaths } = await import('env-paths');
  const cached = join(envPaths('ridgetext', { suffix: '' }).cache, 'bundle', basename(folder));
  if (existsSync(cached)) return cached;
  return buildInto(folder, kind).catch((error) => {
    if (!['EACCES', 'EPERM', 'EROFS'].includes(error.code)) throw error;
    return buildInto(cached, kind);
  });
};

async function buildInto(folder, kind) {
  const parent = dirname(folder);
  mkdirSync(parent, { recursive: true });
  removeOldBundles(parent, kind);
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    for (const file of await compile(draft, kind)) writeFileSync(file.path, file.text);
    chmodSync(draft, 0o755);
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Scripts start in parallel: losing the race to an identical bundle is fine.
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

async function compile(outdir, kind) {
  const esbuild = require('esbuild');
  const { outputFiles } = await esbuild.build({
    ...KINDS[kind],
    absWorkingDir: ROOT,
    format: 'esm',
    splitting: true,
    outdir,
    write: false,
    bundle: true,
    platform: 'node',
    target: 'node20',
    jsx: 'automatic',
    logLevel: 'silent',
    define: { BUNDLED_PACKAGE_ROOT: JSON.stringify(ROOT), 'process.env.NODE_ENV': '"production"' },
  });
  // esbuild splits only ES modules, so scripts are made from those.
  const finish = async ({ path, text }) => ({
    path,
    text: kind === 'scripts' ? (await esbuild.transform(text, AS_SCRIPT)).code : text,
  });
  return Promise.all(outputFiles.map(finish)).finally(esbuild.stop);
}

/** A running process still loads chunks from the bundle it started with, so the newest and recent ones stay. */
function removeOldBundles(parent, kind) {
  const builtAt = (folder) => statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const folders = readdirSync(parent)
    .filter((name) => name.startsWith(kind))
    .map((name) => join(parent, name));
  for (const folder of folders.sort((a, b) => builtAt(b) - builtAt(a)).slice(1)) {
    if (Date.now() - builtAt(folder) > HOUR) rmSync(folder, { recursive: true, force: true });
  }
}
