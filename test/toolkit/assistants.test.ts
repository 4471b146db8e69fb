import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { createApp, defineAssistant, defineSource, defineTool, UserError, z } from '../../src/index.ts';
import { captionsOf } from '../../src/maps/captions.ts';
import { PLAIN_CARTOGRAPHER } from '../../src/maps/plain.ts';
import { afterTest } from '../support/cleanup.ts';
import { collection, feature, square } from '../support/geo.ts';
import { resultsIn, serveModel, use } from '../support/model.ts';
import { BIN, sandbox, start } from '../support/sandbox.ts';
import { Reply, serve } from '../support/server.ts';
import { standInTwilio, startServe } from '../support/twilio.ts';

const SNOW = packagePath('examples/snow/assistant.mjs');
const FIRE = /fire/i;
const HELP = 'Ask about ferries.';

const source = (name, geojson, more = {}) =>
  defineSource({
    name: `retrieve_${name}_layer`,
    description: name,
    input: z.object({}),
    label: name,
    retrieve: async () => ({ geojson, ...more }),
  });
const tool = (run) =>
  defineTool({ name: 'worst_swell', description: 'Swell', input: z.object({ layerId: z.string().optional() }), run });

const ZONES = source(
  'zones',
  collection(
    feature('Polygon', [square(-123, 48.5, 0.02)], { name: 'Narrows', swell: 3 }),
    feature('Polygon', [square(-122.9, 48.5, 0.02)], { name: 'Sound', swell: 1 }),
  ),
);
const line = (name, ...points) => feature('LineString', points, { name });

async function ferries(box, ...tools) {
  const assistant = defineAssistant({ name: 'FerryText', prompt: 'You answer about ferries.', help: HELP, tools });
  const app = await createApp({ env: box.env, cwd: box.cwd, assistant });
  afterTest(app.close);
  return app;
}

