// Finds a watch's alert, which is a turn with no incoming text. It is recorded only after delivery, so one that is
// interrupted is found again.

import type { Deadline } from '../../../base/deadline.ts';
import { ignoreNamed } from '../../../base/errors.ts';
import { digestOf } from '../../../engine/store/keys.ts';
import { nextTurnId } from '../../../engine/store/session.ts';
import { type Agent, arrive, logTurn, undoIfErased } from '../../../engine/turn/arrival.ts';
import { toUnsent } from '../../../engine/turn/compose.ts';
import { msSince } from '../../../engine/turn/log/logged-turn.ts';
import { composeStep, type UnloggedReply } from '../../../engine/turn/reply.ts';
import { toPosition } from '../../../geo/point.ts';
import { LEVELS } from '../../assess/levels.ts';
import { leastMiles } from '../../assess/news.ts';
import { outdated } from '../../reply/good-news.ts';
import { waitingOf } from '../../reply/more.ts';
import { ledgerEntries, noteUnlisted } from '../../report/ledger.ts';
import type { News, NewsKind } from '../news.ts';
import type { Watch } from '../stored.ts';
import { currentWatches, isFollowing } from '../watched.ts';
import { checkWatch, type Searched, saveCheck, watchContext } from './check.ts';
import { alertMap, alertText } from './compose.ts';

/** As `watch check --json` prints it. */
export interface AlertJson {
  watchId: string;
  session: string;
  parts: string[];
  /** Paths of JPEG files. */
  maps: string[];
  changes: { kind: NewsKind; name: string }[];
}

export interface Alert extends AlertJson {
  /** The same whenever the same news is found for the same watch, so that it can be sent just once. */
  id: string;
  /** Set for a real phone. */
  ourNumber?: string;
  mapUrl?: string;
  /** The watch's revision when it was checked. */
  watch: Pick<Watch, 'watchId' | 'revision'>;
}

export interface FoundAlert {
  alert: Alert;
  /** Call this once the alert is delivered, or safely queued. It writes the ledger and the log. */
  confirm(): Promise<void>;
}

/** How a finding stood: its distance from the person and from their way, where -1 is inside, and the miles it covered. */
export interface Stood {
  level: string;
  miles: number | null;
  wayMiles: number | null;
  crossings: [from: number, to: number][];
}

/** Why a watch sent an alert. */
export interface AlertStep {
  type: 'alert';
  watchId: string;
  place: string;
  /** `told` is null for what they had not been told of. `retry` counts the earlier texts of it that were lost. */
  reasons: { kind: string; name: string; now: Stood | null; told: Stood | null; retry: number }[];
  ms: number;
}

declare module '../../../engine/turn/log/logged-turn.ts' {
  interface StepKinds {
    alert: AlertStep;
  }
}

/** What the log keeps of why an alert was looked for. */
export interface AlertOptions {
  watchId: string;
  hasMap: boolean;
  /** When everyone's watches were last checked. */
  lastRoundAt?: number;
}

/** The key of the searches that an alert shared with its neighbours. */
const WATCHED_AREA = 'watched area';

interface Occasion extends AlertOptions {
  /** The area's layers. Unset in a replay, which reads them from the log. */
  layers?: Searched['layers'];
  deadline?: Deadline;
  signal?: AbortSignal;
}

