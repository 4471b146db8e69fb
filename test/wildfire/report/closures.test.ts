import { describe, expect, test } from 'vitest';
import { collection, feature, line, pairs, square } from '../../support/geo.ts';
import { QUIET_FIRMS } from '../../support/live.ts';
import { forestClosure } from '../../support/orders.ts';
import { Reply } from '../../support/server.ts';
import { withServices } from '../../support/services.ts';

/** Due north, so that a tenth of a degree is 6.9 miles. */
const TRAIL = line(-121.4, 47.2, -121.4, 47.6);
const AREA = [square(-121.4, 47.35, 0.05)];
const LINK = 'https://example.org/order';
const miles = (...ranges) => ranges.map((range) => range.map((mile) => expect.closeTo(mile, 0)));

async function reportWith(handlers, ...args) {
  const { box, ...servers } = await withServices({ WFIGS: collection(), FIRMS: QUIET_FIRMS, ...handlers });
  box.write('walk.geojson', TRAIL);
  return { ...(await box.json('report', 'walk.geojson', ...args)), ...servers };
}

/** Each shape comes from the layer that holds its kind. */
const region6 = (...shapes) => ({
  USFS_R6({ path }) {
    const type = ['Point', 'LineString', 'Polygon'][/(\d)\/query/.exec(path)[1]];
    return collection(...shapes.filter(({ geometry }) => geometry.type === type));
  },
});

test('the shapes of one order are one closure, with its miles, end and link', async () => {
  const { closures, text, USFS_R6 } = await reportWith(
    region6(
      forestClosure('Polygon', AREA),
      forestClosure('LineString', pairs(-121.4002, 47.5, -121.4002, 47.55), { ClosureURLlink: LINK }),
      forestClosure('Point', [-121.4, 47.58]),
    ),
  );
  expect(closures).toMatchObject([
    {
      name: 'Quillwort Closure',
      url: LINK,
      endsAt: '2026-09-30T12:00:00Z',
      crossings: miles([6.9, 13.8], [20.7, 24.2]),
    },
  ]);
  expect(text).toMatch(
    /Trail CLOSED on mi 6\.9-13\.9 and 20\.7-24\.2, until Sep 30 \(USFS\)\.\nSee https:\S+ for details\./,
  );
  expect(USFS_R6.requests[0].url.searchParams.get('where')).toBe("ClosureStatus='Active'");
});

test.each([
  ['at a right angle', pairs(-121.45, 47.4, -121.35, 47.4)],
  ['at a slant', pairs(-121.42, 47.38, -121.38, 47.42)],
])('a closed road that crosses the trail %s does not close it', async (_, road) => {
  const { closures, text } = await reportWith(region6(forestClosure('LineString', road)));
  expect(closures).toMatchObject([{ crossings: [] }]);
  expect(text).not.toMatch(/CLOSED| on mi /);
});

test('one that is past its end but still listed is told, with that date', async () => {
  const { text } = await reportWith(region6(forestClosure('Polygon', AREA, { ClosureEndDate: Date.UTC(2026, 6, 1) })));
  expect(text).toContain('due to end Jul 1 but still listed');
});

test('an empty list makes no trail open', async () => {
  const { closures, text } = await reportWith(region6());
  expect(closures).toEqual([]);
  expect(text.match(/[^.\n]*(clos|open)[^.]*\./gi)).toEqual(['Lists can miss fires and closures.']);
});

test('one layer of three that fails makes the list incomplete', async () => {
  const layers = ({ path }) => (path.includes('/1/') ? new Reply(400) : collection(forestClosure('Polygon', AREA)));
  expect((await reportWith({ USFS_R6: layers })).text).toMatch(/Trail CLOSED .*Closures INCOMPLETE/s);
});

