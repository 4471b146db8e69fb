import { expect } from 'vitest';
import { confirm, describeAlert } from '../../src/watch/alert.ts';
import { checkWatches } from '../../src/watch/check.ts';
import { collection, HOUR, line, NOW, perimeter, replay, serveWfigs, square } from './geo.ts';
import { QUIET_FIRMS } from './live.ts';
import { calZone } from './orders.ts';
import { sandbox } from './sandbox.ts';
import { Reply } from './server.ts';
import { withServices } from './services.ts';
import { withSmallMaps } from './shortcuts.ts';

/** An empty list of zones can be an outage, so there is always one, far to the south. */
const FAR_ZONE = calZone('Evacuation Warning', square(-116, 33, 0.01), { ZONE_ID: 'FAR' });

export const fireOn = (name, lon, lat, half = 0.01, fields = {}) => perimeter(name, [square(lon, lat, half)], fields);
export const orderOn = (ZONE_ID, lon, lat, half = 0.01) =>
  calZone('Evacuation Order', square(lon, lat, half), { ZONE_ID });

export async function findAlerts(app, options = {}) {
  const alerts = [];
  for await (const some of checkWatches(app, options)) alerts.push(...some);
  return alerts;
}

/** Stand-in services whose `fires`, `incidents`, `zones` and `closures` a test changes as the hours pass. Null is an outage. */
export async function changingWorld(fires = [], start = NOW) {
  const world = { fires, incidents: [], zones: [], closures: [], now: start };
  const listing =
    (name, ...more) =>
    () =>
      world[name] ? collection(...world[name], ...more) : new Reply(403);
  const { box } = await withServices({
    FIRMS: QUIET_FIRMS,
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
      Object.assign(world, changes, { now: world.now + hours * HOUR });
      box.setClock(world.now);
      onChange();
    },
    /** Checks everyone's watches that much later, and gives the alerts, each with its `text` and `kinds`. */
    async after(hours, changes) {
      world.pass(hours, changes);
      const app = await open();
      const alerts = await findAlerts(app);
      for (const alert of alerts) await confirm(app.store, alert);
      return alerts
        .map(describeAlert)
        .map((alert) => ({ ...alert, text: alert.parts.join(' '), kinds: alert.changes.map(({ kind }) => kind) }));
    },
    kindsAfter: async (hours, changes) => (await world.after(hours, changes)).flatMap(({ kinds }) => kinds),
  });
}