export async function findAlert(app: Agent, sessionId: string, occasion: Occasion): Promise<FoundAlert | undefined> {
  const { layers = [], deadline, signal, ...options } = occasion;
  const arrival = await arrive(app, sessionId, '', { signal, deadline });
  const { agent, session, steps } = arrival;
  const now = agent.store.now();
  const watch = currentWatches(session, now).find(({ watchId }) => watchId === options.watchId);
  if (!watch) return undefined;
  const area = await agent.services.tape(WATCHED_AREA, async () => ({
    layers,
    sources: layers.flatMap((each) => each.sources),
  }));
  const context = watchContext(agent, session.memory, signal);
  const { gathered, news, known, next } = await checkWatch(
    watch,
    session,
    { ...options, layers: area.layers },
    context,
  );
  if (news.length === 0) return undefined;

  const start = performance.now();
  const { device = 'phone', ourNumber } = session.memory;
  const { parts, sent: lines, left } = alertText(news, gathered?.report, watch, session, now);
  const sent = news.filter(({ fact }) => lines.some(({ key }) => key === fact.key));
  const waiting = waitingOf(left, device);
  const watchId = watch.secondPlace?.of ?? watch.watchId;
  steps.push(
    { type: 'alert', watchId, place: watch.name, reasons: sent.map(reasonFor), ms: msSince(arrival.start) },
    composeStep(lines, waiting, start),
  );
  const wantsMap = gathered && options.hasMap && device === 'phone' && sent.some(({ finding }) => finding);
  const map = wantsMap ? await alertMap(agent, sessionId, gathered, watch).catch(ignoreNamed) : undefined;
  if (await undoIfErased(arrival)) return undefined;
  const told = sent.map(({ keys, entry }) => [keys, entry]);
  const id = `${watch.watchId}-${digestOf(JSON.stringify([watch.expiresAt, watch.revision, told]))}`;
  const maps = map ? [map.path] : [];

  const record = async (): Promise<UnloggedReply> => {
    const textId = ourNumber && id;
    const turnId = await agent.store.update(sessionId, (latest) => {
      // An alert that did not wait for every list leaves the watch's digests behind, so it must be measured again.
      const checked = next ?? { ...watch, dueAt: now };
      const isAllSent = sent.length === news.length;
      const after = {
        ...checked,
        lastAlert: (isAllSent && gravestOf(sent, now)) || checked.lastAlert,
        endedAt: checked.endedAt ?? (sent.some(({ kind }) => kind === 'expired') ? now : undefined),
      };
      saveCheck(latest, after, known, now);
      for (const { fact } of sent) noteUnlisted(latest.told ?? {}, fact.standing);
      const entries = sent.flatMap(({ keys, entry }) => keys.map((key) => [key, { ...entry, at: now, textId }]));
      latest.told = { ...latest.told, ...ledgerEntries(lines, now, textId), ...Object.fromEntries(entries) };
      // What an earlier reply left for MORE may be what this alert overturns.
      latest.memory.unsent = toUnsent(waiting, lines, now) ?? outdated(latest.memory.unsent, now);
      const turnId = nextTurnId(latest);
      // The alert joins the history, as the next text may well be about it.
      latest.history.push({ text: '', reply: parts.join(' '), at: now, turnId });
      return turnId;
    });
    const point = isFollowing(watch) && watch.place?.point;
    const [status, warnings] = [gathered?.report.status ?? 'unavailable', gathered?.warnings ?? []];
    const position = point ? toPosition(point) : null;
    return { turnId, parts, maps, status, warnings, responder: 'watch', device, position, tools: [], emergency: false };
  };
  const changes = sent.map(({ kind, name }) => ({ kind, name }));
  return {
    alert: {
      id,
      watchId,
      session: sessionId,
      ourNumber,
      parts,
      maps,
      mapUrl: map?.url,
      changes,
      watch: { watchId: watch.watchId, revision: watch.revision },
    },
    confirm: async () => void (await logTurn(arrival, { alert: options }, record())),
  };
}

function gravestOf(sent: News[], at: number): Watch['lastAlert'] {
  const standings = sent.flatMap(({ fact }) => fact.standing ?? []);
  const least = (figures: number[]): number => Math.min(...figures);
  return (
    standings[0] && { at, level: least(standings.map(({ level }) => level)), miles: least(standings.map(leastMiles)) }
  );
}

function reasonFor({ kind, name, fact: { standing }, before, entry }: News): AlertStep['reasons'][number] {
  const [now, told] = [standing, before].map((each) =>
    each
      ? { level: LEVELS[each.level], miles: each.miles[0], wayMiles: each.miles[1], crossings: each.crossings }
      : null,
  );
  return { kind, name, now, told, retry: entry.retries ?? 0 };
}

export function describeAlert({ watchId, session, parts, maps, changes }: Alert): AlertJson {
  return { watchId, session, parts, maps, changes };
}
