// What the data tools fetch, and what of a key they keep.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { Reply, serve } from '../support/server.ts';

const KEY = 'sEcr3t-key-123';
const NOW = Date.parse('2026-08-14T21:00:00Z');
const STATION = { id: 7, station_name: 'Depot', zip: '01545', latitude: 47.6, longitude: -122.3, ev_network: null };
const NEAR = { location: '47.60621,-122.33207', radiusMiles: 5 };

const storeOf = ({ home }) =>
  readdirSync(home, { recursive: true })
    .map((name) => join(home, name))
    .map((path) => path + (statSync(path).isFile() ? readFileSync(path, 'latin1') : ''))
    .join();

async function withAfdc(handler) {
  const server = await serve(handler);
  const box = sandbox({ RIDGETEXT_URL_AFDC: server.url, AFDC_API_KEY: KEY });
  box.setClock(NOW);
  return { box, server };
}

test('a URL that the user did not give is not fetched', async () => {
  const server = await serve(() => 'a,b\n1,2\n');
  for (const field of ['url', 'path']) {
    const { result } = await sandbox().call('retrieve_dataset', { [field]: `${server.url}/a.csv?key=${KEY}` });
    expect(result.error.code).toBe('url-not-allowed');
    expect(JSON.stringify(result)).not.toContain(KEY);
  }
  expect(server.requests).toEqual([]);
});

test.each([200, 403])('keys in a URL reach neither the result nor the store, at HTTP %i', async (status) => {
  const server = await serve(({ url }) => new Reply(status, `asked,n\n${url.search},1\n`));
  const box = sandbox();
  const url = `${server.url.replace('//', `//me:${KEY}@`)}/${KEY}/a.csv?token=${KEY}`;
  const { code, stdout, stderr } = await box.run('tools', 'call', 'retrieve_dataset', JSON.stringify({ url }));
  expect(code).toBe(status === 200 ? 0 : 3);
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa(`me:${KEY}`)}`);
  expect(stdout + stderr + storeOf(box)).not.toContain(KEY);
});

test('stations are fetched once, kept without the key, and stand in as stale when AFDC fails', async () => {
  const { box, server } = await withAfdc(({ url }) => ({
    asked: url.href,
    total_results: 1,
    fuel_stations: [STATION],
  }));
  await box.call('retrieve_ev_stations', NEAR);
  expect((await box.call('retrieve_ev_stations', NEAR)).result).toMatchObject({ status: 'stored', rowCount: 1 });
  expect(server.requests).toMatchObject([
    {
      query: { api_key: KEY, latitude: '47.606', longitude: '-122.332', radius: '5', fuel_type: 'ELEC', limit: 'all' },
    },
  ]);
  // Left out, these would mean the US alone, and planned stations too.
  expect(server.requests[0].query).toMatchObject({ country: 'all', status: 'E' });
  const { result } = await box.call('query_dataset', { datasetId: 'dataset-0', select: ['id', 'zip', 'latitude'] });
  expect(result.rows).toEqual([[7, '01545', 47.6]]);

  server.handler = () => new Reply(403, { error: { message: `Bad key ${KEY}` } });
  box.setClock(NOW + 86_400_000);
  const stale = await box.call('retrieve_ev_stations', NEAR);
  expect(stale.details.status).toBe('stale');
  const mapped = await box.call('map_dataset', { datasetId: stale.result.datasetId });
  expect(mapped.result.warning).toContain('Using a copy from 24h ago');
  expect(storeOf(box)).not.toContain(KEY);
});

test.each([
  [new Reply(403, { error: { message: `Bad key ${KEY}` } }), 'Check AFDC_API_KEY'],
  [{ errors: [`Bad key ${KEY}`] }, 'Try again'],
  ['<html>Down</html>', 'Try again'],
])('a failure of AFDC is named, and is no empty list', async (reply, hint) => {
  const { box } = await withAfdc(() => reply);
  const { result } = await box.call('retrieve_ev_stations', NEAR);
  expect(result.error).toMatchObject({ code: 'source-unavailable', hint: expect.stringContaining(hint) });
  expect(JSON.stringify(result)).not.toContain(KEY);
});

test('none is a true zero, a short list is partial, and abroad is not covered', async () => {
  const { box, server } = await withAfdc(() => ({ total_results: 0, fuel_stations: [] }));
  expect((await box.call('retrieve_ev_stations', NEAR)).result).toMatchObject({ rowCount: 0, columnCount: 14 });
  server.handler = () => ({ total_results: 30, fuel_stations: [STATION] });
  const { result, details } = await box.call('retrieve_ev_stations', { ...NEAR, radiusMiles: 9 });
  expect([details.status, result.warning]).toEqual(['partial', 'AFDC sent 1 of 30 stations.']);
  expect((await box.call('retrieve_ev_stations', { location: '48.85,2.35' })).result.error.code).toBe('no-coverage');
});

test('offline, the next step is a CSV', async () => {
  const { result } = await sandbox().call('retrieve_ev_stations', NEAR);
  expect(result.error.hint).toContain('retrieve_dataset');
});
