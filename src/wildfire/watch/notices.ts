// A watch's notices about itself: that a source is down ("blind") or back, or that the watch has ended. Sources are
// tracked separately, so that one which always fails hides neither the loss nor the return of another.

import { groupBy } from '../../base/lists.ts';
import { hasAnswered, hasFailed, type SourceReport, wasAsked } from '../../base/status.ts';
import { listOf } from '../../base/text.ts';
import { HOUR } from '../../base/time.ts';
import { Fact } from '../../engine/facts/fact.ts';
import type { Words } from '../../engine/facts/words.ts';
import { inSentence } from '../../engine/facts/words.ts';
import type { Session } from '../../engine/store/session.ts';
import { lacksOutlines } from '../hazards/fire/coverage.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import type { LedgerEntry } from '../report/ledger.ts';
import type { Report } from '../report/report.ts';
import { retryAt } from './lost-texts.ts';
import type { News } from './news.ts';
import type { Outage, Watch } from './stored.ts';

type Notice = NonNullable<LedgerEntry['notice']>['kind'];

/** An outage is told once it has lasted this long. */
const BLIND_TOLD_AFTER = 3 * HOUR;

/** For when a place, a trail or a file could not be loaded whole. */
export const INPUT_LOST: Outage = { topic: 'fires' };
/** For when a trail that the hiker never named, but may be on, could not be loaded. */
export const TRAILS_LOST: Outage = { topic: 'trails' };

/** The sources that failed in a report. `since` is set where a stale copy shows when the source last worked. */
export function failingIn({ checks, inputFaults, origin, subject }: Report): Outage[] {
  const failing = checks.flatMap(({ hazard, sources }) => {
    const outageOf = ({ agency, status, asOf }: SourceReport): Outage => ({
      topic: hazard.topic,
      agency,
      since: status === 'stale' && asOf && !origin ? Date.parse(asOf) : undefined,
    });
    // A list of orders that does not cover a place is no outage, but without fires there is no watch.
    if (hazard !== FIRE) return sources.filter(wasAsked).filter(hasFailed).map(outageOf);
    const failed = sources.filter(hasFailed).map(outageOf);
    return failed.length === 0 && (lacksOutlines(sources) || !sources.some(hasAnswered)) ? INPUT_LOST : failed;
  });
  const isInputLost = inputFaults.some(({ status }) => status !== 'stale');
  return [...failing, ...(isInputLost ? [INPUT_LOST] : []), ...(subject.lostTrail ? [TRAILS_LOST] : [])];
}

/** Whether a notice that the watch is blind names every source that fails in the report. */
export function namesAllFailing({ kind, outages = [] }: News, report: Report): boolean {
  return kind === 'blind' && failingIn(report).every((outage) => isAmong(outage, outages));
}

function keyOf({ topic, agency }: Outage): string {
  return `${topic} of ${agency}`;
}

function isAmong(outage: Outage, outages: Outage[]): boolean {
  return outages.some((each) => keyOf(each) === keyOf(outage));
}

function keyOfNotice(watchId: string, outage?: Outage): string {
  return `${watchId} ${outage ? keyOf(outage) : 'end'}`;
}

/**
 * Updates a watch's outages. A new one is dated from `lastSeen`, when its source is last known to have worked, or from
 * the start of another of its topic that it directly follows.
 */
export function nextOutages(earlier: Outage[], failing: Outage[], lastSeen: number, now: number): Outage[] {
  const ended = earlier.filter((outage) => !isAmong(outage, failing));
  return groupBy([...failing, ...earlier], keyOf).map((same) => {
    const [current, before] = [failing, earlier].map((some) => same.find((each) => some.includes(each)));
    if (!current) return { ...same[0], since: undefined };
    const followed = ended.filter(({ topic }) => topic === current.topic).map(({ since = now }) => since);
    return { ...current, since: Math.min(now, before?.since ?? Math.max(lastSeen, current.since ?? 0), ...followed) };
  });
}

