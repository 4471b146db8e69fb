// Limits and promises that only show at a size which takes seconds to reach.
import { expect, test } from 'vitest';
import { resultBytes } from '../../src/base/result.ts';
import { readLog } from '../../src/data/logs/read.ts';
import { collection, line, NOW, perimeter, replay, square } from '../support/geo.ts';
import { sandbox } from '../support/sandbox.ts';
import { withSmallMaps } from '../support/shortcuts.ts';

test('the three results of an exchange total at most 600 bytes with 100,000 features', async () => {
  const features = Array.from({ length: 100_000 }, (_, at) =>
    perimeter(`A long name for fire ${at}`, [square(-121.6 + (at % 300) / 400, 47.3 + at / 200_000, 0.001)]),
  );
  const box = replay(withSmallMaps(sandbox()), {
    'perimeters.geojson': { ...collection(), features },
    'trails/pct.geojson': line(-121.415, 47.427, -121.089, 47.746),
  });
  const outcomes = await box.batch(
    ['retrieve_wildfire_layer', { location: 'Cascades' }],
    ['retrieve_trail_layer', { trailName: 'PCT Washington Section J' }],
    ['generate_map'],
  );
  expect(outcomes[0].result.featureCount).toBe(100_000);
  expect(Object.keys(outcomes[2].result)).toEqual(['mapUrl', 'mapId']);
  expect(outcomes.reduce((bytes, { result }) => bytes + resultBytes(result), 0)).toBeLessThanOrEqual(600);
}, 120_000);

test('a log of too many entries is refused', () => {
  const log = Buffer.from('INFO x\n'.repeat(2_000_001));
  expect(() => readLog(log, 'a.log', { now: NOW })).toThrow('over the limit of 2,000,000 entries');
});
