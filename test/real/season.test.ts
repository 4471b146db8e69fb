// The live path at its real size, through stand-ins that simplify as ArcGIS does.
import { expect, test } from 'vitest';
import { serveSeason } from '../../bench/season.js';
import { afterTest } from '../support/cleanup.ts';
import { sandbox } from '../support/sandbox.ts';
import { dataJson } from './data.ts';

test('a line of 1.2 million points comes once and small, and distances stay within 0.02 mi', {
  timeout: 120_000,
}, async () => {
  const season = await serveSeason();
  afterTest(season.close);
  const box = sandbox(season.env);
  expect(await box.json('chat', 'fires near the PCT')).toMatchObject({ status: 'ok', maps: [expect.any(String)] });
  const { fires } = await box.json('report', '--trail', 'PCT');
  const lines = season.requests.filter(({ path }) => path.includes('Centerline'));
  expect(lines.map(({ bytes }) => bytes < 2e6)).toEqual([true]);

  const truth = dataJson('truth/pct-full--wfigs-daily-wa-or-ca-2020-2025.json');
  expect(fires.filter(({ crossings }) => crossings.length > 0)).toHaveLength(truth.crossing_count);
  for (const { name, distance_miles: miles } of truth.nearby.filter((fire) => fire.distance_miles < 24.9)) {
    const namesakes = fires.filter(
      (fire) => fire.name.toLowerCase() === name.trim().replace(/\s+/g, ' ').toLowerCase(),
    );
    expect(Math.min(...namesakes.map((fire) => Math.abs(fire.distanceMiles - miles))), name).toBeLessThan(0.02);
  }
});
