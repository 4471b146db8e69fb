// The bytes that reach the model for "fires near the trail". A stand-in model on loopback counts what it is sent.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { grouped, printTable, ridgetext, run, verdict } from './measure.js';
import { fires, trail, writeCollection } from './workloads.js';

/** A rule of thumb for English and JSON. Digits cost more, so it flatters the GeoJSON. */
const BYTES_PER_TOKEN = 4;

const CALLS = [
  ['retrieve_wildfire_layer', { location: 'PCT', radiusMiles: 100 }],
  ['retrieve_trail_layer', { trailName: 'PCT' }],
  ['generate_map', {}],
];

export async function benchTokens({ folder, env }) {
  const rows = [];
  for (const count of [10, 100, 847, 10_000, 100_000]) {
    const { data, geoJsonBytes } = writeReplay(join(folder, `replay-${count}`), count);
    const { reply, lastRequestBytes } = await exchange(data, env);
    if (reply.tools[0].result.featureCount !== count) throw new Error(`Unexpected reply: ${JSON.stringify(reply)}`);
    const { toolResultBytes } = reply.usage;
    const withTokens = (bytes) => `${grouped(bytes)} B, ${grouped(bytes / BYTES_PER_TOKEN)} tokens`;
    rows.push([
      grouped(count),
      `${toolResultBytes} B (600 B ${verdict(toolResultBytes <= 600)})`,
      `${grouped(geoJsonBytes)} B`,
      withTokens(lastRequestBytes),
      withTokens(lastRequestBytes - toolResultBytes + geoJsonBytes),
    ]);
  }
  printTable(
    'What the model reads',
    ['Fires', 'Tool results', 'The GeoJSON instead', 'Whole request', 'Whole request with the GeoJSON'],
    rows,
  );
  const definitions = Buffer.byteLength(run(ridgetext('tools', '--json'), env).stdout.trim());
  console.log(`\nThe map tools' definitions: ${grouped(definitions)} B (11,000 B ${verdict(definitions <= 11_000)}).`);
  console.log(`Tokens are bytes divided by ${BYTES_PER_TOKEN}, not counted by a tokenizer.`);
}

function writeReplay(data, count) {
  mkdirSync(join(data, 'trails'), { recursive: true });
  writeFileSync(
    join(data, 'scenario.json'),
    JSON.stringify({ now: '2026-08-14T21:00:00Z', fictional: true, covers: [-126, 44, -117, 51] }),
  );
  const files = [
    writeCollection(join(data, 'perimeters.geojson'), fires(count, 18)),
    writeCollection(join(data, 'trails/pct.geojson'), trail(2000)),
  ];
  return { data, geoJsonBytes: files.reduce((bytes, file) => bytes + statSync(file).size, 0) };
}

async function exchange(data, env) {
  const requestBytes = [];
  const server = createServer(async (request, response) => {
    requestBytes.push(Buffer.concat(await request.toArray()).length);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(streamOf(requestBytes.length === 1));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // The small model sees no tool result.
  const model = {
    ANTHROPIC_API_KEY: 'stand-in',
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    RIDGETEXT_SMALL_MODEL: 'none',
  };
  const [program, ...args] = ridgetext(
    'chat',
    'fires near the trail',
    '--json',
    '--data',
    data,
    '--base',
    'none',
    '--session',
    data,
  );
  const { stdout } = await promisify(execFile)(program, args, { env: { ...env, ...model } }).finally(() =>
    server.close(),
  );
  return { reply: JSON.parse(stdout), lastRequestBytes: requestBytes.at(-1) };
}

function streamOf(callsTools) {
  const blocks = callsTools
    ? CALLS.map(([name, input], at) => ({ type: 'tool_use', id: `toolu_${at}`, name, input }))
    : [{ type: 'text', text: 'Here is the map.' }];
  const usage = { input_tokens: 0, output_tokens: 0 };
  const events = [
    { type: 'message_start', message: { role: 'assistant', content: [], usage } },
    ...blocks.flatMap((content_block, index) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: callsTools ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}
