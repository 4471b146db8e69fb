import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from 'vitest';
import { toolsOf } from '../../../src/app/tools.ts';
import { afterTest } from '../../support/cleanup.ts';
import { ALDER, collection, HERE, line } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { BIN, sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { serve } from '../../support/server.ts';

async function connect({ env, cwd }, ...args) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp', ...args], env, cwd }));
  afterTest(() => client.close());
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { ...JSON.parse(content[0].text), content, isError };
  };
  return { client, call };
}

test.each(['maps', 'data'])('it lists the %s tools as `tools --json` does', async (set) => {
  const box = sandbox();
  const { tools } = await (await connect(box, '--tools', set)).client.listTools();
  const listed = tools.map(({ inputSchema, annotations: _, ...rest }) => ({ ...rest, input_schema: inputSchema }));
  expect(listed).toEqual(await box.json('tools', '--tools', set));
});

test("every tool says what it may do, a user's own too, and which can destroy anything", async () => {
  const box = sandbox();
  const own = box.write(
    'water.mjs',
    `import { defineSource, z } from '${new URL('../../../bin/library.mjs', import.meta.url)}';
    export default defineSource({
      name: 'retrieve_water_layer', description: 'Queue water.', label: 'Water', input: z.object({}), retrieve() {},
    });`,
  );
  const lists = await Promise.all(
    ['maps', 'data'].map(async (set) => (await connect(box, '--tools', set, '--source', own)).client.listTools()),
  );
  const hints = new Map(lists.flatMap(({ tools }) => tools).map(({ name, annotations }) => [name, annotations]));
  expect(hints.size).toBe(toolsOf({ ownTools: [] }, 'all').length + 1);
  const flag = expect.any(Boolean);
  for (const each of hints.values())
    expect(each).toEqual({
      title: expect.any(String),
      readOnlyHint: flag,
      destructiveHint: flag,
      idempotentHint: flag,
      openWorldHint: flag,
    });
  const having = (hint) => [...hints.keys()].filter((name) => hints.get(name)[hint]).sort();
  expect(having('destructiveHint')).toEqual(['export_dataset', 'stop_watch']);
  expect(having('readOnlyHint')).toEqual([
    'count_log_levels',
    'fire_report',
    'get_air_quality',
    'get_forecast',
    'measure_way',
    'nearest_places',
    'query_layer',
    'top_log_issues',
    'view_map',
  ]);
  expect(having('openWorldHint')).toEqual(
    expect.arrayContaining(['fire_report', 'retrieve_dataset', 'retrieve_water_layer']),
  );
  expect(having('openWorldHint')).not.toContain('query_dataset');
});

test('a client is told never to give an all-clear, and may send a number as text', async () => {
  const { client, call } = await connect(sampleSandbox());
  expect(client.getInstructions()).toContain('Never say that a route is safe, clear or open');
  expect((await call('retrieve_wildfire_layer', { location: HERE, radiusMiles: '10' })).radiusMiles).toBe(10);
});

test('layers stack in arrival order, and the map comes as a link that can be read', async () => {
  const box = await liveSandbox({ perimeters: () => sleep(400, collection(ALDER)) });
  box.write('walk.geojson', line(-121.4, 47.4, -121.3, 47.5));
  const { client, call } = await connect(box);
  const [fires, trail, map] = await Promise.all([
    call('retrieve_wildfire_layer', { location: HERE }),
    call('retrieve_file_layer', { path: 'walk.geojson' }),
    call('generate_map'),
  ]);
  expect([fires.layerId, trail.layerId]).toEqual(['wildfires-0', 'trail-1']);
  expect((await box.session()).maps[0].layers).toHaveLength(2);
  expect(map.content[1]).toMatchObject({ type: 'resource_link', uri: map.mapUrl, mimeType: 'image/jpeg' });
  expect(JSON.stringify(map.content).length).toBeLessThan(600);
  const { contents } = await client.readResource({ uri: map.mapUrl });
  expect(Buffer.from(contents[0].blob, 'base64').equals(readFileSync(fileURLToPath(map.mapUrl)))).toBe(true);
  await expect(client.readResource({ uri: `file://${box.cwd}/walk.geojson` })).rejects.toThrow(
    'not one of the saved maps',
  );
  expect((await call('view_map')).content[1].type).toBe('image');
});

test('each fact comes with its sentence, and what must be told is listed', async () => {
  const { call } = await connect(sampleSandbox());
  const { fires, hotspots, mustTell } = await call('fire_report', { location: 'PCT mile 2410', heading: 'north' });
  expect(fires[0].text).toMatch(/^Alder Gap Fire crosses the trail 24 mi ahead, mi 2434\.7-2439\.5\./);
  expect(fires[0]).toMatchObject({ distanceMiles: expect.closeTo(8, 1), direction: 'NE' });
  expect(hotspots.nearest.text).toContain('unconfirmed');
  expect(mustTell).toEqual(
    expect.arrayContaining([fires[0].text, expect.stringMatching(/^Lists can miss .*closures/)]),
  );
});

test('a failure is an error result with a next step', async () => {
  const { call } = await connect(sampleSandbox());
  expect(await call('generate_map', { zoom: 'close' })).toMatchObject({ isError: true, error: { code: 'bad-input' } });
  expect(await call('retrieve_dataset', { path: 'x.csv' })).toMatchObject({
    isError: true,
    error: { code: 'unknown-tool' },
  });
});

test('a URL is fetched only below a prefix that the user allowed', async () => {
  const server = await serve(() => 'a,b\n1,2\n');
  const { call } = await connect(sandbox(), '--tools', 'data', '--allow', `${server.url}/open`);
  expect((await call('retrieve_dataset', { url: `${server.url}/open/a.csv` })).rowCount).toBe(1);
  for (const path of ['/opened.csv', '/open/../shut.csv'])
    expect((await call('retrieve_dataset', { url: server.url + path })).isError).toBe(true);
  expect(server.requests).toHaveLength(1);
});

test('stdout holds only the protocol, and piped requests are answered before it exits', async () => {
  const clientInfo = { name: 'test', version: '1' };
  const requests = [
    { method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'tools/call', params: { name: 'retrieve_wildfire_layer', arguments: { location: 'Cascades' } } },
    { method: 'tools/call', params: { name: 'generate_map' } },
  ].map((request, id) => `${JSON.stringify({ jsonrpc: '2.0', id, ...request })}\n`);
  const { code, stdout } = await sampleSandbox().start(['mcp'], { input: requests.join('') }).done;
  expect(
    stdout
      .trim()
      .split('\n')
      .map((answer) => JSON.parse(answer)),
  ).toMatchObject([0, 1, 2].map((id) => ({ id, result: {} })));
  expect(code).toBe(0);
});
