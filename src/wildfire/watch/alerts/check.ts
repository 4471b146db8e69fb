// One check of one watch: the news to send, and the state to save in the session.

import { ignoreNamed } from '../../../base/errors.ts';
import { hasFailed } from '../../../base/status.ts';
import { HOUR, isWithin } from '../../../base/time.ts';
import type { Layer } from '../../../engine/store/layer.ts';
import type { Memory, Session } from '../../../engine/store/session.ts';
import type { Workspace } from '../../../engine/tools/tool.ts';
import { findTrail } from '../../../places/find-trail.ts';
import { keyOfSubject } from '../../assess/news.ts';
import { HAZARDS, hazardOf } from '../../hazards/list.ts';
import type { Gathered, ReportContext } from '../../report/gather.ts';
import type { Ledger } from '../../report/ledger.ts';
import { digestsOf } from '../digests.ts';
import { baseline, compareWithLedger, type News } from '../news.ts';
import { failingIn, INPUT_LOST, isBack, nextOutages, noticesOf, TRAILS_LOST } from '../notices.ts';
import type { Watch } from '../stored.ts';
import { currentWatches, gatherWatched, trailToStore, whereaboutsKey } from '../watched.ts';

/** What a round of checks has fetched for a watch's area. */
export interface Searched {
  /** One for each hazard that has answered. */
  layers: Layer[];
  /** When everyone's watches were last checked. */
  lastRoundAt?: number;
}

export interface WatchCheck {
  /** Unset when not even the place could be loaded. */
  gathered?: Gathered;
  /** What is to be sent now, the gravest first. */
  news: News[];
  /** The watch's part of the ledger, as it is to be stored. */
  known?: Ledger;
  /** The watch as it is to be stored. Unset until every hazard has answered. */
  next?: Watch;
}

/** A hiker is measured again this often even if no feed changes, as the stretch that they may be on keeps growing. */
const STRETCH_MEASURED_EVERY = HOUR;

export function watchContext(workspace: Workspace, memory: Memory, signal?: AbortSignal): ReportContext {
  const { services, store } = workspace;
  return { workspace, services, memory, signal, files: { cwd: '.' }, now: store.now, mayFetch: () => false };
}

export async function checkWatch(
  watch: Watch,
  session: Session,
  { layers, lastRoundAt = 0 }: Searched,
  context: ReportContext,
): Promise<WatchCheck> {
  const now = context.now();
  const hazards = layers.flatMap((layer) => hazardOf(layer) ?? []);
  const gathered = await gatherWatched(watch, context, { held: { layers, gaps: [] }, hazards }).catch(ignoreNamed);
  const report = gathered?.report;
  const whereabouts = whereaboutsKey(watch, session.memory);
  // After a move, the new place's background findings count as known, so that they are not sent as new fires.
  const told = report && whereabouts !== watch.whereabouts ? { ...baseline(report), ...session.told } : session.told;
  const compared = report && compareWithLedger(report, watch, { ...session, told }, now);
  // Of a watch that has ended, only what was lost on its way is still sent.
  const found = (compared?.news ?? []).filter(({ entry }) => !watch.endedAt || entry.retries);
  const isDue = ({ dueAt }: News): boolean => dueAt <= now;
  const urgent = found.filter((news) => news.isUrgent && isDue(news));
  if (hazards.length < HAZARDS.length) {
    const awaited = Object.entries(session.told ?? {}).filter(
      ([, { standing }]) =>
        standing?.subject === watch.subject && !hazards.some(({ name }) => name === standing?.hazard),
    );
    const known = compared && { ...compared.known, ...Object.fromEntries(awaited) };
    return { gathered, news: urgent.length > 0 ? found : [], known };
  }

  const isTrailLost = !report?.subject.trail && (await cannotLoad(watch.trailName, context));
  const failing = [...(report ? failingIn(report) : []), ...(!report || isTrailLost ? [INPUT_LOST] : [])];
  const lastSeen = Math.max(0, ...[watch.seenAt, lastRoundAt].filter((time) => isWithin(Infinity, time, now))) || now;
  const outages = nextOutages(watch.outages, failing, lastSeen, now);
  const settled = outages.filter((outage) => outage.since !== undefined || isBack(outage, failing, report));
  const { notices, dueAt } = noticesOf({ ...watch, outages: settled }, session, now);
  // The watch does not expire while it has urgent news, as one text may have no room for both.
  const all = [...found, ...notices.filter(({ kind }) => kind !== 'expired' || urgent.length === 0)];
  const dues = [
    dueAt,
    compared?.dueAt ?? Infinity,
    ...[...found, ...notices].map((news) => news.dueAt),
    report?.subject.hiker && watch.placedAt !== undefined ? now + STRETCH_MEASURED_EVERY : Infinity,
    // No digest covers a trail or a file, so one that failed to load is tried again in every round.
    failing.includes(INPUT_LOST) || failing.includes(TRAILS_LOST) ? now : Infinity,
  ];
  const box = gathered?.box ?? watch.box;
  const next = {
    ...watch,
    ...(report && { subject: keyOfSubject(report.subject), whereabouts, inherited: undefined }),
    box,
    digests: digestsOf(layers, { ...watch, box }),
    trailName: trailToStore(watch, gathered),
    outages,
    seenAt: now,
    dueAt: Math.min(...dues, Number.MAX_SAFE_INTEGER),
  };
  return { gathered, news: all.some(isDue) ? all : [], known: compared?.known, next };
}

/**
 * Tests the trail directly, as a report silently omits one that fails to load, just as it does one that the hiker has
 * left.
 */
async function cannotLoad(trailName: string | undefined, context: ReportContext): Promise<boolean> {
  if (!trailName) return false;
  const found = await findTrail(trailName, { ...context, feeds: await context.workspace.feeds() }).catch(ignoreNamed);
  return !found || found.sources.some(hasFailed);
}

/** Saves a check, unless the watch has been ended, renewed or checked by someone else since it was read. */
export function saveCheck(session: Session, watch: Watch, known: Ledger | undefined, now: number): void {
  const watches = currentWatches(session, now);
  const at = watches.findIndex(({ watchId, revision }) => watchId === watch.watchId && revision === watch.revision);
  if (at < 0) return;
  session.watches = watches.with(at, { ...watch, revision: watch.revision + 1, claimedAt: watches[at].claimedAt });
  const others = Object.entries(session.told ?? {}).filter(([, { standing }]) => standing?.subject !== watch.subject);
  if (known) session.told = { ...Object.fromEntries(others), ...known };
}
