// The CDT and the AT, on invented lines: a mile north along a meridian is 0.01 degrees.
import { describe, expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { collection, feature } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { READING, serveModel } from '../../support/model.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply, serve } from '../../support/server.ts';
import { overpass, relation, way } from '../../support/services.ts';
import { atc, cdtc, cdtcLayers, scattered } from '../../support/trails.ts';

function northFrom([lon, lat], firstMile, miles = 40) {
  const at = (mile) => [lon, Number((lat + (mile - firstMile) / 100).toFixed(5))];
  const every = (step) => Array.from({ length: miles / step + 1 }, (_, count) => firstMile + count * step);
  return { at, line: every(0.125).map(at), markers: every(0.5).map((mile) => [...at(mile), mile]) };
}

const AT = northFrom([-78, 38.9], 980);
const CDT = northFrom([-108, 34.6], 480);
const PCT = northFrom([-119.6, 38.1], 980);
const ALTERNATE = northFrom([-108.002, 34.6], 0, 10);
const CDT_ROUTES = [
  ['CDT Tonahutu Creek Route', ALTERNATE.line, ALTERNATE.markers],
  ['CDT Primary Route', CDT.line, CDT.markers],
];
const pcta = ({ path }) =>
  path.includes('Centerline')
    ? collection(feature('LineString', PCT.line))
    : collection(...PCT.markers.map(([lon, lat, Mile]) => feature('Point', [lon, lat], { Mile })));

async function live(handlers = {}) {
  const box = await liveSandbox();
  const servers = {};
  const usual = { ATC: atc(scattered([AT.line]), AT.markers), CDTC: cdtc(...CDT_ROUTES), PCTA: pcta };
  for (const [name, handler] of Object.entries({ ...usual, ...handlers })) {
    servers[name] = await serve(handler);
    box.env[`RIDGETEXT_URL_${name}`] = servers[name].url;
  }
  return { box, ...servers };
}

const layerOf = async (box, trailName) => (await box.call('retrieve_trail_layer', { trailName })).details.layer;
const pointOf = async (box, name) => (await layerOf(box, name)).subject.point;
const near = (point) => point.map((degrees) => expect.closeTo(degrees, 3));
const errorOf = async (box, trailName) => (await box.call('retrieve_trail_layer', { trailName })).result.error;

test.each([
  ['AT mile 1000', AT.at(1000)],
  ['appalachian trail mile 1,000.3', AT.at(1000.3)],
  ['A.T. mile 1000', AT.at(1000)],
  ['mile 1000 on the at', AT.at(1000)],
  ['AT at mile 1000', AT.at(1000)],
  ['AT 1000', AT.at(1000)],
  ['AT MILE 1000', AT.at(1000)],
  ['CDT mile 485', CDT.at(485)],
  ['continental divide trail at mile 500', CDT.at(500)],
  ['PCT AT MILE 1000', PCT.at(1000)],
])('to a script, %s is a place', async (name, point) => {
  expect(await pointOf((await live()).box, name)).toEqual(near(point));
});

test.each(['at mile 1000', 'At mile 1000', 'at miles 990-1000', 'im at mile 1000', 'IM AT MILE 1000'])(
  '--near "%s" is not on the AT',
  async (words) => {
    const { box, ATC } = await live();
    expect((await box.json('report', '--near', words)).error).toBeDefined();
    expect(ATC.requests).toEqual([]);
  },
);

test('--trail at says whose mile "at mile 1000" is', async () => {
  const { stdout } = await (await live()).box.run('report', '--trail', 'at', '--near', 'at mile 1000');
  expect(stdout).toContain('AT mi 1000');
});

test('side tracks take no miles, wherever they join', async () => {
  const [fork, rejoin] = [AT.at(990.125), AT.at(992.125)];
  const main = [AT.line.slice(0, 82), AT.line.slice(81, 98), AT.line.slice(97)];
  const spur = [fork, [-78.03, fork[1]]];
  const bypass = [fork, [-77.99, 39.01], rejoin];
  const stray = [
    [-77.98, 39.2],
    [-77.97, 39.21],
  ];
  const { box } = await live({ ATC: atc([spur, main[2], bypass, stray, main[0].toReversed(), main[1]], AT.markers) });
  expect((await layerOf(box, 'AT')).features.bounds()).toEqual([-78, 38.9, -78, 39.3]);
  expect(await pointOf(box, 'AT mile 990.3')).toEqual(near(AT.at(990.3)));
});

test('pieces past the last marker are kept, in order', async () => {
  const { box } = await live({ ATC: atc(scattered([AT.line]), AT.markers.slice(30, 50)) });
  const { features } = await layerOf(box, 'AT');
  const latitudes = features.parts(0).flatMap((part) => [...part].filter((_, at) => at % 2));
  expect(latitudes).toEqual(latitudes.toSorted((a, b) => a - b));
  expect([latitudes[0], latitudes.at(-1)]).toEqual(near([38.9, 39.3]));
});

test('the CDT is asked for simplified, and without its other routes', async () => {
  const { box, CDTC } = await live();
  expect((await layerOf(box, 'CDT')).features.bounds()).toEqual([-108, 34.6, -108, 35]);
  expect(CDTC.requests.map(({ query }) => query)).toMatchObject(
    Array(2).fill({ where: "Label='CDT Primary Route'", maxAllowableOffset: '0.0001' }),
  );
});

test('when only some markers arrive, no mile is placed', async () => {
  const whole = atc([AT.line], AT.markers);
  const { box } = await live({
    ATC(request) {
      if (request.path.includes('Centerline')) return whole(request);
      if (request.query.resultOffset !== '0') return new Reply(400);
      return whole({ ...request, query: { ...request.query, resultRecordCount: '10' } });
    },
  });
  expect((await errorOf(box, 'AT mile 1000')).message).toContain('Official miles could not be loaded');
});

test.each([
  ['Miles_2027', 'Miles_2027/FeatureServer/18'],
  ['Miles_2027/0', 'Miles_2027/FeatureServer/0'],
  ['Miles_2027/FeatureServer/3', 'Miles_2027/FeatureServer/3'],
])('RIDGETEXT_MARKERS_AT=%s replaces the markers, cached or not', async (setting, path) => {
  const { box, ATC } = await live();
  await layerOf(box, 'AT');
  box.env.RIDGETEXT_MARKERS_AT = setting;
  ATC.handler = atc(
    [],
    AT.markers.map(([lon, lat, mile]) => [lon, lat, mile + 2]),
  );
  expect(await pointOf(box, 'AT mile 1002')).toEqual(near(AT.at(1000)));
  expect(ATC.requests.at(-1).path).toContain(`/services/${path}/query`);
});

test('a setting that is no service name is refused', async () => {
  const { error } = await sandbox({ RIDGETEXT_MARKERS_AT: 'two words' }).json('trails');
  expect(error).toMatchObject({ code: 'bad-setting', message: 'RIDGETEXT_MARKERS_AT is not valid.' });
});

test.each([
  [
    'ATC',
    'AT mile 1000',
    relation(156553, 'AT', [way(1, AT.line.toReversed())]),
    atc([AT.line], AT.markers),
    AT.at(1000),
  ],
  [
    'CDTC',
    'CDT mile 500',
    relation(7, 'Continental Divide Trail', [way(1, CDT.line)]),
    cdtc(...CDT_ROUTES),
    CDT.at(500),
  ],
])("without the %s's line, its markers go on OpenStreetMap's", async (agency, name, mapped, usual, point) => {
  const noLine = (request) => (/Centerline|Divide_Trail/.test(request.path) ? new Reply(400) : usual(request));
  const layer = await layerOf((await live({ [agency]: noLine, OVERPASS: overpass(mapped) })).box, name);
  expect(layer.subject.point).toEqual(near(point));
  expect(layer.sources).toMatchObject([{ status: 'partial' }]);
});

test.each([
  ['at', 'AT mile 1000.3', AT.at(1000.3)],
  ['cdt', 'CDT mile 500', CDT.at(500)],
])('a snapshot keeps the %s and its miles', async (key, name, point) => {
  const { box } = await live();
  const { files } = await box.json('snapshot', 'today', '--trail', key);
  expect(files).toEqual(expect.arrayContaining([`trails/${key}.geojson`, `trails/${key}.markers.geojson`]));
  expect(await pointOf(sandbox({ RIDGETEXT_DATA: `${box.cwd}/today` }), name)).toEqual(near(point));
});

test("a replay folder takes the CDT's layers as they are published", async () => {
  const box = sandbox({ RIDGETEXT_DATA: 'data' });
  const [line, markers] = cdtcLayers(...CDT_ROUTES);
  box.write('data/scenario.json', { name: 'CDT', now: '2026-08-14T21:00:00Z', covers: [-109, 34, -107, 36] });
  box.write('data/trails/cdt.geojson', collection(...line));
  box.write('data/trails/cdt.markers.geojson', collection(...markers));
  expect(await pointOf(box, 'CDT mile 482')).toEqual(near(CDT.at(482)));
  expect((await errorOf(box, 'CDT mile 2')).code).toBe('mile-out-of-range');
});

test.each([
  ['ATC', AT.at(1000), 1000],
  ['CDTC', CDT.at(500), 500],
  ['PCTA', PCT.at(1000), 1000],
])("coordinates on the %s's trail get its mile, and no other trail is loaded", async (agency, [lon, lat], mile) => {
  const { box, ...servers } = await live();
  const { trail } = await box.json('report', '--near', `${lat},${lon}`, '--heading', 'north');
  expect(trail.positionMile).toBeCloseTo(mile, 1);
  expect(Object.keys(servers).filter((name) => servers[name].requests.length > 0)).toEqual([agency]);
});

describe('in a text', () => {
  const SAT = { device: 'sat' };
  const AMBIGUOUS = ['at mile 1000', 'im at mile 1000', 'IM AT MILE 1000', 'AT MILE 1000'];
  const placeAfter = async (box) => (await box.session()).memory.position?.name;

  test.each([
    ['AT mile 1000', 'AT mi 1000'],
    ['im at AT mile 1000 nobo', 'AT mi 1000'],
    ['A.T. mile 1000', 'AT mi 1000'],
    ['IM AT MILE 1000 ON THE AT', 'AT mi 1000'],
    ['appalachian trail mile 1000', 'AT mi 1000'],
    ['CDT mile 500', 'CDT mi 500'],
  ])('"%s" is %s, even from someone last on the PCT', async (text, place) => {
    const { box } = await live();
    const reply = await send(box, ['pct mile 990', text], SAT);
    expect([await placeAfter(box), reply.text]).toEqual([place, expect.not.stringContaining('took that')]);
  });

  test.each(AMBIGUOUS)('"%s" is asked about, and "at" is an answer', async (text) => {
    const { box, ATC } = await live();
    expect((await send(box, text, SAT)).text).toContain('Which trail');
    expect(ATC.requests).toEqual([]);
    await send(box, 'at', SAT);
    expect(await placeAfter(box)).toBe('AT mi 1000');
  });

  test.each(AMBIGUOUS)('"%s" stays on the trail that is remembered', async (text) => {
    for (const trail of ['AT', 'PCT']) {
      const { box } = await live();
      const reply = await send(box, [`${trail} mile 990`, text], SAT);
      expect(await placeAfter(box)).toBe(`${trail} mi 1000`);
      // The count of fires names the trail, so it need not be said again.
      expect(reply.text).toContain(`of ${trail} mi 1000`);
      expect(reply.text).not.toContain('took that');
    }
  });

  test.each(
    AMBIGUOUS.flatMap((text) =>
      [{ mile: 1000, trail: 'AT' }, { mile: 1000, trail: 'at' }, { place: 'AT mile 1000' }].map((answer) => [
        text,
        answer,
      ]),
    ),
  )('"%s" is not the AT because the reader says %j, and the reply says what it is', async (text, answer) => {
    const { box, ATC } = await live();
    (await serveModel(box, () => 'Noted.')).reader = () => ({ ...READING, ...answer });
    expect((await send(box, text)).text).toContain('I have you at PCT mi 1000.');
    expect(ATC.requests).toEqual([]);
  });

  test('with a model, a bare mile is of the trail by their last position', async () => {
    const { box } = await live();
    const model = await serveModel(box, () => 'Noted.');
    model.reader = () => ({ ...READING, place: 'Front Royal, VA' });
    await send(box, 'resupplying in Front Royal, VA');
    model.reader = () => ({ ...READING, mile: 1000 });
    expect((await send(box, 'now at mile 1000')).text).toContain('I have you at AT mi 1000.');
  });

  test('a southbound hiker is told which end the miles count from', async () => {
    expect((await send((await live()).box, 'AT mile 1000 sobo')).text).toContain('Miles count from Springer Mountain.');
  });
});