/** Whether a source that failed has now answered. One that was not even asked is not back. */
export function isBack({ topic, agency }: Outage, failing: Outage[], report?: Report): boolean {
  if (!report || failing.includes(INPUT_LOST) || isAmong({ topic, agency }, failing)) return false;
  if (!agency) return failing.every((other) => other.topic !== topic);
  const sources = report.checks.filter(({ hazard }) => hazard.topic === topic).flatMap(({ sources }) => sources);
  return sources.some((source) => source.agency === agency && hasAnswered(source));
}

/** A reply that a source answered shows it to be back. If it fails again, that is a new outage, and is told anew. */
export function noteAnswered({ watches = [], told }: Session, report: Report, now: number): void {
  const failing = failingIn(report);
  for (const { watchId, outages } of watches)
    for (const outage of outages)
      if (isToldBlind(outage, told?.[keyOfNotice(watchId, outage)]) && isBack(outage, failing, report))
        outage.since &&= now;
}

/** Whether the entry is of this outage, and not of an earlier one. */
function isToldBlind({ since = 0 }: Outage, told?: LedgerEntry): boolean {
  return told?.notice?.kind === 'blind' && (told.at ?? 0) > since;
}

/** The notices to send, and when the watch will next expire or have an outage long enough to tell. */
export function noticesOf(watch: Watch, session: Session, now: number): { notices: News[]; dueAt: number } {
  const { watchId, name, outages, expiresAt, secondPlace } = watch;
  const place = inSentence(name, 40);
  const keyFor = (outage?: Outage): string => keyOfNotice(watchId, outage);
  const toldOf = (outage?: Outage): LedgerEntry | undefined => session.told?.[keyFor(outage)];
  /** When to send a notice. Undefined once it has arrived. */
  function dueAt(kind: Notice, outage?: Outage): number | undefined {
    const told = toldOf(outage);
    const isTold = kind === 'blind' && outage ? isToldBlind(outage, told) : told?.notice?.kind === kind;
    return told && isTold ? retryAt(told, session, now) : now;
  }
  /** One notice for all the outages that are still to be told. */
  function notice<About extends Outage | undefined>(
    kind: Notice,
    all: About[],
    say: (words: Words, some: About[]) => string,
  ): News[] {
    const some = all.filter((each) => dueAt(kind, each));
    const tries = some.map(toldOf).map((told) => (told?.notice?.kind === kind ? (told.retries ?? 0) + 1 : 0));
    const fact = new Fact('also', (words) => say(words, some));
    const entry = { notice: { watchId, kind }, retries: Math.min(...tries) };
    const due = Math.min(...some.map((each) => Number(dueAt(kind, each))));
    const named = some.filter((each) => each !== undefined);
    return some.length > 0 ? [{ kind, name, fact, keys: some.map(keyFor), entry, dueAt: due, outages: named }] : [];
  }
  if (now >= expiresAt)
    return {
      notices: notice('expired', secondPlace ? [] : [undefined], (words) => words.watchEnded(place)),
      dueAt: Infinity,
    };

  const blindAt = ({ since = Infinity }: Outage): number => since + BLIND_TOLD_AFTER;
  const blind = outages.filter((outage) => blindAt(outage) <= now);
  // That a source is back is told only to someone who was told that it was down.
  const back = outages.filter(
    (outage) => outage.since === undefined && (toldOf(outage)?.notice?.kind === 'restored' || !dueAt('blind', outage)),
  );
  const longestOf = (some: Outage[]): number => now - Math.min(...some.map(({ since = now }) => since));
  return {
    notices: [
      ...notice('blind', blind, (words, some) =>
        words.watchBlind(place, namesOf(some, words), words.ago(longestOf(some))),
      ),
      ...notice('restored', back, (words, some) => words.watchRestored(place, namesOf(some, words))),
    ],
    dueAt: Math.min(expiresAt, ...outages.map(blindAt).filter((time) => time > now)),
  };
}

function namesOf(outages: Outage[], words: Words): string {
  return listOf(
    outages.map(({ topic, agency }) => words.topics[topic] + (agency ? ` (${agency})` : '')),
    words.and,
  );
}