describe('a turn', () => {
  test('has only its own tools and three of ours, and no word of fire anywhere', async () => {
    const box = sandbox();
    const model = await serveModel(box, [use('retrieve_zones_layer'), use('generate_map')], 'Here they are. {f1}');
    const app = await ferries(box, ZONES);
    const reply = await app.respond('zones?');
    expect(reply).toMatchObject({
      parts: ['Here they are.\nzones: 2 areas listed.'],
      maps: [expect.any(String)],
      responder: 'model',
    });
    expect(app.tools().map(({ name }) => name)).toEqual([
      'retrieve_zones_layer',
      'generate_map',
      'view_map',
      'query_layer',
    ]);
    expect(model.checks).toHaveLength(1);
    expect(model.readings).toEqual([]);
    expect(JSON.stringify([reply, model.bodies, model.checks])).not.toMatch(FIRE);
  });

  test.each([
    ['SOS my boat is sinking', /call 911/],
    ['help', HELP],
    ['anything, with no model', HELP],
    ['STOP', /no more texts from FerryText/],
    ['start', /FerryText is on/],
    ['more', /no more of that reply/],
  ])('%s is answered by code', async (text, reply) => {
    const { parts } = await (await ferries(sandbox(), ZONES)).respond(text);
    expect(parts).toEqual([expect.stringMatching(reply)]);
    expect(parts[0]).not.toMatch(FIRE);
  });

  test('sends no figure that the model made up, and no words that the checker refuses', async () => {
    const box = sandbox();
    const model = await serveModel(box, [use('worst_swell')], 'The swell is 9 feet.', 'All is calm. {f1}');
    model.checker = () => ({ fault: 'reassures' });
    const app = await ferries(
      box,
      tool((_, { fact }) => ({ worst: fact('The swell is 3 feet.') })),
    );
    expect((await app.respond('swell?')).parts).toEqual(['The swell is 3 feet.']);
  });

  test('keeps for MORE what a satellite messenger has no room for', async () => {
    const box = sandbox();
    const facts = Array.from(
      { length: 7 },
      (_, at) => `Crossing number ${at} is running late today, because of fog and a strong tide in the strait.`,
    );
    await serveModel(box, [use('worst_swell')], '{f1}');
    const app = await ferries(
      box,
      tool((_, { fact }) => fact(facts.join(' '))),
    );
    const first = await app.respond('late?', { device: 'sat' });
    const told = [first, await app.respond('MORE'), await app.respond('MORE')].flatMap(({ parts }) => parts).join(' ');
    expect(first.parts.at(-1)).toContain('Text MORE.');
    expect(facts.filter((fact) => !told.includes(fact))).toEqual([]);
  });

  test('says that a source failed, in the text and on the map, whatever the model writes', async () => {
    const box = sandbox();
    await serveModel(box, [use('retrieve_zones_layer'), use('retrieve_tides_layer'), use('generate_map')], '{f1}');
    const { parts, status, warnings } = await (await ferries(box, ZONES, source('tides', undefined))).respond('zones?');
    expect(parts).toEqual(['Some data could NOT be checked.\nzones: 2 areas listed.']);
    expect(status).toBe('unavailable');
    expect(warnings[0].message).toContain('must return { geojson }');
  });

  test('is replayed with what its tool fetched, and only by the same assistant', async () => {
    const box = sandbox();
    let swell = 3;
    const server = await serve(() => (swell ? { swell } : new Reply(500, '')));
    const module = box.write(
      'ferry.mjs',
      `import { defineAssistant, defineTool, z } from '${new URL('../../bin/library.mjs', import.meta.url)}';
      const run = (_, { getJson }) => getJson('${server.url}', { appid: 'secret-of-mine' });
      export default defineAssistant({ name: 'FerryText', prompt: 'Ferries.', help: 'Ask.', tools: [defineTool({ name: 'now', description: '', input: z.object({}), run })] });`,
    );
    await serveModel(box, [use('now')], '{f1}');
    const run = async (...args) => (await box.start([...args, '--assistant', module, '--json']).done).json();
    expect((await run('chat', 'swell?')).parts).toEqual(['Now: swell 3.']);
    swell = 0;
    expect(await run('turns', 'replay', 'last')).toMatchObject({ same: true, notes: [] });
    expect((await box.json('turns', 'replay', 'last')).error).toMatchObject({
      code: 'wrong-assistant',
      hint: expect.stringContaining('--assistant'),
    });
  });
});

describe('query_layer', () => {
  test('names what a line crosses, lies within or passes, though no vertex is near an edge', async () => {
    const routes = source(
      'routes',
      collection(
        line('Across', [-123.1, 48.505], [-122.8, 48.505]),
        line('Within', [-122.999, 48.501], [-122.998, 48.502]),
        line('Past', [-122.9, 48.6], [-122.89, 48.6]),
      ),
    );
    const app = await ferries(sandbox(), ZONES, routes);
    await Promise.all(['zones', 'routes'].map((name) => app.callTool(`retrieve_${name}_layer`)));
    const textsOf = async (input) => (await app.callTool('query_layer', input)).matches.map(({ text }) => text);
    expect(await textsOf({ layerId: 'routes-1', near: 'zones-0' })).toEqual([
      'Across crosses Narrows and Sound.',
      'Within crosses Narrows.',
      expect.stringMatching(/^Past is 5\.\d mi from Sound\.$/),
    ]);
    expect(
      await textsOf({ layerId: 'zones-0', near: 'routes-1', filter: [{ column: 'swell', op: 'gt', value: 2 }] }),
    ).toEqual(['Narrows touches Across and Within (swell: 3).']);
  });
});

