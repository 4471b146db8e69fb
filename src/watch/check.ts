// Checks watches. An alert is first delivered and then confirmed, so one that is lost on the way is simply found again.
import type { MapServices } from '../maps/picture.ts';
import type { Services } from '../sources/feeds/feed.ts';
import { updateRecord } from '../store/backend.ts';
import type { Session } from '../store/session.ts';
import { listSessions } from '../store/sessions.ts';
import { DAY } from '../time.ts';
import type { Alert } from './alert.ts';
import { Area, byArea } from './areas.ts';
import { followed, look } from './look.ts';
import { weigh } from './weigh.ts';

export type Watcher = MapServices & { services: Services };

export interface CheckOptions {
  /** Unset checks everyone's. */
  sessionId?: string;
  isWanted?(session: Session): boolean;
  signal?: AbortSignal;
}

/** When everyone's watches were last checked. It spares writing that into each. */
const LAST_CHECK = 'watches:checked';

/** For each watch that has to be looked at: its alert or, if it has no news, undefined. A caller may stop at any of them. */
export async function* checkWatches(
  app: Watcher,
  { sessionId, isWanted, signal }: CheckOptions,
): AsyncGenerator<Alert | undefined> {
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
    for (const entry of group) {
      signal?.throwIfAborted();
      const { memory } = entry.session;
      const watch = followed(entry.watch, memory);
      const now = store.now();
      const isDue = now >= Math.min(watch.expiresAt, watch.dueAt ?? Infinity);
      // One session's check is rare enough to be written down each time.
      if (!isDue && sessionId === undefined && watch.digest === area.digestFor(watch, memory.heading)) continue;
      const seen = await look(watch, { ...context, memory }, area.layers);
      yield await weigh(app, entry, { ...watch, seenAt: Math.max(watch.seenAt, lastCheck) }, seen, area);
    }
  }
  if (sessionId === undefined)
    await updateRecord(records, LAST_CHECK, () => ({
      text: JSON.stringify({ at: startedAt }),
      keepUntil: startedAt + 30 * DAY,
      result: undefined,
    }));
}
