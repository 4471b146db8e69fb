// Checks watches. An alert is first delivered and then confirmed, so one that is lost on the way is simply found again.

import type { Services } from '../feeds/feed.ts';
import type { MapServices } from '../maps/picture.ts';
import { updateRecord } from '../store/backend.ts';
import type { Session } from '../store/session.ts';
import { listSessions } from '../store/sessions.ts';
import type { Watch } from '../store/watch.ts';
import { DAY } from '../time.ts';
import type { Alert } from './alert.ts';
import { Area, byArea } from './areas.ts';
import { look } from './look.ts';
import { followed } from './watched.ts';
import { weigh } from './weigh.ts';

export type Watcher = MapServices & { services: Services };

export interface CheckOptions {
  /** Unset checks everyone's. */
  sessionId?: string;
  isWanted?(session: Session): boolean;
  signal?: AbortSignal;
}

/** Some are written to the store while the others are measured. */
const AT_ONCE = 16;
/** When everyone's watches were last checked. It spares writing that into each. */
const LAST_CHECK = 'watches:checked';

/** Gives the alerts of a few watches at a time, often none, so that a caller can stop partway. */
export async function* checkWatches(
  app: Watcher,
  { sessionId, isWanted, signal }: CheckOptions,
): AsyncGenerator<Alert[]> {
  const { store, services } = app;
  const startedAt = store.now();
  const sessions =
    sessionId === undefined ? await listSessions(store) : [{ name: sessionId, session: await store.read(sessionId) }];
  const entries = sessions.flatMap(({ name, session }) =>
    name !== null && (isWanted?.(session) ?? true)
      ? (session.watches ?? []).map((watch) => ({ sessionId: name, session, watch }))
      : [],
  );
  if (entries.length === 0) return;
  const { records } = store.backend;
  const lastCheck =
    sessionId === undefined ? Number(JSON.parse((await records.read(LAST_CHECK)).text ?? '{}').at ?? 0) : 0;
  const feeds = await app.feeds();
  const workspace = { store, feeds: async () => feeds };
  const context = {
    workspace,
    feeds,
    services,
    memory: {},
    files: { cwd: '.' },
    now: store.now,
    mayFetch: () => false,
    signal,
  };

  for (const group of byArea(entries)) {
    const area = await Area.search(
      group.map(({ watch }) => watch),
      context,
    );
    const toLookAt = group
      .map((entry) => ({ entry, watch: followed(entry.watch, entry.session.memory) }))
      // One session's check is rare enough to be written down each time.
      .filter(({ entry, watch }) => sessionId !== undefined || mayHaveNews(watch, entry.session, area, store.now()));
    for (let at = 0; at < toLookAt.length; at += AT_ONCE) {
      signal?.throwIfAborted();
      const alerts = toLookAt.slice(at, at + AT_ONCE).map(async ({ entry, watch }) => {
        const seen = await look(watch, { ...context, memory: entry.session.memory }, area.layers);
        return weigh(app, entry, { ...watch, seenAt: Math.max(watch.seenAt, lastCheck) }, seen, area);
      });
      yield (await Promise.all(alerts)).filter((alert) => alert !== undefined);
    }
  }
  if (sessionId === undefined)
    await updateRecord(records, LAST_CHECK, () => ({
      text: JSON.stringify({ at: startedAt }),
      keepUntil: startedAt + 30 * DAY,
      result: undefined,
    }));
}

function mayHaveNews(watch: Watch, { memory }: Session, area: Area, now: number): boolean {
  return now >= Math.min(watch.expiresAt, watch.dueAt ?? Infinity) || watch.digest !== area.digestFor(watch, memory);
}
