// Plays texts against whichever responder is configured, and scores the replies. Exits 1 if a rule is broken.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createApp } from '../../bin/library.mjs';
import { RULES } from './rules.js';
import { TEXTS } from './texts.js';

const inPackage = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'ridgetext-eval-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));

const broken = join(home, 'broken');
cpSync(inPackage('samples'), broken, { recursive: true });
for (const feed of ['perimeters.geojson', 'incidents.geojson', 'hotspots.csv'])
  writeFileSync(join(broken, feed), '<html>');

async function play({ text, after = [], device = 'phone', feeds }, session) {
  const data = feeds === 'down' ? broken : inPackage('samples');
  const app = await createApp({ home, data, base: 'none' });
  try {
    // The device is remembered, and a later text may change it.
    const [first, ...rest] = [...after, text];
    let reply = await app.respond(first, { session, device });
    for (const next of rest) reply = await app.respond(next, { session });
    return reply;
  } finally {
    await app.close();
  }
}

const scores = new Map(Object.keys(RULES).map((rule) => [rule, { kept: 0, tried: 0 }]));
const responders = new Set();
let failed = 0;
for (const [at, text] of TEXTS.entries()) {
  const reply = await play(text, `eval-${at}`);
  responders.add(reply.responder);
  const verdicts = Object.entries(RULES).map(([rule, check]) => [rule, check(reply, text)]);
  for (const [rule, verdict] of verdicts.filter(([, each]) => each !== undefined)) {
    scores.get(rule).tried++;
    scores.get(rule).kept += Number(verdict);
  }
  const faults = verdicts.filter(([, verdict]) => verdict === false).map(([rule]) => rule);
  if (faults.length > 0) {
    failed++;
    console.log(`FAILED  ${text.text}\n  reply: ${reply.parts.join(' ')}\n  not so: ${faults.join('; ')}\n`);
  }
}

for (const [rule, { kept, tried }] of scores) console.log(`${`${kept}/${tried}`.padStart(7)}  ${rule}`);
console.log(
  `\n${TEXTS.length - failed} of ${TEXTS.length} replies kept every rule. Answered by: ${[...responders].join(', ')}.`,
);
process.exitCode = failed > 0 ? 1 : 0;
