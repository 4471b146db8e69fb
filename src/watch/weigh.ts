// Decides what one look at a watch calls for: an alert now, one later, or none.

import { checkOf } from '../assess/hazard.ts';
import { ignoreNamed } from '../errors.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import type { MapServices } from '../maps/picture.ts';
import type { Gathered } from '../report/gather.ts';
import { entriesOf } from '../report/ledger.ts';
import { oldestAsOf } from '../status.ts';
import { digestOf } from '../store/keys.ts';
import type { Session } from '../store/session.ts';
import type { Watch } from '../store/watch.ts';
import { HOUR } from '../time.ts';
import { type Alert, saveWatch } from './alert.ts';
import { alertMap } from './alert-map.ts';
import { alertText, type Occasion } from './alert-text.ts';
import type { Area } from './areas.ts';
import type { Look } from './look.ts';
import { compare, isUrgent, withTold } from './news.ts';
import { nextSight } from './sight.ts';
import { stanceOf, trailOf } from './watched.ts';

/** A watch as it is stored, and whose it is. */
export interface Entry {
  sessionId: string;
  session: Session;
  watch: Watch;
}

const ROUTINE_EVERY = 6 * HOUR;

/** `watch` is the entry's, moved to where the hiker is. With nothing to send, it is saved here. */
export async function weigh(
  app: MapServices,
  entry: Entry,
  watch: Watch,
  { gathered, faults, failing }: Look,
  area: Area,
): Promise<Alert | undefined> {
  const { sessionId, session } = entry;
  const now = app.store.now();
  const report = gathered?.report;
  const moved = { ...watch, box: gathered?.box ?? watch.box, trailName: trailOf(watch, gathered) };
  const stance = stanceOf(moved, entry.watch, now);
  const compared = report ? compare(report, watch.told, stance) : { news: [], told: watch.told, dueAt: now };
  const sight = nextSight(watch, failing, lastSight(watch, gathered), now);
  const routineAt = (watch.told.routineAt ?? -Infinity) + ROUTINE_EVERY;
  const hasUrgent = compared.news.some(isUrgent);
  // It does not end with urgent news untold, and one text may have no room for it all.
  const turn: Occasion['turn'] = now >= watch.expiresAt && !hasUrgent ? 'expired' : sight.turn;
  // What could wait goes with anything that is being sent anyway.
  const news = turn || now >= routineAt || hasUrgent ? compared.news : [];
  const isInDoubt = compared.dueAt !== undefined;
  const occasion = { watch, blindSince: sight.blindSince, news, turn, faults, isInDoubt, report, now };
  const { parts, sent } = turn || news.length > 0 ? alertText(occasion, session.memory) : { parts: [], sent: [] };

  const told = {
    ...withTold(compared.told, sent),
    routineAt: sent.some((each) => !isUrgent(each)) ? now : watch.told.routineAt,
    gaps: sight.gaps,
  };
  const waiting = compared.news.filter((each) => !sent.includes(each));
  const dues = [
    compared.dueAt ?? Infinity,
    sight.dueAt,
    ...waiting.map((each) => (isUrgent(each) ? now : (told.routineAt ?? now) + ROUTINE_EVERY)),
    // A trail is no part of the digest, so only looking shows that it is back.
    faults.length > 0 && !report?.subject.trail && watch.trailName ? now : Infinity,
  ];
  const next: Watch = {
    ...moved,
    told,
    // A hiker who has moved may have left the area that was searched for them.
    digest: stance.hasMoved ? undefined : area.digestFor(moved, session.memory),
    dueAt: Math.min(...dues, watch.expiresAt),
    seenAt: now,
    failingSince: sight.failingSince,
  };
  if (parts.length === 0) {
    await app.store.update(sessionId, (latest) => saveWatch(latest, next));
    return undefined;
  }
  const changes = [
    ...sent.map(({ kind, name }) => ({ kind, name })),
    ...(turn ? [{ kind: turn, name: watch.name }] : []),
  ];
  const wantsMap = gathered && sent.length > 0 && session.memory.device !== 'sat';
  return {
    id: `${watch.watchId}-${digestOf(JSON.stringify([watch.expiresAt, watch.revision, changes]))}`,
    watchId: watch.watchId,
    session: sessionId,
    ourNumber: session.memory.ourNumber,
    parts,
    map: wantsMap ? await alertMap(app, sessionId, gathered, watch).catch(ignoreNamed) : undefined,
    changes,
    told: entriesOf(
      sent.map(({ fact }) => fact),
      now,
    ),
    keys: sent.map(({ key }) => key),
    next,
    isLast: turn === 'expired',
  };
}

/** The last check or, where an old copy is standing in, when that was fetched. */
function lastSight({ seenAt }: Watch, gathered?: Gathered): number {
  const old = gathered?.report.origin
    ? []
    : ((gathered && checkOf(FIRE, gathered.report).sources.filter(({ status }) => status === 'stale')) ?? []);
  return Math.max(seenAt, Date.parse(oldestAsOf(old) ?? '') || 0);
}
