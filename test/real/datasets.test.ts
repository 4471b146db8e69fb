import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { dataJson, dataPath } from './data.ts';

const { ev } = dataJson('truth/datasets.json');

test('real stations join, sum and rank as the reference says', async () => {
  const box = sandbox();
  const call = async (name, input) => {
    const { stdout, json } = await box.run(
      'tools',
      'call',
      name,
      JSON.stringify(input),
      '--allow',
      dataPath('datasets'),
    );
    expect(Buffer.byteLength(stdout.trim())).toBeLessThan(1000);
    return json();
  };
  const load = (name) => call('retrieve_dataset', { path: dataPath(`datasets/${name}.csv`) });
  const stations = await load('afdc-ev-stations-wa-2024-02');
  const older = await load('afdc-stations-wa-2022');
  const zips = await load('wa-ev-registrations-by-zip-2024-02');
  expect([stations, older, zips].map(({ rowCount }) => rowCount)).toEqual([
    ev.stations,
    ev.ids_in_2022_file,
    ev.zips_in_registration_file,
  ]);

  const { datasetId } = stations;
  for (const [right, on, matched] of [
    [older, 'ID', ev.stations_matched_on_id],
    [zips, 'ZIP', ev.stations_matched_on_zip],
  ]) {
    expect(await call('join_datasets', { left: datasetId, right: right.datasetId, on })).toMatchObject({
      rowCount: ev.stations,
      matched,
      unmatched: ev.stations - matched,
    });
  }
  const aggregate = [{ count_distinct: 'ID' }, { sum: 'EV Level2 EVSE Num' }, { sum: 'EV DC Fast Count' }];
  expect((await call('query_dataset', { datasetId, aggregate })).rows).toEqual([
    [ev.distinct_ids, ev.level2_ports, ev.dc_fast_ports],
  ]);
  const ranking = { datasetId, group: 'EV Network', sort: '-count', limit: 5 };
  expect((await call('query_dataset', ranking)).rows).toEqual(ev.top_networks);
  expect((await call('query_dataset', { datasetId: zips.datasetId, limit: 1 })).rows[0][0]).toBe('01545');
  expect((await call('map_dataset', { datasetId })).featureCount).toBe(ev.stations);
});
