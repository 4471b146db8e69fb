#!/usr/bin/env node
const { importModules, requireScripts } = require('./load.js');

const mayShowScreen = process.argv.includes('chat') && process.stdout.isTTY;
// A user's module imports the library and must share its classes, so the program then loads as ES modules too. A file
// given to `ridgetext test` may name such a module.
const { RIDGETEXT_SOURCES, RIDGETEXT_ASSISTANT } = process.env;
const hasOwnModule =
  RIDGETEXT_SOURCES ||
  RIDGETEXT_ASSISTANT ||
  process.argv.some((arg) => /^(--(source|assistant)(=|$)|test$)/.test(arg));
// Threads share libuv's pool of four, where saving an SOS would wait behind image encoding. The pool's size is fixed at
// its first use, so it is set here.
if (process.argv.includes('serve') || process.argv.includes('worker')) process.env.UV_THREADPOOL_SIZE ??= '32';
(mayShowScreen || hasOwnModule ? importModules : requireScripts)('main').then(
  ({ main }) => main(process.argv),
  (error) => {
    console.error(`ridgetext: could not prepare the program: ${error.message}`);
    console.error(`Check that the disk has room, and run "npm install" in ${require('node:path').dirname(__dirname)}.`);
    process.exitCode = 1;
  },
);
