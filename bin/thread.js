// The start of every thread. It loads src/commands/threads/thread.ts from the bundle that its parent runs.
const { workerData } = require('node:worker_threads');
const { folders, importModules, requireScripts } = require('./load.js');

Object.assign(folders, workerData.folders);
(workerData.needsModules ? importModules : requireScripts)('thread').then(({ listen }) => listen(workerData.options));
