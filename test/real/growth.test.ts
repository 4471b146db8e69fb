import { expect, test } from 'vitest';
import { HOUR } from '../support/geo.ts';
import { changingWorld } from '../support/watching.ts';
import { dataJson, dataPath } from './data.ts';

/** Watches from the first outline, and gives the kinds of alert that each later one causes. */
async function replayed(outlines, times, ...watched) {
  const world = await changingWorld([outlines[0]], times[0]);
  await world.watch(...watched);
  const alerts = [[]];
  for (let at = 1; at < outlines.length; at++)
    alerts.push(await world.after((times[at] - times[at - 1]) / HOUR, { fires: [outlines[at]] }));
  return { alerts, kinds: alerts.map((each) => each.flatMap(({ kinds }) => kinds)) };
}

test.each([1, 8])(
  'the Bridge Fire, with an outline every %i h, alerts as it nears the PCT and as it crosses',
  async (hours) => {
    const outlines = dataJson('growth/wfigs-daily-bridge-2024.geojson').features;
    const truth = dataJson('growth/truth-bridge-2024.json').outlines;
    const times = outlines.map((_, at) => Date.UTC(2024, 8, 9) + at * hours * HOUR);
    const { alerts, kinds } = await replayed(outlines, times, dataPath('trails/pct-full.geojson'), '--days', '30');
    const nears = truth.findIndex(({ milesFromTrail }) => milesFromTrail < 1);
    const crosses = truth.findIndex(({ trailMilesInside }) => trailMilesInside > 0);
    expect(kinds[nears]).toEqual(['closer']);
    expect(kinds.findIndex((each) => each.includes('crosses'))).toBe(crosses);
    const specks = truth.flatMap(({ acres }, at) => (acres < 10 ? at : []));
    expect(specks).toHaveLength(2);
    expect(specks.flatMap((at) => [...kinds[at], ...kinds[at + 1]])).toEqual([]);
    expect(alerts.flat().flatMap(({ parts }) => parts).length).toBeLessThanOrEqual(10);
  },
  120_000,
);

test('the Trout Fire, at its own times, alerts as it nears a place, and not when an outline is repeated or shrinks', async () => {
  const outlines = dataJson('growth/wfigs-current-trout-2025-06-series.geojson').features;
  const times = outlines.map(({ properties }) => properties.poly_DateCurrent);
  const { alerts, kinds } = await replayed(outlines, times, '--near', '33.03,-108.16');
  const acres = outlines.map(({ properties }) => properties.poly_GISAcres);
  const idle = kinds.filter((_, at) => acres[at] < acres[at - 1] * 1.01);
  expect([idle.length, idle.flat()]).toEqual([5, []]);
  expect(kinds.flat()).toContain('closer');
  expect(alerts.flat().length).toBeLessThanOrEqual(10);
}, 60_000);
