// Whatever a user gives, besides a data file, ends in a result or a named error.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { NamedError, SourceError, UserError } from '../../../src/base/errors.ts';
import { BOX, SIZE } from '../../../src/commands/options/kinds.ts';
import { scriptReport } from '../../../src/commands/report.ts';
import { digestOf } from '../../../src/engine/store/keys.ts';
import { sessionKey } from '../../../src/engine/store/store.ts';
import { fromGeoJsonBox } from '../../../src/geo/box.ts';
import { readUserStyle } from '../../../src/maps/checked-style.ts';
import { drawMap } from '../../../src/maps/draw.ts';
import { mapFromQueue } from '../../../src/maps/from-queue.ts';
import { drawingToolsOf } from '../../../src/maps/picture.ts';
import { findTrail } from '../../../src/places/find-trail.ts';
import { checkCanvasCanDraw } from '../../../src/render/canvas/subset.ts';
import { retrieveFile } from '../../../src/wildfire/tools/retrieve-file.ts';
import { afterTest } from '../../support/cleanup.ts';
import { ALDER, collection, feature, HERE, line, replay } from '../../support/geo.ts';
import { mutatedBytes, mutatedJson, seeded } from '../../support/mutate.ts';
import { imageWithDot } from '../../support/pixels.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';

/** Both ends must be met, or the inputs are too tame or too wild to prove much. */
async function expectResultOrRefusal(inputs, runs, attempt, refusals = [UserError]) {
  const ends = new Set();
  const property = fc.asyncProperty(inputs, async (input) => {
    try {
      await attempt(input);
      ends.add('result');
    } catch (error) {
      if (!refusals.some((kind) => error instanceof kind) || error.code === 'internal')
        throw new Error(`${error.stack}\nfrom ${String(input).slice(0, 900)}`);
      ends.add('refusal');
    }
  });
  await fc.assert(property, { ...seeded(runs), endOnFailure: true });
  expect([...ends].sort()).toEqual(['refusal', 'result']);
}

const mutatedText = (...texts) => fc.oneof(...texts.map((text) => mutatedBytes(Buffer.from(text)).map(String)));

async function drawer(box) {
  const app = await box.open();
  box.write('all.geojson', collection(ALDER, line(-121.4, 47.4, -121.3, 47.5), feature('Point', [-121.35, 47.45])));
  return async ({ style, ...options }) => {
    const { layer } = await retrieveFile(
      'all.geojson',
      { style, type: 'overlay' },
      { files: app.files, now: Date.now },
    );
    const request = { size: { width: 64, height: 64 }, base: 'none', bare: true, ...options };
    return drawMap({ layers: [layer], gaps: [], expired: [] }, request, await drawingToolsOf(app));
  };
}

test('--bbox and --size', async () => {
  const draw = await drawer(sandbox());
  const boxes = mutatedText('-121.6,47.3,-121.0,47.8', '179,-90,-179,90', '-180,86,360,89', '0,0,1e-320,1e-320');
  const drawBox = async (text) => {
    const { center, zoom } = (await draw({ bbox: fromGeoJsonBox(parsed(BOX, text)) })).view;
    expect([...center, zoom].every(Number.isFinite)).toBe(true);
  };
  await expectResultOrRefusal(boxes, 500, drawBox);
  const readSize = (text) => expect(Object.values(parsed(SIZE, text)).every((n) => n >= 16 && n <= 5100)).toBe(true);
  await expectResultOrRefusal(mutatedText('1200x800', '4096×16'), 300, readSize);
});

test('trail names', async () => {
  const feeds = await (await sampleSandbox().open()).feeds();
  const names = mutatedText('PCT Washington Section J', 'PCT miles 2,410-2440.5', 'pct mm 2410', 'wa j');
  const find = async (name) => expect((await findTrail(name, { feeds, memory: {} })).trail.name).toBeTruthy();
  await expectResultOrRefusal(names, 400, find, [UserError, SourceError]);
});

test('scenario.json', async () => {
  const box = replay(sandbox(), { 'perimeters.geojson': collection(ALDER) });
  const faults = { 'perimeters.geojson': { status: 'stale', asOf: '2026-08-14T19:00:00Z', problem: 'Old.' } };
  const scenario = { ...JSON.parse(readFileSync(join(box.cwd, 'replay/scenario.json'))), faults };
  await expectResultOrRefusal(mutatedJson(scenario), 200, async (bytes) => {
    box.write('replay/scenario.json', bytes);
    const { text } = await scriptReport(await box.open(), 's', { files: [], near: HERE });
    expect(text).not.toMatch(/NaN|undefined/);
  });
});

