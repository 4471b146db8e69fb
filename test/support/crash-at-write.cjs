// Preload: kills the process at the Nth change to the store, as a power cut would, or fails it with FAIL_WITH.
const fs = require('node:fs/promises');
const { syncBuiltinESMExports } = require('node:module');

let remaining = Number(process.env.CRASH_AT);

function step() {
  if (--remaining !== 0) return;
  if (process.env.FAIL_WITH) throw Object.assign(new Error('injected'), { code: process.env.FAIL_WITH });
  process.kill(process.pid, 'SIGKILL');
}

for (const name of ['rename', 'link', 'rm']) {
  const original = fs[name];
  fs[name] = async (...args) => {
    step();
    return original(...args);
  };
}

const { open } = fs;
fs.open = async (...args) => {
  const file = await open(...args);
  const writeFile = file.writeFile.bind(file);
  file.writeFile = async (data) => {
    const bytes = Buffer.from(data);
    await writeFile(bytes.subarray(0, bytes.length >> 1));
    step();
    await writeFile(bytes.subarray(bytes.length >> 1));
  };
  return file;
};

process.on('exit', () => remaining > 0 && process.stderr.write('never crashed'));
syncBuiltinESMExports();
