// Real server programs on loopback. Each is ended, by its process id, when its test ends.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterTest } from './cleanup.ts';
import { start } from './sandbox.ts';

const givenOut = new Set();

/** Never the same one twice, since a caller may ask for several before it listens on any. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  if (givenOut.has(port)) return freePort();
  givenOut.add(port);
  return port;
}

async function isListening(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Resolves once the port answers. A program that is missing, or ends first, fails the test. */
export async function startServer(program, args, port, { timeout = 40_000, ...options } = {}) {
  // Debian keeps servers where an ordinary user's PATH does not look.
  const env = { PATH: `${process.env.PATH}:/usr/sbin:/usr/local/sbin`, ...options.env };
  const { child, printed, done } = start(program, args, { ...options, env });
  let ending = '';
  const ended = done.then(
    ({ code, signal }) => (ending = `ended (${signal ?? code})`),
    (error) => (ending = `could not start (${error.code}); is it installed?`),
  );
  async function stop(signal = 'SIGTERM') {
    if (child.pid) child.kill(signal);
    await ended;
  }
  afterTest(() => stop('SIGKILL'));
  const deadline = Date.now() + timeout;
  while (!(await isListening(port))) {
    if (ending || Date.now() > deadline)
      throw new Error(`${program} ${ending || `never opened port ${port}`}\n${printed.stdout}${printed.stderr}`);
    await sleep(25);
  }
  return { child, printed, done, stop };
}
