import { expect, test } from 'vitest';
import { categoryOf } from '../../../src/wildfire/conditions/air/air.ts';
import { send } from '../../support/chat.ts';
import { collection, HERE, square } from '../../support/geo.ts';
import { QUIET_FIRMS } from '../../support/live.ts';
import { serveModel, use } from '../../support/model.ts';
import { hourlyAir, monitor } from '../../support/orders.ts';
import { Reply } from '../../support/server.ts';
import { plume, withServices } from '../../support/services.ts';

const FILE = hourlyAir(
  monitor('No Reading', [-121.41, 47.43], ''),
  monitor('Fir Flat', [-121.77, 47.43], 162),
  monitor('Larch Bench', [-120.7, 47.6], 20),
);
const SENTENCE = 'PM2.5 AQI 162, Unhealthy, 60 min ago (preliminary, Test Air Agency/EPA AirNow).';
const airFrom = async (AIRNOW) => {
  const { box, ...servers } = await withServices({ AIRNOW });
  return { ...(await box.call('get_air_quality', { location: HERE })), ...servers };
};

test('the nearest monitor that has a reading is told, with its distance, age and credits', async () => {
  const { box } = await withServices({ AIRNOW: FILE });
  expect((await send(box, `air quality ${HERE}`)).text).toContain(`Air at Fir Flat, 16 mi W of you: ${SENTENCE}`);
});

test('an hour that is not there yet gives way to the one before, and then to the file by area', async () => {
  const area = '08/14/26|08/14/26|7:00|PDT|0|O|Y|Fir Flat|WA|47.43|-121.77|PM2.5|75|Moderate|No|a "quote|Test Agency\n';
  const forecast = area.replace('|O|', '|F|').replace('|75|', '|5|').replace('-121.77', '-121.42');
  const { result, AIRNOW } = await airFrom(({ path }) => (path.includes('area') ? forecast + area : new Reply(404)));
  expect(AIRNOW.requests.map(({ path }) => path.split('/').at(-1))).toEqual([
    'HourlyAQObs_2026081420.dat',
    'HourlyAQObs_2026081419.dat',
    'reportingarea.dat',
  ]);
  expect(result).toMatchObject({ aqi: 75, observedAt: '2026-08-14T14:00:00Z', observedAgo: '7h' });
});

test('a monitor over 100 miles off says nothing of the place', async () => {
  const { result } = await airFrom(hourlyAir(monitor('Far Off', [-117, 47.4], 9)));
  expect(result.error.code).toBe('no-coverage');
});

test.each([
  [50, 'Good'],
  [51, 'Moderate'],
  [101, 'Unhealthy for Sensitive Groups'],
  [300, 'Very Unhealthy'],
  [612, 'Hazardous'],
])('AQI %d is %s', (aqi, category) => expect(categoryOf(aqi)).toBe(category));

test.each([
  ['the keyword responder', undefined],
  ['a model that asks only for smoke', 'retrieve_smoke_layer'],
  ['a model that asks only for fires', 'fire_report'],
])('a question about smoke gets smoke and air from %s', async (_, tool) => {
  const HMS = collection(plume('Heavy', square(-121.4, 47.4, 0.2)));
  const { box } = await withServices({ WFIGS: collection(), FIRMS: QUIET_FIRMS, HMS, AIRNOW: FILE });
  if (tool) await serveModel(box, [use(tool, { location: HERE })], '{f1}');
  const { text } = await send(box, `is it smoky ${HERE}`);
  expect(text.split(/Satellite smoke over [^:]*: heavy/)).toHaveLength(2);
  expect(text).toContain(SENTENCE);
});

test('smoke and air that fail are said not to have been checked', async () => {
  const { box } = await withServices({ WFIGS: collection(), FIRMS: QUIET_FIRMS });
  expect((await send(box, `smoke ${HERE}`, { device: 'sat' })).text).toMatch(
    /Smoke NOT checked.*Air quality NOT checked/,
  );
});
