import { expect, test } from 'vitest';
import { Recorder } from '../../../src/engine/turn/log/recorder.ts';
import { RecordedData } from '../../../src/frontends/workbench/recorded-data.ts';
import { sandbox } from '../../support/sandbox.ts';

const FEED = { name: 'Alerts', file: 'alerts.geojson', format: { empty: () => [], select: (data) => data } };
const BOX = [-122, 47, -121, 48];
const FULL = { place: BOX, box: BOX };
const URGENT = { ...FULL, onlyUrgent: true };

async function replayOf(...searches) {
  const app = await sandbox().open();
  const fetch = async (_, { onlyUrgent }) => ({
    data: onlyUrgent ? ['fire'] : ['fire', 'frost'],
    sources: [{ status: 'ok' }],
  });
  const recorder = new Recorder(() => ({}));
  const feeds = await recorder.view({ ...app, feeds: async () => ({ fetch }) }, 0).feeds();
  for (const search of searches) await feeds.fetch(FEED, search);
  return new RecordedData(recorder.recorded).feeds(await app.feeds());
}

test('a replay gives an urgent search and a full one each its own answer, in any order', async () => {
  const feeds = await replayOf(URGENT, FULL);
  expect((await feeds.fetch(FEED, FULL)).data).toEqual(['fire', 'frost']);
  expect((await feeds.fetch(FEED, URGENT)).data).toEqual(['fire']);
});

test('an urgent search does not stand in for a full one', async () => {
  expect((await (await replayOf(URGENT)).fetch(FEED, FULL)).sources).toMatchObject([{ status: 'unavailable' }]);
});
