// npm run bench -- [PART...] [--runs N] [--keep DIR] [--against DIR]. It prints Markdown tables; docs/performance.md explains them.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { benchAgainst } from './against.js';
import { benchBudgets } from './budgets.js';
import { benchData } from './data.js';
import { benchLiveDay } from './live-day.js';
import { cleanEnvironment } from './measure.js';
import { benchPublishing } from './publishing.js';
import { benchRender } from './render.js';
import { benchRenderers } from './renderers.js';
import { benchTokens } from './tokens.js';
import { benchTurns } from './turns.js';
import { benchWatches } from './watches.js';
import { makeWorkloads } from './workloads.js';

const PARTS = {
  render: benchRender,
  publishing: benchPublishing,
  against: benchAgainst,
  budgets: benchBudgets,
  tokens: benchTokens,
  turns: benchTurns,
  day: benchLiveDay,
  renderers: benchRenderers,
  data: benchData,
  // Last, as it swells this process, and a child's peak memory starts from its parent's.
  watches: benchWatches,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '7' }, keep: { type: 'string' }, against: { type: 'string' } },
});
const runs = Number(values.runs);
if (!(runs >= 1) || positionals.some((part) => !Object.hasOwn(PARTS, part))) {
  console.error(`Usage: npm run bench -- [${Object.keys(PARTS).join('|')}]... [--runs N] [--keep DIR] [--against DIR]`);
  process.exit(2);
}

const home = mkdtempSync(join(tmpdir(), 'ridgetext-bench-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));
const folder = resolve(values.keep ?? home);
mkdirSync(folder, { recursive: true });
const setting = {
  workloads: makeWorkloads(folder),
  folder,
  env: cleanEnvironment(home),
  runs,
  against: values.against,
};

console.log(`Node ${process.versions.node} on ${cpus().length} × ${cpus()[0].model}. Medians of ${runs} runs.`);
for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[part](setting);
