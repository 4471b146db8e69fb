import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { dataPath } from './data.ts';

const [LINE, MARKERS] = ['pct-full.geojson', 'pcta-half-mile-markers.geojson'].map((name) =>
  dataPath(`trails/${name}`),
);
const FIRES = dataPath('fires/wfigs-daily-wa-or-ca-2020-2025.geojson');

test("PCTA's markers put Cedar Creek at its official mile", async () => {
  const { fires } = await sandbox().json('report', LINE, '--markers', MARKERS, '--perimeters', FIRES);
  expect(fires.find(({ name, crossings }) => name === 'Cedar Creek' && crossings.length > 0).trailMile).toBeCloseTo(
    1926.7,
    1,
  );
});

test('5,311 waypoints are measured against a week of detections in a few seconds', async () => {
  const box = sandbox();
  await box.run('--version');
  const files = [
    MARKERS,
    dataPath('hotspots/firms-viirs-snpp-us-7d-2020-10-03.csv'),
    dataPath('fires/wfigs-section-j-2022.geojson'),
  ];
  const start = performance.now();
  const { hotspots } = await box.json('report', ...files);
  // It takes under 2 s, and ten times that without an index.
  expect(performance.now() - start).toBeLessThan(8000);
  expect(hotspots).toMatchObject({ count: 9094, nearest: { distanceMiles: 0.129 } });
});

test("colour codes and .NET's level names hide no error", async () => {
  const box = sandbox();
  const path = dataPath('../cases/dotnet.log');
  const { datasetId } = await box.json(
    'tools',
    'call',
    'retrieve_logs',
    JSON.stringify({ path }),
    '--allow',
    dataPath('..'),
  );
  expect(await box.json('tools', 'call', 'count_log_levels', JSON.stringify({ datasetId }))).toMatchObject({
    total: 4,
    levels: { critical: 1, error: 1, warn: 1, info: 1 },
  });
});
