import { expect, test } from 'vitest';
import { respond } from '../../src/engine/turn/respond.ts';
import { Projection } from '../../src/geo/view.ts';
import { collection, serveWfigs } from '../support/geo.ts';
import { serveModel, use } from '../support/model.ts';
import { isBlack, isFire, isTrail, ofFile } from '../support/pixels.ts';
import { sandbox } from '../support/sandbox.ts';
import { Reply, serve } from '../support/server.ts';
import { CASCADES, dataJson, dataPath, dataText } from './data.ts';

test('the six real perimeters, with the real Section J on top', async () => {
  const box = sandbox({ RIDGETEXT_DATA: CASCADES });
  expect((await box.run('queue', 'wildfire', 'Cascades')).code).toBe(0);
  expect((await box.run('queue', 'trail', 'PCT Washington Section J')).code).toBe(0);
  const [fires, trail] = await box.json('layers');
  expect(fires.featureCount).toBe(6);
  expect(Math.abs(trail.lengthMiles - 69.365)).toBeLessThan(0.1);

  const map = await box.json('render', '--bare', '--base', dataPath('tiles/alpine-lakes-relief'), '-o', 'map.png');
  const picture = await ofFile(map.path);
  const projection = new Projection({ ...map, center: [map.center.lon, map.center.lat] });
  const { nearby } = dataJson('truth/pct-wa-section-j--wfigs-wa-cascades-2022.json');
  const { features } = dataJson('replay/cascades-2022/perimeters.geojson');
  for (const { index, name, nearest_point, trail_point } of nearby) {
    const [x, y] = projection.project(nearest_point);
    const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => picture.at(x + dx, y + dy)));
    const isContained = features[index].properties.irwin_PercentContained === 100;
    const edge = { red: around.some((pixel) => isFire(...pixel)), black: around.some((pixel) => isBlack(...pixel)) };
    expect(edge, name).toEqual({ red: !isContained, black: isContained });
    expect(picture.at(...projection.project(trail_point))).toSatisfy((pixel) => isTrail(...pixel));
  }
});

test('one sentence gives that map, for under 600 bytes', async () => {
  const box = sandbox({ RIDGETEXT_DATA: CASCADES });
  const calls = [
    use('retrieve_wildfire_layer', { location: 'Cascades' }),
    use('retrieve_trail_layer', { trailName: 'PCT Washington Section J' }),
    use('generate_map'),
  ];
  await serveModel(box, calls, 'Here is the map.');
  const reply = await box.json('chat', 'show me wildfires in the Cascades with PCT Section J');
  expect(reply).toMatchObject({ status: 'ok', parts: [expect.stringMatching(/^ARCHIVE/)], maps: [expect.any(String)] });
  expect(reply.tools[0].result.featureCount).toBe(6);
  expect(reply.usage.toolResultBytes).toBeLessThanOrEqual(600);
  expect(reply.usage.bytesKeptFromModel).toBeGreaterThan(400_000);
});

test.each(['a scripted model', 'no model'])(
  '"show me wildfires near the PCT" gets its text and map with %s',
  async (kind) => {
    const box = sandbox({ RIDGETEXT_DATA: CASCADES });
    const calls = [
      use('retrieve_wildfire_layer', { location: 'PCT' }),
      use('retrieve_trail_layer', { trailName: 'PCT' }),
      use('generate_map'),
    ];
    if (kind !== 'no model') await serveModel(box, calls, 'Here is the map.');
    const { parts, maps, usage } = await box.json('chat', 'show me wildfires near the PCT');
    expect(parts).toEqual([
      expect.stringMatching(/^ARCHIVE.*heat 0\.13 mi W of mile 2454\.7.*Bolt Creek Fire.*Not checked: [^.]*closures/s),
    ]);
    expect((await ofFile(maps[0])).find(isFire).count).toBeGreaterThan(1000);
    expect((await box.session()).maps[0].layers.map(({ type }) => type)).toEqual(['wildfires', 'trail', 'hotspots']);
    if (kind !== 'no model') expect(usage.toolResultBytes).toBeLessThanOrEqual(600);
  },
);