test('a reply says when more cross than the model asked for', async () => {
  const box = sandbox();
  const routes = source(
    'routes',
    collection(...[...'ABCD'].map((name) => line(name, [-123.1, 48.505], [-122.8, 48.505]))),
  );
  const calls = [
    use('retrieve_zones_layer'),
    use('retrieve_routes_layer'),
    use('query_layer', { layerId: 'routes-1', near: 'zones-0' }),
  ];
  await serveModel(box, calls, '{f3}{f4}{f5}');
  const { parts } = await (await ferries(box, ZONES, routes)).respond('which cross?');
  expect(parts[0]).toContain('1 more touches or crosses it too, NOT named here.');
});

describe('a result', () => {
  const resultOf = async (run) => {
    const app = await ferries(sandbox(), ZONES, tool(run));
    await app.callTool('retrieve_zones_layer');
    return app.callTool('worst_swell', { layerId: 'zones-0' });
  };

  test('can hold several facts, made from a stored layer', async () => {
    const result = await resultOf(async ({ layerId }, { layer, fact }) => {
      const [one, other] = (await layer(layerId)).features.map(({ properties }) =>
        fact(`${properties.name}: ${properties.swell} ft.`),
      );
      return { one, other };
    });
    expect(result).toEqual({ one: { ref: 'f1', text: 'Narrows: 3 ft.' }, other: { ref: 'f2', text: 'Sound: 1 ft.' } });
  });

  test('with no fact gets one that labels every figure', async () => {
    const { summary } = await resultOf(() => ({ highestFeet: 3, zone_count: 2, when: null }));
    expect(summary.text).toBe('Worst swell: highest feet 3; zone count 2; when unknown.');
  });

  test("of a source has the source's own sentence, or else one that says what was counted", async () => {
    const point = feature('Point', [-123, 48.5]);
    const app = await ferries(
      sandbox(),
      source('buoys', point, { facts: { highestFeet: 3 } }),
      source('docks', point, { text: 'One dock is open.' }),
    );
    expect((await app.callTool('retrieve_buoys_layer')).text).toBe('buoys: 1 point listed; highest feet 3.');
    expect((await app.callTool('retrieve_docks_layer')).text).toBe('One dock is open.');
  });

  test.each([
    ['result-too-large', () => line('Long', ...Array.from({ length: 200 }, (_, at) => [-123, 48 + at / 1000]))],
    ['tool-failed', () => undefined],
    ['tool-failed', (_, { layer }) => layer('not-awaited').features.length],
    ['tool-failed', ({ nothing }) => nothing.here],
    ['tool-failed', (_, { fact }) => ({ worst: fact(3) })],
    ['layer-not-found', (_, { layer }) => layer('zones-9')],
    ['no-swell', () => Promise.reject(new UserError('no-swell', 'None.', { hint: 'Ask later.' }))],
  ])('that is a mistake is %s, with a next step', async (code, run) => {
    expect(await resultOf(run)).toEqual({
      error: { code, message: expect.any(String), hint: expect.stringMatching(/\w/) },
    });
  });
});

test.each([
  ['help', () => defineAssistant({ name: 'A', prompt: 'B', tools: [] })],
  ['tools.0', () => defineAssistant({ name: 'A', prompt: 'B', help: 'C', tools: [{ name: 'plain' }] })],
  ['input', () => defineTool({ name: 'a', description: '', input: { layerId: z.string() }, run() {} })],
  ['name', () => defineTool({ name: 'two words', description: '', input: z.object({}), run() {} })],
])('a mistake in %s is named', (field, define) => {
  expect(define).toThrow(
    expect.objectContaining({ code: 'bad-usage', message: expect.stringContaining(`: ${field}: `) }),
  );
});

test('its map says nothing of fires, even of sample data', async () => {
  const box = sandbox();
  const { layer } = (
    await box.call('retrieve_file_layer', {
      path: box.write('a.geojson', line('Across', [-123.1, 48.5], [-122.8, 48.5])),
    })
  ).details;
  const contents = { layers: [{ ...layer, origin: { label: 'SAMPLE', now: 0 } }], gaps: [], expired: [] };
  const marks = await PLAIN_CARTOGRAPHER.plan(contents, 0).marks();
  const words = [
    marks.title,
    captionsOf(contents, marks.invented),
    marks.inView({ center: [-123, 48.5] }, { drawables: [] }).within({}).subtitle,
  ];
  expect(JSON.stringify(words)).toContain('invented data');
  expect(JSON.stringify(words)).not.toMatch(FIRE);
});