const STYLE = [
  { id: 'a', type: 'fill', filter: ['has', 'attr_IncidentName'], paint: { 'fill-color': 'red', 'fill-opacity': 0.5 } },
  { type: 'line', layout: { 'line-cap': 'round' }, paint: { 'line-width': 2, 'line-dasharray': [2, 1] } },
  { type: 'circle', paint: { 'circle-radius': ['interpolate', ['linear'], ['zoom'], 0, 2, 10, 4] } },
  { type: 'heatmap', minzoom: 0, paint: { 'heatmap-radius': 9, 'heatmap-weight': { stops: [[0, 1]] } } },
  { type: 'symbol', layout: { 'text-field': ['get', 'attr_IncidentName'], 'text-size': 9, 'text-offset': [0, 1] } },
];

test('a --style file', async () => {
  const box = sandbox();
  const draw = await drawer(box);
  const quiet = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  afterTest(() => quiet.mockRestore());
  const drawWith = async (bytes) => {
    const style = await readUserStyle(box.write('style.json', bytes), box);
    checkCanvasCanDraw(style);
    await draw({ style, bare: false, size: { width: 300, height: 300 } });
  };
  await expectResultOrRefusal(mutatedJson(STYLE), 200, drawWith);
  const deep = `{"type":"line","filter":${'["!",'.repeat(50_000)}true${']'.repeat(50_000)}}`;
  await expect(drawWith(deep)).rejects.toMatchObject({ code: 'bad-style' });
});

/** A PMTiles archive of the one tile of level 0, uncompressed. */
function archiveOf(tile) {
  const directory = Buffer.from([1, 0, 1, (tile.length & 127) | 128, tile.length >> 7, 1]);
  const header = Buffer.alloc(127);
  header.write('PMTiles\x03');
  const [metadata, data] = [127 + directory.length, 129 + directory.length];
  for (const [at, value] of [127, directory.length, metadata, 2, data, 0, data, tile.length, 1, 1, 1].entries())
    header.writeUInt32LE(value, 8 + at * 8);
  header.set([1, 1, 1, 2], 96);
  return Buffer.concat([header, directory, Buffer.from('{}'), tile]);
}

test('a .pmtiles base', async () => {
  const box = sandbox();
  const draw = await drawer(box);
  const archive = archiveOf(await imageWithDot(16, 16));
  const drawOn = (bytes) => draw({ base: box.write('base.pmtiles', bytes), zoom: 1 });
  expect((await drawOn(archive)).warnings).toMatchObject([{ code: 'base-blurred' }]);
  await expectResultOrRefusal(mutatedBytes(archive, 200), 150, drawOn);
});

test('a folder of tiles', async () => {
  const box = sandbox();
  const draw = await drawer(box);
  const tile = await imageWithDot(16, 16);
  let folders = 0;
  const level = fc.constantFrom('0', '0', '1', '29', '64', '2024');
  const inputs = fc.tuple(level, fc.oneof(fc.constant(tile), mutatedBytes(tile)), fc.boolean());
  await expectResultOrRefusal(inputs, 40, ([z, bytes, hasStray]) => {
    const base = join(box.cwd, `tiles-${folders++}`);
    mkdirSync(join(base, z, '0', hasStray ? '1.png' : ''), { recursive: true });
    writeFileSync(join(base, z, '0/0.png'), bytes);
    return draw({ base, zoom: 0, center: [-90, 0] });
  });
});

test("a session's record", async () => {
  const box = replay(sandbox(), { 'perimeters.geojson': collection(ALDER) });
  const fires = ['retrieve_wildfire_layer', { location: HERE }];
  await box.batch(fires, ['generate_map'], fires, ['retrieve_wildfire_layer', { location: '40,-100' }]);
  const app = await box.open();
  const name = digestOf(sessionKey('default'));
  const record = await box.session();
  let version = 1000;
  const use = async (bytes) => {
    version += 10;
    writeFileSync(join(box.home, 'sessions', name, `${version}.json`), `{"keepUntil":null,"record":${bytes}}`);
    await scriptReport(app, 'default', { files: [] });
    await mapFromQueue(app, 'default', { from: 'last', bare: true, size: { width: 32, height: 32 } });
  };
  await expectResultOrRefusal(mutatedJson(record), 150, use, [NamedError]);
});

function parsed(kind, text) {
  const value = kind.parse(text);
  if (kind.accepts(value)) return value;
  throw new UserError('bad-usage', kind.hint, { hint: kind.hint });
}