test('the Eaton perimeter, whose first ring is a speck, is filled', async () => {
  const eaton = dataPath('recorded/wfigs/perimeters-eaton-flattened-polygon.geojson');
  const map = await sandbox().json(
    'render',
    eaton,
    '--bare',
    '--center',
    '34.2,-118.09',
    '--zoom',
    '12',
    '-o',
    'map.png',
  );
  const { milesPerPixel } = new Projection({ ...map, center: [-118.09, 34.2] });
  const acres = (await ofFile(map.path)).find(isFire).count * milesPerPixel ** 2 * 640;
  expect(acres / 14_021).toSatisfy((ratio) => ratio > 0.98 && ratio < 1.08);
});

test('recorded perimeters and incidents join into one fire each', async () => {
  const nifc = await serveWfigs({
    perimeters: dataText('recorded/wfigs/perimeters-2026-11-07-simplified.geojson'),
    incidents: dataText('recorded/wfigs/incidents-2026-11-07.geojson'),
  });
  const { details } = await sandbox({ RIDGETEXT_URL_WFIGS: nifc.url }).call('retrieve_wildfire_layer', {
    location: '45.7,-119.0',
    radiusMiles: 100,
  });
  expect(details.status).toBe('ok');
  expect(details.layer.features.count).toBe(6);
  expect(details.layer.features.indices('Polygon')).toHaveLength(2);
});

test.each([
  ['error-429-in-200.json', 'quota'],
  ['arcgis-error-499-token-required.json', 'Token Required'],
  ['arcgis-error-400-invalid-field.json', 'Invalid field'],
])('the recorded %s names its cause', async (file, cause) => {
  const nifc = await serve(() => dataText(`recorded/wfigs/${file}`));
  const { result } = await sandbox({ RIDGETEXT_URL_WFIGS: nifc.url }).call('retrieve_wildfire_layer', {
    location: 'Cascades',
  });
  expect(result.error.message).toContain(cause);
});

test('the real centerline and paged markers, served as PCTA, give official miles', async () => {
  const markers = dataJson('trails/pcta-half-mile-markers.geojson').features;
  const pcta = await serve(({ path, query }) => {
    if (path.includes('Centerline')) return dataText('trails/pct-full.geojson');
    const end = Number(query.resultOffset) + 2000;
    return {
      ...collection(...markers.slice(end - 2000, end)),
      properties: { exceededTransferLimit: end < markers.length },
    };
  });
  const { mileposts } = (
    await sandbox({ RIDGETEXT_URL_PCTA: pcta.url }).call('retrieve_trail_layer', { trailName: 'PCT' })
  ).details.layer;
  for (const check of dataJson('truth/trails.json').marker_checks.filter(({ offset_m }) => offset_m < 100)) {
    expect(mileposts.find(([, official]) => official === check.pcta_mile)[0]).toBeCloseTo(check.mile_on_pct_full, 2);
  }
});

test.each([
  ['parallel-tools', 2],
  ['thinking-then-tool', 1],
])('the loop reads the recorded %s streams', async (name, calls) => {
  const box = sandbox();
  const streams = [1, 2].map(
    (turn) =>
      new Reply(200, dataText(`recorded/anthropic/${name}-${turn}.sse`), { 'content-type': 'text/event-stream' }),
  );
  const model = await serveModel(box, ...streams);
  // The recorded replies hold figures, which only a turn about data lets through.
  const reply = await respond(await box.open(), 'default', 'hello', { tools: 'data' });
  expect(model.rejections).toEqual([]);
  expect(model.toolResults(1)).toHaveLength(calls);
  expect(reply).toMatchObject({ responder: 'model', parts: [expect.not.stringContaining('**')] });
});