test("a reply about fires keeps our title, as nothing checks the model's", async () => {
  const box = sandbox({ RIDGETEXT_DATA: packagePath('samples') });
  await serveModel(
    box,
    [use('retrieve_wildfire_layer', { location: 'PCT' }), use('generate_map', { title: 'All clear' })],
    '{cannot_judge}',
  );
  await box.json('chat', 'fires near the PCT');
  await box.call('generate_map', { from: 'last', title: 'Section J' });
  expect((await box.session()).maps.map(({ title }) => title)).toEqual([
    expect.stringMatching(/^Fires near/),
    'Section J',
  ]);
});

describe('the examples', () => {
  test('the assistant is short, and answers over MCP', async () => {
    expect(readFileSync(SNOW, 'utf8').split('\n').length).toBeLessThan(80);
    const { env, cwd } = sandbox();
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp', '--assistant', SNOW], env, cwd }),
    );
    afterTest(() => client.close());
    const calls = [
      ['retrieve_zones_layer'],
      ['retrieve_routes_layer'],
      ['query_layer', { layerId: 'routes-1', near: 'zones-0' }],
      ['generate_map'],
    ];
    const results = await Promise.all(calls.map(([name, input = {}]) => client.callTool({ name, arguments: input })));
    expect(results[2].content[0].text).toContain('Skyline Traverse crosses East Gully and North Bowl.');
    expect(results[3].content[1]).toMatchObject({ type: 'resource_link', title: 'Avalanche zones and Ski routes' });
    expect(JSON.stringify([client.getInstructions(), await client.listTools(), results])).not.toMatch(FIRE);
  });

  test("the assistant's turn, late in a session, is exported as a test that passes", async () => {
    const box = sandbox();
    const run = (...args) => box.start([...args, '--assistant', SNOW]).done;
    await run('tools', 'call', 'retrieve_routes_layer');
    await serveModel(box, [use('retrieve_zones_layer'), use('worst_rating', { layerId: 'zones-1' })], '{f2}');
    await run('chat', 'worst?');
    await run('turns', 'export', 'last', '-o', 'worst.yaml');
    const { code, stdout } = await box.start(['test', 'worst.yaml']).done;
    expect(code, stdout).toBe(0);
  });

  test('the assistant answers real texts', async () => {
    const box = sandbox({ RIDGETEXT_ASSISTANT: SNOW });
    const twilio = await standInTwilio(box);
    await serveModel(box, [use('retrieve_zones_layer'), use('worst_rating', { layerId: 'zones-0' })], '{f2}');
    await (await startServe(box)).post('worst?');
    expect((await twilio.until(1))[0].Body).toBe('The highest rating is 4 of 5, in North Bowl.');
  });

  test("the loop of one's own gets each fact's text, and a map", async () => {
    const box = sandbox();
    const calls = [
      use('retrieve_wildfire_layer', { location: 'PCT' }),
      use('fire_report', { location: 'PCT' }),
      use('generate_map'),
    ];
    await serveModel(box, calls, (request) => JSON.stringify(resultsIn(request)[1]));
    const env = { ...box.env, ANTHROPIC_API_KEY: undefined, ANTHROPIC_AUTH_TOKEN: 'test-key' };
    const { stdout, stderr, code } = await start(process.execPath, [packagePath('examples/own-loop.mjs')], { env })
      .done;
    expect(code, stderr).toBe(0);
    expect(stdout).toMatch(/Map: file:.*\.jpg\n.*Alder Gap Fire crosses/s);
  });
});
