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

const ENTRIES = { main: 'src/frontends/cli/main.ts', thread: 'src/commands/threads/thread.ts' };

const KINDS = {
  modules: {
    entryPoints: { ...ENTRIES, index: 'src/index.ts' },
    outExtension: { '.js': '.mjs' },
    // Bundled CommonJS packages still require Node's own modules.
    banner: {
      js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
    },
    // ink imports this only when debugging, and does not install it.
    alias: { 'react-devtools-core': 'node:util' },
  },
  scripts: { entryPoints: ENTRIES, external: ['*/screen.tsx'] },
};

const SOURCE_MAPS = { sourcemap: 'external', sourcesContent: false };

const AS_SCRIPT = {
  ...SOURCE_MAPS,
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
    for (const { name, code, map } of await compile(kind)) {
      writeFileSync(join(draft, name), code);
      // Read only when a trace is printed, by src/frontends/cli/trace.ts.
      writeFileSync(join(draft, `${name}.map`), map);
    }
    chmodSync(draft, 0o755);
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Scripts start in parallel: losing the race to an identical bundle is fine.
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

async function compile(kind) {
  const esbuild = require('esbuild');
  const { outputFiles } = await esbuild.build({
    ...KINDS[kind],
    absWorkingDir: ROOT,
    format: 'esm',
    splitting: true,
    // Nothing is written to `outdir`. It only makes the paths in source maps relative to the package.
    outdir: ROOT,
    write: false,
    ...SOURCE_MAPS,
    bundle: true,
    platform: 'node',
    target: 'node20',
    jsx: 'automatic',
    logLevel: 'silent',
    define: { BUNDLED_PACKAGE_ROOT: JSON.stringify(ROOT), 'process.env.NODE_ENV': '"production"' },
  });
  const texts = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  async function finish(name) {
    const chunk = { code: texts.get(name), map: texts.get(`${name}.map`) };
    // esbuild splits only ES modules, so scripts are made from those.
    const { code, map } = kind === 'scripts' ? await esbuild.transform(withInlineMap(chunk), AS_SCRIPT) : chunk;
    return { name, code, map };
  }
  return Promise.all([...texts.keys()].filter((name) => !name.endsWith('.map')).map(finish)).finally(esbuild.stop);
}

/** esbuild follows an inline source map, so the map of the transformed code still leads back to the TypeScript. */
function withInlineMap({ code, map }) {
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(map).toString('base64')}`;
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
