import { expect } from 'vitest';
import { describeAlert } from '../../src/wildfire/watch/alerts/alert.ts';
import { checkWatches } from '../../src/wildfire/watch/alerts/round.ts';
import { send } from './chat.ts';
import { collection, HOUR, line, NOW, perimeter, replay, serveWfigs, square } from './geo.ts';
import { QUIET_FIRMS } from './live.ts';
import { calZone } from './orders.ts';
import { sandbox } from './sandbox.ts';
import { Reply } from './server.ts';
import { hang, withServices } from './services.ts';
import { withSmallMaps } from './shortcuts.ts';

/** An empty list of zones can be an outage, so there is always one, far to the south. */
const FAR_ZONE = calZone('Evacuation Warning', square(-116, 33, 0.01), { ZONE_ID: 'FAR' });

export const fireOn = (name, lon, lat, half = 0.01, fields = {}) => perimeter(name, [square(lon, lat, half)], fields);
export const orderOn = (ZONE_ID, lon, lat, half = 0.01) =>
  calZone('Evacuation Order', square(lon, lat, half), { ZONE_ID });

/** The reply to a satellite messenger, and the text of the alerts that many hours later. */
export const replyTo = async (world, text) => (await send(world.box, text, { device: 'sat' })).text;
export const alertAfter = async (world, hours, changes) =>
  (await world.after(hours, changes)).map(({ text }) => text).join();

/** For a list that takes the request and never finishes. */
export const HANGS = Symbol('hangs');

/** A row of FIRMS. */
export function heatAt(lon, lat, time) {
  const [day, hour, minute] = new Date(time).toISOString().split(/[T:]/);
  return `${lat},${lon},${day},${hour}${minute},N20,h,20\n`;
}

/** As a caller that takes a round's alerts all at once, and has confirmed none yet. */
export async function findAlerts(app, options = {}) {
  const found = new Map();
  const onError = (_, error) => {
    throw error;
  };
  for await (const { alert, confirm } of checkWatches(app, { onError, ...options }))
    found.set(`${alert.session} ${alert.watch.watchId}`, { ...alert, confirm });
  return [...found.values()];
}

/** Stand-in services whose `fires`, `incidents`, `heat`, `zones`, `closures` and `alerts` a test changes as the hours pass. Null is an outage. */
export async function changingWorld(fires = [], start = NOW) {
  const world = { fires, incidents: [], zones: [], closures: [], heat: [], alerts: [], now: start };
  const listing =
    (name, ...more) =>
    (...exchange) => {
      if (world[name] === HANGS) return hang(...exchange);
      return world[name] ? collection(...world[name], ...more) : new Reply(403);
    };
  const { box } = await withServices({
    FIRMS: () => (world.heat ? QUIET_FIRMS + world.heat.join('') : new Reply(403)),
    NWS: listing('alerts'),
    CALOES: listing('zones', FAR_ZONE),
    USFS_R6: listing('closures'),
  });
  const wfigs = await serveWfigs({ perimeters: listing('fires'), incidents: listing('incidents') });
  box.env.RIDGETEXT_URL_WFIGS = wfigs.url;
  box.setClock(start);
  return withClock(Object.assign(world, { box, wfigs }));
}

/** As `changingWorld`, but a replay folder: it has trails, and gives only what lies in a search. */
export function savedWorld(trails = { ridge: line(-120.4, 37, -120.4, 42) }) {
  const files = Object.fromEntries(Object.entries(trails).map(([name, each]) => [`trails/${name}.geojson`, each]));
  const box = replay(sandbox(), { ...files, 'incidents.geojson': collection() }, { covers: [-123, 36, -119, 43] });
  const world = withClock({ box, fires: [], zones: [], closures: [], now: NOW }, () => {
    box.write('replay/perimeters.geojson', collection(...world.fires));
    box.write('replay/evacuations.geojson', collection(...world.zones, FAR_ZONE));
    box.write('replay/closures.geojson', collection(...world.closures));
  });
  world.pass(0);
  return world;
}

function withClock(world, onChange = () => undefined) {
  const { box } = world;
  const { open } = withSmallMaps({ ...box });
  return Object.assign(world, {
    open,
    async watch(...args) {
      const added = await box.json('watch', 'add', ...args);
      expect(added.error).toBeUndefined();
      return added;
    },
    pass(hours, changes = {}) {
      Object.assign(world, changes, { now: world.now + Math.round(hours * HOUR) });
      box.setClock(world.now);
      onChange();
    },
    /** Checks everyone's watches that much later, and gives the alerts, each with its `text` and `kinds`. */
    async after(hours, changes) {
      world.pass(hours, changes);
      const app = await open();
      const alerts = await findAlerts(app);
      for (const alert of alerts) await alert.confirm();
      return alerts
        .map(describeAlert)
        .map((alert) => ({ ...alert, text: alert.parts.join(' '), kinds: alert.changes.map(({ kind }) => kind) }));
    },
    kindsAfter: async (hours, changes) => (await world.after(hours, changes)).flatMap(({ kinds }) => kinds),
  });
}
