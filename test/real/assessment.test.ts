import { expect, test } from 'vitest';
import { gatherForScript } from '../../src/commands/report.ts';
import { send } from '../support/chat.ts';
import { collection, HOUR } from '../support/geo.ts';
import { watchPrinted } from '../support/printed.ts';
import { sandbox } from '../support/sandbox.ts';
import { casePath, dataJson, dataText } from './data.ts';
import { CASES, DAYS, findingsFor, withDay } from './must-hear.ts';

const SAT = { device: 'sat' };

test.each(Object.keys(DAYS))('all that a hiker must hear on %s is a finding above background', async (day) => {
  const app = await withDay(sandbox(), DAYS[day]).open();
  const cases = CASES.filter((each) => each.day === day);
  expect(cases.length).toBeGreaterThan(0);
  const missed = [];
  for (const { mile, heading, hear } of cases) {
    const { report } = await gatherForScript(app, 'default', {
      files: [],
      near: `PCT mile ${mile}`,
      heading: heading ?? undefined,
    });
    const isRaised = (item) => findingsFor(item, report).some(({ level }) => level !== 'background');
    missed.push(...hear.filter((item) => !isRaised(item)).map((item) => ({ from: mile, heading, ...item })));
  }
  expect(missed).toEqual([]);
});

test('in October 2022 the fires that burn are told, and those that are contained are counted', async () => {
  const { text } = await send(withDay(sandbox(), DAYS.cascades), 'show me wildfires near the PCT');
  expect(text).toMatch(/Bolt Creek Fire.*Loch Katrine Fire/s);
  expect(text).not.toMatch(/Meander|White River|Irving Peak/);
});

test('at mile 2560 the Pioneer Fire is told and drawn', async () => {
  const box = withDay(sandbox(), DAYS.y2024);
  const printed = watchPrinted();
  expect((await send(box, 'pct mile 2560 nobo', { fullMaps: true })).text).toMatch(/Pioneer Fire[^\n]*14 mi/);
  expect(printed()).toMatch(/14 mi NE of you Pioneer|Pioneer 14 mi NE of you/);
  expect((await send(withDay(sandbox(), DAYS.y2024), 'pct mile 2560 nobo', SAT)).text).toContain('Pioneer Fire');
});

function withBridge() {
  const now = '2024-09-20T18:00:00Z';
  const box = withDay(sandbox({ RIDGETEXT_NOW: now }), { now });
  box.write('day/perimeters.geojson', collection(dataJson('growth/wfigs-daily-bridge-2024.geojson').features.at(-1)));
  return { box, later: (hours) => box.setClock(Date.parse(now) + hours * HOUR) };
}

test('the Bridge Fire is told 12 minutes after it has left the list', async () => {
  const { box, later } = withBridge();
  await send(box, 'pct mile 354 nobo', SAT);
  box.write('day/perimeters.geojson', collection());
  later(0.2);
  const { text } = await send(box, 'update', SAT);
  expect(text).toMatch(/Bridge Fire.*mi 36\d.*LEFT THE LIST.*12 min ago/s);
  expect(text).not.toMatch(/no fire/i);
});

test('a hiker who has turned round has the Bridge Fire 13 mi ahead', async () => {
  const markers = dataJson('trails/pcta-half-mile-markers.geojson').features;
  const fixAt = (mile) => {
    const [lon, lat] = markers.find(({ properties }) => properties.Mile === mile).geometry.coordinates;
    return `inreachlink.com/ABC (${lat.toFixed(4)}, ${lon.toFixed(4)})`;
  };
  const { text } = await send(withBridge().box, ['pct mile 480 nobo', ...[460, 440, 420, 385].map(fixAt)], SAT);
  expect(text).toMatch(/Bridge Fire.*1[123] mi ahead/);
  expect(text).not.toContain('behind');
});

test('six days after mile 230, the age and the Bridge Fire open the reply', async () => {
  const { box, later } = withBridge();
  await send(box, 'pct mile 230 nobo', SAT);
  later(144);
  expect((await send(box, 'fires ahead?', SAT)).text).toMatch(
    /^[^A-Z]*ARCHIVE \S+\s+Your last .*6 days.*Bridge Fire.*mi 36\d/s,
  );
});

test('an order is told through all three of the replies in which Cal OES went from 18 zones to 1 to 20', async () => {
  const box = withDay(sandbox(), { now: '2025-01-09T01:00:00Z' });
  const seen = [];
  for (const [hours, name] of ['1-18-zones', '2-1-zone', '3-20-zones'].entries()) {
    box.setClock(Date.UTC(2025, 0, 9, hours));
    box.write('day/evacuations.geojson', dataText(`evacuations/caloes-flap-${name}.geojson`));
    const { text, findings } = await box.json('report', '--near', '34.05,-118.66');
    expect(text).toMatch(/^ARCHIVE \S+\s+You are INSIDE .*EVACUATION ORDER/);
    seen.push(findings[0]);
  }
  expect(seen.map(({ level, unlistedAt }) => [level, !!unlistedAt])).toEqual([
    ['danger', false],
    ['danger', true],
    ['danger', false],
  ]);
});

test.each([
  ['2026-08-15T01:00:00Z', false],
  ['2026-08-15T08:00:00Z', true],
])('a closure is in force to the end of its last day where it lies: at %s', async (now, isPast) => {
  const box = withDay(sandbox(), { now });
  const { findings } = await box.json(
    'report',
    '--near',
    '44.03,-121.8',
    '--closures',
    casePath('closure-last-day.geojson'),
  );
  expect(findings).toMatchObject([{ hazard: 'closure', level: 'blocking' }]);
  expect(findings[0].text.includes('due to end')).toBe(isPast);
});
