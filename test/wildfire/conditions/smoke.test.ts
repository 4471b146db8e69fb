import { expect, test } from 'vitest';
import { collection, HERE, replay, square } from '../../support/geo.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { plume, withServices } from '../../support/services.ts';

const CONTINENTAL = plume('Light', square(-115, 45, 20));
const BESIDE = plume('Heavy', square(-121.1, 47.5, 0.05));

async function smoke(handler, location = HERE) {
  const { box, HMS } = await withServices({ HMS: handler });
  return { box, HMS, ...(await box.call('retrieve_smoke_layer', { location })) };
}

test('it tells the smoke overhead from the heaviest nearby, and reads the day of the year', async () => {
  const { result } = await smoke(collection(BESIDE, CONTINENTAL, plume('Heavy', square(-100, 40, 1))));
  expect(result).toMatchObject({
    featureCount: 2,
    heaviestInArea: 'heavy',
    overhead: 'light',
    lastSeenAt: '2026-08-14T18:30:00Z',
  });
});

test('an empty reply is "none mapped", with the reasons that it may be wrong', async () => {
  const { result, details } = await smoke(collection());
  expect(result).toMatchObject({ overhead: 'none mapped', note: expect.stringContaining('missed at night') });
  expect(details.status).toBe('ok');
});

test('a plume of no stated density is still smoke', async () => {
  expect((await smoke(collection(plume(null, square(-121.4, 47.4, 1))))).result.overhead).toMatch(/^smoke/);
});

test('it pages, and part of a list never says that there is no smoke overhead', async () => {
  const pages = (second) => (request) =>
    request.query.resultOffset === '0' ? { ...collection(BESIDE), exceededTransferLimit: true } : second;
  expect((await smoke(pages(collection(CONTINENTAL)))).result).toMatchObject({ featureCount: 2, overhead: 'light' });
  expect((await smoke(pages(new Reply(400)))).result).toMatchObject({
    overhead: 'NOT known',
    warning: expect.stringMatching(/^partial/),
  });
});

test('an ArcGIS error as HTTP 200 names its cause', async () => {
  const { result } = await smoke({ error: { code: 499, message: 'Token Required' } });
  expect(result.error.message).toMatch(/^Could NOT check smoke.*Token Required/);
});

test('beyond North America there is no coverage', async () => {
  const { result, HMS } = await smoke(collection(), '-33.87,151.21');
  expect(result.error.code).toBe('no-coverage');
  expect(HMS.requests).toEqual([]);
});

test('the map is not fitted to a plume that spans a continent', async () => {
  const { box } = await smoke(collection(CONTINENTAL));
  expect((await box.json('render')).zoom).toBeGreaterThan(7);
});

test('a replay folder has smoke only if it has the file, and says so otherwise', async () => {
  const call = (files) => replay(sandbox(), files).call('retrieve_smoke_layer', { location: HERE });
  expect((await call({ 'smoke.geojson': collection(CONTINENTAL) })).result.overhead).toBe('light');
  const { result, details } = await call({});
  expect(result.warning).toContain('not checked');
  expect(result).not.toHaveProperty('overhead');
  expect(details).toMatchObject({ status: 'ok', warnings: [{ code: 'not-checked' }] });
});
