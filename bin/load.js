// Node 20 cannot run TypeScript, and a `prepare` or `build` script breaks global installs from git.
// So the first run bundles src/, and later runs reuse the bundle until a source file changes.
const { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { Script } = require('node:vm');

const ROOT = dirname(__dirname);

/** The bundles in use, by kind. A thread is given its parent's, so that both run the same code whatever has changed since. */
const folders = {};
exports.folders = folders;

/** ES modules, for the library and for the chat screen, whose ink cannot be loaded any other way. */
exports.importModules = async (entry) => {
  const folder = await findOrBuild('modules');
  return import(require('node:url').pathToFileURL(join(folder, `${entry}.mjs`)).href);
};

/** The same chunks as scripts. V8 can cache a script's compiled code, which Node 20 does not do by itself. */
exports.requireScripts = async (entry) => {
  const folder = await findOrBuild('scripts');
  const loaded = new Map();
  const uncached = [];
  function requireChunk(name) {
    if (!name.startsWith('./')) return require(name);
    if (!loaded.has(name)) {
      const filename = `${folder}/${name.slice(2)}`;
      const cachePath = `${filename}.${process.version}`;
      const cachedData = existsSync(cachePath) ? readFileSync(cachePath) : undefined;
      const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
      if (!cachedData || script.cachedDataRejected) uncached.push([script, cachePath]);
      loaded.set(name, { exports: {} });
      script.runInThisContext()(loaded.get(name), requireChunk);
    }
    return loaded.get(name).exports;
  }
  // V8's code cache holds only the functions that have run, so it is saved at exit.
  process.once('exit', () => uncached.every(saveCache));
  return requireChunk(`./${entry}.js`);
};

/** Returns false if the cache cannot be saved, which only makes the next start slower. */
function saveCache([script, path]) {
  const draft = `${path}.${process.pid}-${require('node:worker_threads').threadId}`;
  try {
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, path);
    return true;
  } catch {
    if (existsSync(draft)) rmSync(draft);
    return false;
  }
}

async function findOrBuild(kind) {
  if (!folders[kind]) {
    const own = join(ROOT, '.bundle', `${kind}-${fingerprint()}`);
    folders[kind] = existsSync(own) ? own : await require('./build.js').build(kind, own);
  }
  return folders[kind];
}

/** Changes when the package moves or a source file does. FNV-1a, as node:crypto is slow to load. */
function fingerprint() {
  const text = ROOT + ['package.json', 'bin/build.js', 'src'].map((name) => stampOf(`${ROOT}/${name}`)).join();
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

function stampOf(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return `${stats?.mtimeMs} ${stats?.size}`;
  return readdirSync(path)
    .map((name) => name + stampOf(`${path}/${name}`))
    .join();
}