test("the CDT Coalition's closures are told, but not its alerts, and it speaks for no other ground", async () => {
  const notice = (Name, Type, Active) => feature('Point', [-106.8, 37.5], { Name, Type, Active });
  const layers = ({ path }) =>
    path.includes('Alerts_view/FeatureServer/1')
      ? collection(
          notice('Bridge out', 'Closure', 'Yes'),
          notice('Bear', 'Alert', 'Yes'),
          notice('Old', 'Closure', 'No'),
        )
      : collection();
  const { box } = await withServices({ WFIGS: collection(), FIRMS: QUIET_FIRMS, CDTC: layers });
  const { text } = await box.json('report', '--near', '37.48,-106.8');
  expect(text).toMatch(/CLOSURE "Bridge out" 1\.3 mi N of you.*Not checked: [^.]*closures/s);
  expect(text).not.toMatch(/Bear|Old/);
});

describe("a user's own file", () => {
  async function withFile(name, contents) {
    const { box } = await withServices({ WFIGS: collection(), FIRMS: QUIET_FIRMS, ...region6() });
    box.write('walk.geojson', TRAIL);
    box.write(name, contents);
    return box.json('report', 'walk.geojson', '--closures', name);
  }
  const WKT = `"POLYGON ((${AREA[0].map((point) => point.join(' ')).join(', ')}))"`;

  test.each([
    ['a.geojson', feature('Polygon', AREA, { name: 'Slide', endsAt: '2026-09-30', url: LINK })],
    ['a.csv', `Our closures\n\nNAME;End Date;Link;WKT\nSlide;30 Sep 2026;${LINK};${WKT}\n;;;\n`],
  ])('%s closes its miles', async (name, contents) => {
    expect((await withFile(name, contents)).closures).toMatchObject([
      { name: 'Slide', url: LINK, endsAt: expect.stringMatching(/^2026-09-30/), crossings: miles([6.9, 13.8]) },
    ]);
  });

  test('shapes with no name keep their own dates', async () => {
    const shapes = [
      feature('Polygon', AREA, { ends: '2026-09-30' }),
      feature('Point', [-121.4, 47.5], { ends: '2026-12-31' }),
    ];
    expect((await withFile('a.geojson', collection(...shapes))).closures).toHaveLength(2);
  });

  test.each(['03/04/2027', 46295])('the unclear date %s is left out, with a warning', async (until) => {
    const { closures, warnings } = await withFile('a.geojson', feature('Polygon', AREA, { until }));
    expect(closures).toMatchObject([{ endsAt: null }]);
    expect(warnings).toContainEqual({ code: 'features-skipped', message: expect.stringContaining(String(until)) });
  });

  test('a link that is not a web address is never sent', async () => {
    const { closures } = await withFile('a.geojson', feature('Polygon', AREA, { url: 'javascript:alert(1)' }));
    expect(closures).toMatchObject([{ url: null }]);
  });
});

test('a waypoint whose name is blank goes by its position, and is not taken for the hiker', async () => {
  const { box } = await withServices({
    WFIGS: collection(),
    FIRMS: QUIET_FIRMS,
    ...region6(forestClosure('Polygon', AREA)),
  });
  box.write('camps.csv', 'name,lat,lon\n,47.35,-121.4\n,47.6,-121.4\n');
  expect((await box.json('report', 'camps.csv')).text).toMatch(
    /^47\.350,-121\.400 is INSIDE the CLOSURE "Quillwort Closure" area/,
  );
});

test('a queued file of closures is drawn in the style that was given, and still closes its miles', async () => {
  const { box } = await withServices({});
  box.write('walk.geojson', TRAIL);
  box.write('closed.geojson', feature('Polygon', AREA));
  box.write('style.json', { id: 'mine', type: 'fill', paint: { 'fill-color': 'purple' } });
  await box.run('queue', 'file', 'walk.geojson');
  await box.run('queue', 'file', 'closed.geojson', '--type', 'closures', '--style', 'style.json');
  expect((await box.run('layers', 'show', 'closures-1', '--json')).stdout).toContain('purple');
  expect((await box.json('report')).closures).toMatchObject([{ crossings: miles([6.9, 13.8]) }]);
});
