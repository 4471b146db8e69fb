// The text and the image of one reply tell the same story.
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { ALDER, collection, HERE, HOUR, incident, NOW, perimeter, square } from '../../support/geo.ts';
import { liveSandbox, QUIET_FIRMS } from '../../support/live.ts';
import { watchPrinted } from '../../support/printed.ts';
import { Reply } from '../../support/server.ts';

test('with perimeters down, their 90-minute-old copy is drawn beside fresh heat, and both say so', async () => {
  const firms = () => `${QUIET_FIRMS}47.4,-121.35,2026-08-14,1800,N20,n,5\n`;
  const box = await liveSandbox({ perimeters: collection(ALDER), firms });
  await send(box, HERE);
  box.wfigs.handler = () => new Reply(400, '');
  box.setClock(NOW + 1.5 * HOUR);
  const printed = watchPrinted();
  const { text, status } = await send(box, 'update', { fullMaps: true });
  expect(status).toBe('stale');
  expect(text).toMatch(/^OLD DATA from 90 min ago: NIFC did not answer\.\nSatellite heat.*Alder Fire is/s);
  expect((await box.session()).maps.at(-1).layers).toMatchObject([
    { type: 'wildfires', featureCount: 1 },
    { type: 'hotspots' },
  ]);
  expect(printed()).toMatch(/OLD.*90 min/);
});

test('a tenth of an acre, found 40 minutes ago, is told as new and drawn as a point', async () => {
  const spark = incident('Spark', [-121.4135, 47.457], { IncidentSize: 0.1, FireDiscoveryDateTime: NOW - 40 * 60_000 });
  const box = await liveSandbox({ incidents: collection(spark) });
  const printed = watchPrinted();
  expect((await send(box, HERE, { fullMaps: true })).text).toMatch(
    /^NEW Spark Fire is reported 2 mi N of you.*0\.1 acres/,
  );
  expect(printed()).toMatch(/Spark \(new\).*Fire, no outline/);
});

test('a layer of 1 KB and one of 5 MB give results of one shape, and either can be exported', async () => {
  const ring = Array.from({ length: 330_000 }, (_, at) => {
    const angle = (at / 330_000) * 2 * Math.PI;
    return [-121.3 + Math.cos(angle) / 50, 47.5 + Math.sin(angle) / 50];
  });
  const shapes = [];
  for (const outline of [square(-121.3, 47.5, 0.02), [...ring, ring[0]]]) {
    const box = await liveSandbox({ perimeters: collection(perimeter('Alder', [outline])) });
    const { result } = await box.call('retrieve_wildfire_layer', { location: HERE });
    shapes.push(Object.keys(result));
    expect((await box.json('layers', 'export', result.layerId)).features).toHaveLength(1);
  }
  expect(shapes[1]).toEqual(shapes[0]);
});
