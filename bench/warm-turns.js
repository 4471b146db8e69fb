// node warm-turns.js CHECKOUT TEXT: prints the median CPU of a turn, as twenty people send the text to one running app.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { median } from './measure.js';

const [root, text] = process.argv.slice(2);
const { createApp } = await import(pathToFileURL(join(root, 'bin/library.mjs')).href);
const app = await createApp();
const cpu = [];
for (let person = 0; person < 20; person++) {
  const start = process.cpuUsage();
  const { status } = await app.respond(text, { session: `person ${person}` });
  if (status !== 'ok') throw new Error(`The reply was ${status}.`);
  const { user, system } = process.cpuUsage(start);
  cpu.push((user + system) / 1000);
}
await app.close();
console.log(JSON.stringify({ cpuMs: median(cpu) }));
