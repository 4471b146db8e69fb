// Node 20 cannot run TypeScript, and a `prepare` or `build` script breaks global installs from git.
// So the first run bundles src/, and later runs reuse the bundle until a source file changes.
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
const ENTRY_POINTS = { main: 'src/cli/main.ts' };
const HOUR = 3_600_000;

export async function importBundled(entry) {
  const folder = await findOrBuild(fingerprint()).catch((error) => {
    console.error(`ridgetext: could not prepare the program: ${error.message}`);
    console.error(`Check that the disk has room, and run "npm install" in ${ROOT}.`);
    process.exit(1);
  });
  return import(pathToFileURL(join(folder, `${entry}.mjs`)).href);
}

/** Changes when the package moves or a source file does. FNV-1a, as node:crypto is slow to load. */
function fingerprint() {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true }).map((name) => join('src', name));
  const stamps = ['package.json', 'bin/bundle.js', ...sources].map((name) => {
    const { mtimeMs, size } = statSync(join(ROOT, name));
    return `${name} ${mtimeMs} ${size}`;
  });
  const text = ROOT + stamps.join();
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

async function findOrBuild(name) {
  const own = join(ROOT, '.bundle', name);
  if (existsSync(own)) return own;
  const { default: envPaths } = await import('env-paths');
  const cached = join(envPaths('ridgetext', { suffix: '' }).cache, 'bundle', name);
  if (existsSync(cached)) return cached;
  return build(own).catch((error) => {
    if (!['EACCES', 'EPERM', 'EROFS'].includes(error.code)) throw error;
    return build(cached);
  });
}

async function build(folder) {
  const parent = dirname(folder);
  mkdirSync(parent, { recursive: true });
  removeOldBundles(parent);
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    for (const file of await compile(draft)) writeFileSync(file.path, file.contents);
    chmodSync(draft, 0o755);
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Scripts start in parallel: losing the race to an identical bundle is fine.
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

async function compile(outdir) {
  const esbuild = await import('esbuild');
  const { outputFiles } = await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: ENTRY_POINTS,
    outdir,
    outExtension: { '.js': '.mjs' },
    write: false,
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    jsx: 'automatic',
    logLevel: 'silent',
    define: { BUNDLED_PACKAGE_ROOT: JSON.stringify(ROOT), 'process.env.NODE_ENV': '"production"' },
    // Bundled CommonJS packages still require Node's own modules.
    banner: {
      js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
    },
    // ink imports this only when debugging, and does not install it.
    alias: { 'react-devtools-core': 'node:util' },
  });
  await esbuild.stop();
  return outputFiles;
}

/** A running process still loads chunks from the bundle it started with, so the newest and recent ones stay. */
function removeOldBundles(parent) {
  const builtAt = (folder) => statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const folders = readdirSync(parent).map((name) => join(parent, name));
  for (const folder of folders.sort((a, b) => builtAt(b) - builtAt(a)).slice(1)) {
    if (Date.now() - builtAt(folder) > HOUR) rmSync(folder, { recursive: true, force: true });
  }
}
