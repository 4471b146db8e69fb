// Lists and erases whole sessions: the record, the log, the mailbox in `serve`, and the replays of its turns.
import type { App } from '../../app/app.ts';
import { UserError } from '../../base/errors.ts';
import { oneLine, truncate } from '../../base/text.ts';
import { liveDatasets } from '../../engine/store/datasets.ts';
import { liveLayers } from '../../engine/store/queue.ts';
import { eraseSession, listSessions, noteErasure } from '../../engine/store/sessions.ts';
import { replaysOf } from '../../engine/turn/log/log.ts';
import { mailboxesOf } from '../serve/mailbox.ts';

export interface SessionJson {
  session: string;
  lastAt: string | null;
  turns: number;
  /** Counts datasets too. */
  layers: number;
  maps: number;
  optedOut: boolean;
}

/** The one last used comes last. */
export async function describeSessions(app: App): Promise<SessionJson[]> {
  const now = app.store.now();
  const sessions = await listSessions(app.store);
  const logs = new Map<string, string[]>();
  for (const { session, at } of await app.turns.logged()) logs.set(session, [...(logs.get(session) ?? []), at]);
  const described = sessions.map(({ name, session }) => {
    const times = (logs.get(name) ?? []).sort();
    return {
      session: name,
      lastAt: times.at(-1) ?? null,
      turns: times.length,
      layers: liveLayers(session, now).length + liveDatasets(session, now).length,
      maps: session.maps.length,
      optedOut: !!session.memory.optedOut,
    };
  });
  return described.sort((a, b) => (a.lastAt ?? '').localeCompare(b.lastAt ?? ''));
}

export async function eraseEverywhere(app: App, sessionId: string): Promise<{ optedOut: boolean }> {
  // A failure to write this note is ignored: on a full disk, erasing is how room is made.
  await noteErasure(app.store, sessionId).catch(() => undefined);
  const found = [
    await mailboxesOf(app).erase(sessionId),
    await eraseSession(app, replaysOf(sessionId)),
    await eraseSession(app, sessionId),
  ];
  if (!found.includes(true))
    throw new UserError('session-not-found', `There is no session ${truncate(oneLine(sessionId), 60)}.`, {
      hint: '`ridgetext sessions` lists them.',
    });
  return { optedOut: !!(await app.store.read(sessionId)).memory.optedOut };
}
