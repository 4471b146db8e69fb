import { expect, test } from 'vitest';
import { findTrail } from '../../src/places/find-trail.ts';
import { collection, feature, line, replay } from '../support/geo.ts';
import { sampleSandbox, sandbox } from '../support/sandbox.ts';

const find = async (box, words) => findTrail(words, { feeds: await (await box.open()).feeds(), memory: {} });
const milesOf = async (box, words) => {
  const { trail } = await find(box, words);
  return [trail.firstMile, trail.lastMile];
};
const about = (...miles) => miles.map((mile) => expect.closeTo(mile, 0));

test.each([
  ['PCT Snoqualmie Pass to Stevens Pass', 2396, 2467],
  ['pct from stevens to snoqualmie', 2396, 2467],
  ['the Pacific Crest Trail between Stevens Pass and Snoqualmie Pass, WA', 2396, 2467],
  ['Snoqualmie Pass to Stevens Pass on the PCT', 2396, 2467],
  ['PCT mile 2410 to Stevens Pass', 2410, 2467],
  ['PCT from Snoqualmie Pass to 2420', 2396, 2420],
  ['PCT between 47.4621, -121.2879 and mile 2430', 2410, 2430],
  ['PCT 47.746,-121.089 to 47.4621,-121.2879', 2410, 2467],
  ['PCT from mile 2400 to mile 2450', 2400, 2450],
])('%s keeps the official miles', async (words, ...miles) => {
  expect(await milesOf(sampleSandbox(), words)).toEqual(about(...miles));
});

test('every front door takes a stretch', async () => {
  const box = sampleSandbox();
  const words = 'PCT 47.4621,-121.2879 to Stevens Pass';
  expect((await box.call('retrieve_trail_layer', { trailName: words })).result.miles).toBeCloseTo(57, 0);
  for (const input of [{ trailName: words }, { location: words }]) {
    const { trail } = (await box.call('fire_report', input)).details.report.subject;
    expect([trail.firstMile, trail.lastMile]).toEqual(about(2410, 2467));
    await box.call('start_watch', input);
    expect((await box.session()).watches.at(-1).trailName).toBe(words);
  }
  expect((await box.json('report', '--trail', words)).fires[0].name).toMatch(/Alder Gap/);
});

/** Due north from 47, at 69 miles to a degree. */
function invented() {
  const place = (name, lat, lon = -121.3) => feature('Point', [lon, lat], { name, state: 'WA' });
  const trail = collection(line(-121.3, 47, -121.3, 48));
  return replay(sandbox(), {
    'trails/Sea to Sky Trail.geojson': trail,
    'trails/Lewis and Clark Trail.geojson': trail,
    'trails/Colorado Trail to Hill and Dale.geojson': trail,
    'trails/cdt.geojson': trail,
    'places.geojson': collection(
      place('Salt and Pepper Lake', 47.1),
      place('Quill Pass', 47.5),
      place('Yonder Peak', 47.8, -121.2),
      place('Twin Tarn', 47.2),
      place('Twin Tarn', 47.9),
    ),
  });
}

test.each([
  ['Sea to Sky Trail', 0, 69],
  ['Lewis and Clark Trail', 0, 69],
  ['Colorado Trail to Hill and Dale', 0, 69],
  ['Sea to Sky Trail Quill Pass to mile 10', 10, 34.5],
  ['Lewis and Clark Trail between Salt and Pepper Lake and Quill Pass', 6.9, 34.5],
  ['CDT Quill Pass to Yonder Peak', 34.5, 55.3],
])('%s', async (words, ...miles) => {
  expect(await milesOf(invented(), words)).toEqual(about(...miles));
});

test('an end that is some miles off the trail is warned of', async () => {
  const { warnings } = await find(invented(), 'CDT Quill Pass to Yonder Peak');
  expect(warnings).toMatchObject([{ code: 'position-assumed' }]);
});

test('each offer for an ambiguous end can be asked for as it stands', async () => {
  const box = invented();
  const { code, candidates } = await find(box, 'CDT Quill Pass to Twin Tarn').catch((error) => error);
  expect(code).toBe('ambiguous-place');
  expect(await Promise.all(candidates.map((words) => milesOf(box, words)))).toEqual([
    about(13.8, 34.5),
    about(34.5, 62.2),
  ]);
});

test.each([
  ['PCT Stevens Pass to Xyzzyq', 'place-not-found'],
  ['PCT Stevens Pass to Spokane', 'place-not-found'],
  ['PCT Stevens Pass to Springfield', 'place-not-found'],
  ['PCT Stevens Pass to Oregon', 'place-not-found'],
  ['PCT Stevens Pass to Stevens Pass', 'place-not-found'],
  ['PCT Stevens Pass to mile 12', 'mile-out-of-range'],
  ['Quill Trail from Stevens Pass to Hyak', 'trail-not-found'],
])('%s is %s, with a next step', async (words, code) => {
  await expect(find(sampleSandbox(), words)).rejects.toMatchObject({ code, hint: expect.stringMatching(/\w/) });
});
