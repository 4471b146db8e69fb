// The start of every thread. It loads the entry that src/app/threads.ts names, from the bundle that its parent runs.
const { workerData } = require('node:worker_threads');
const { folders, importModules, requireScripts } = require('./load.js');

const { entry, needsModules, setup } = workerData;
Object.assign(folders, workerData.folders);

let loading;
async function run(task) {
  loading ??= (needsModules ? importModules : requireScripts)(entry);
  return (await loading).run(setup, task);
}

// A pool calls it for each task. A thread of its own runs it once.
module.exports = run;
if (require.main === module) run();
