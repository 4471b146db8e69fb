// Hikers walk both ways past real fires while feeds and sends fail. The oracle shares no code with the product.
import { expect, test } from 'vitest';
import { respond } from '../../src/engine/turn/respond.ts';
import { openReplay } from '../../src/wildfire/feeds/replay.ts';
import { noteLost } from '../../src/wildfire/watch/lost-texts.ts';
import { changingWorld, findAlerts, HANGS } from '../support/watching.ts';
import { dataJson, dataText } from './data.ts';

const [CHECKS, HOURS_APART, MILES_WALKED_A_DAY] = [52, 6, 22];
/** The oracle's flat earth and half-mile posts are this rough. */
const SLACK = 0.1;
const POSTS = dataJson('trails/pcta-half-mile-markers.geojson').features.map(({ properties, geometry }) => ({
  mile: properties.Mile,
  point: geometry.coordinates,
}));

function milesTo({ geometry: { type, coordinates } }, [lon, lat]) {
  const flat = ([x, y]) => [(x - lon) * 69.17 * Math.cos((lat * Math.PI) / 180), (y - lat) * 68.95];
  let [least, isInside] = [Infinity, false];
  for (const ring of type === 'Polygon' ? coordinates : coordinates.flat())
    for (let at = 1; at < ring.length; at++) {
      const [[ax, ay], [bx, by]] = [flat(ring[at - 1]), flat(ring[at])];
      const share = Math.max(
        0,
        Math.min(1, -(ax * (bx - ax) + ay * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0),
      );
      least = Math.min(least, Math.hypot(ax + share * (bx - ax), ay + share * (by - ay)));
      if (ay > 0 !== by > 0 && ax - (ay * (bx - ax)) / (by - ay) > 0) isInside = !isInside;
    }
  return isInside ? 0 : least;
}

/** By the mile of each post near `middle`, how far it is from the nearest of some shapes. */
function profileOf(shapes, middle) {
  const posts = POSTS.filter(({ mile }) => Math.abs(mile - middle) <= 30);
  return new Map(posts.map(({ mile, point }) => [mile, Math.min(...shapes.map((shape) => milesTo(shape, point)))]));
}

/** What a hiker must know of a thing: that it is upon them, and each post of the way that it is beside or covers. */
function threatsOf(profile, { saidMile, saidAt, step }, hours, { danger, blocking }, slack) {
  const reach = 100 + ((hours - saidAt) / 24) * 25 + 20 * slack;
  const ahead = [...profile].filter(([mile]) => (mile - saidMile) * step >= 0);
  const way = ahead.filter(([mile]) => Math.abs(mile - saidMile) <= reach);
  const around = (mile, miles) => Array.from({ length: 4 * miles + 1 }, (_, at) => mile - miles + at / 2);
  const covered = (posts) => posts.flatMap(([mile, miles]) => (miles <= Math.max(0, slack) ? mile : []));
  return [
    ...(profile.get(saidMile) <= Math.max(0, danger + slack) ? ['danger'] : []),
    ...(slack > 0 ? ahead : way).flatMap(([mile, miles]) =>
      miles > Math.max(0, blocking + slack) ? [] : around(mile, slack > 0 ? 3 : 0).map((each) => `beside ${each}`),
    ),
    // A text gives the whole of a crossing, and one that creeps on by a mile is not told again.
    ...(slack > 0 ? covered(ahead).flatMap((mile) => around(mile, 1)) : covered(way)),
  ];
}

function seeded(seed) {
  return () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
}

const ORDERS = dataJson('evacuations/caloes-2025-09-04.geojson').features;

test.each([
  ['Bridge', 'bridge-2024', 368, [], 11],
  ['Blue', 'blue-2025', 1650, ORDERS, 12],
  ['Whisky Creek', 'whisky-creek-2024', 2130, [], 13],
])(
  'past the %s Fire, nothing that is upon a hiker or in their way is missed, or more than a check late',
  async (name, series, middle, zones, seed) => {
    const random = seeded(seed * 7919);
    const outlines = dataJson(`growth/wfigs-daily-${series}.geojson`).features;
    const world = await changingWorld([], Date.UTC(2025, 8, 5));
    const { box } = world;
    box.env.RIDGETEXT_FEED_DEADLINE = '1';
    box.write('trails/scenario.json', { now: new Date(world.now), covers: [-130, 30, -110, 52] });
    box.write('trails/trails/pct.geojson', dataText('trails/pct-full.geojson'));
    box.write('trails/trails/pct.markers.geojson', dataText('trails/pcta-half-mile-markers.geojson'));
    const saved = (await openReplay(`${box.cwd}/trails`))((await world.open()).services);
    /** At the world's time, with the live feeds but the saved trail. */
    async function open() {
      const app = await world.open();
      return {
        ...app,
        feeds: async (services) => ({ ...(await app.feeds(services)), trail: (name) => saved.trail(name) }),
      };
    }

    const things = [
      { word: `${name} Fire`, reach: { danger: 2, blocking: 1 }, served: [] },
      { word: 'EVACUATION ORDER', reach: { danger: 0, blocking: 0 }, served: [] },
    ];
    const orders = profileOf(
      zones.filter(({ properties }) => /order/i.test(properties.STATUS)),
      middle,
    );
    const hikers = [1, -1].flatMap((step) =>
      [30, 180].flatMap((before) =>
        [true, false].map((texts) => ({
          step,
          texts,
          start: middle - step * before,
          heard: new Set(),
          late: 0,
          alerts: 0,
        })),
      ),
    );
    let hours = 0;
    function hear(hiker, parts) {
      for (const { word, reach, served } of things.filter(({ word }) => parts.join(' ').includes(word)))
        for (const profile of served)
          for (const threat of threatsOf(profile, hiker, hours, reach, SLACK)) hiker.heard.add(`${word} ${threat}`);
    }
    async function text(hiker, words) {
      const saidMile = Math.round(2 * (hiker.start + (hiker.step * hours * MILES_WALKED_A_DAY) / 24)) / 2;
      Object.assign(hiker, { saidMile, saidAt: hours });
      const options = { ourNumber: '+15550100', device: hiker.step > 0 ? 'sat' : 'phone' };
      const said = `pct mile ${saidMile} ${hiker.step > 0 ? 'nobo' : 'sobo'} ${words}`;
      hear(hiker, (await respond(await open(), `hiker-${hikers.indexOf(hiker)}`, said, options)).parts);
    }
    for (const hiker of hikers) await text(hiker, 'alert me');

    const missed = [];
    const owedEver = new Set();
    const mostly = (listed) => [[], null, HANGS][Math.floor(random() * 14)] ?? (random() < 0.07 ? null : listed);
    for (let check = 1; check <= CHECKS; check++) {
      hours += HOURS_APART;
      const outline = outlines[Math.min(outlines.length - 1, Math.floor((check * outlines.length) / (CHECKS - 20)))];
      world.pass(HOURS_APART, { fires: mostly([outline]), zones: mostly(check > 4 ? zones : []) });
      const now = [world.fires?.length > 0 && profileOf([outline], middle), world.zones?.length > 0 && orders];
      for (const [at, profile] of now.entries())
        if (profile) things[at].served = [...things[at].served.slice(-5), profile];
      for (const hiker of hikers) if (hiker.texts && hours % 24 === 0) await text(hiker, '');

      const app = await open();
      const unreachable = hikers.filter(() => random() < 0.25);
      for (const alert of await findAlerts(app)) {
        const hiker = hikers[alert.session.split('-')[1]];
        await alert.confirm();
        if (unreachable.includes(hiker)) await noteLost(app.store, alert.session, alert.id);
        else hear(hiker, alert.parts);
        if (!unreachable.includes(hiker) && alert.changes.some(({ kind }) => !['blind', 'restored'].includes(kind)))
          hiker.alerts++;
      }
      for (const hiker of hikers.filter((each) => !unreachable.includes(each))) {
        const owed = things.flatMap(({ word, reach }, at) =>
          now[at] ? threatsOf(now[at], hiker, hours, reach, -SLACK).map((threat) => `${word} ${threat}`) : [],
        );
        if (owed.length > 0) owedEver.add(hiker);
        const untold = owed.filter((each) => !hiker.heard.has(each));
        hiker.late = untold.length > 0 ? hiker.late + 1 : 0;
        if (hiker.late > 1) missed.push({ check, hiker: hikers.indexOf(hiker), untold });
      }
    }
    expect(missed).toEqual([]);
    expect(owedEver.size).toBeGreaterThanOrEqual(6);
    expect(Math.max(...hikers.map(({ alerts }) => alerts))).toBeLessThanOrEqual(10);
  },
  300_000,
);
