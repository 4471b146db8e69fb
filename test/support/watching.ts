import { expect } from 'vitest';
import { confirm, describeAlert } from '../../src/watch/alert.ts';
import { checkWatches } from '../../src/watch/check.ts';
import { collection, HOUR, NOW, serveWfigs, square } from './geo.ts';
import { QUIET_FIRMS } from './live.ts';
import { calZone } from './orders.ts';
import { Reply } from './server.ts';
import { withServices } from './services.ts';
import { withSmallMaps } from './shortcuts.ts';

/** An empty list of zones can be an outage, so there is always one, far to the south. */
const FAR_ZONE = calZone('Evacuation Warning', square(-116, 33, 0.01), { ZONE_ID: 'FAR' });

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
  const { open } = withSmallMaps({ ...box });
  return Object.assign(world, {
    box,
    wfigs,
    async watch(...args) {
      const added = await box.json('watch', 'add', ...args);
      expect(added.error).toBeUndefined();
      return added;
    },
    pass(hours, changes = {}) {
      Object.assign(world, changes, { now: world.now + hours * HOUR });
      box.setClock(world.now);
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
