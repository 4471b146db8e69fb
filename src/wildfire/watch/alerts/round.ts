// One round of checks. All areas are searched side by side, and nothing waits for a slow list once the fires are in.
// Each watch is saved as it is checked, so a round that is cut off resumes where it stopped.

import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Deadline } from '../../../base/deadline.ts';
import { ignoreNamed, type NamedError, toNamedError } from '../../../base/errors.ts';
import { groupBy } from '../../../base/lists.ts';
import { DAY, isWithin, SECOND } from '../../../base/time.ts';
import { updateRecord } from '../../../engine/store/backend.ts';
import type { Layer } from '../../../engine/store/layer.ts';
import type { Session } from '../../../engine/store/session.ts';
import { listSessions } from '../../../engine/store/sessions.ts';
import { type Agent, withDeadline } from '../../../engine/turn/arrival.ts';
import { INSIDE } from '../../assess/fact-traits.ts';
import { LEVELS } from '../../assess/levels.ts';
import { FIRE } from '../../hazards/fire/hazard.ts';
import { HAZARDS, hazardOf } from '../../hazards/list.ts';
import { digestsOf } from '../digests.ts';
import type { News } from '../news.ts';
import type { Watch } from '../stored.ts';
import { boxToSearch, currentWatches, whereaboutsKey } from '../watched.ts';
import { type FoundAlert, findAlert } from './alert.ts';
import { areaKeyOf, searchArea } from './area.ts';
import { checkWatch, saveCheck, watchContext } from './check.ts';

export interface RoundOptions {
  /** Unset checks everyone's. */
  sessionId?: string;
  isWanted?(session: Session): boolean;
  /** Called for a session that could not be checked, which must not stop the others. Its id may be unreadable. */
  onError(sessionId: string | undefined, error: NamedError): void;
  signal?: AbortSignal;
}

interface DueWatch {
  sessionId: string;
  session: Session;
  watch: Watch;
  /** Set when the watch must be measured even if nothing around it has changed. */
  isDue: boolean;
}

/** How many watches are checked at once, so that store writes overlap with measuring. */
const AT_ONCE = 32;
/** How long to wait for slow sources before checking with those that have answered. */
const SLOW_SOURCE_WAIT = 2 * SECOND;
/** Alerts found later than this into a round go without a map, so that a backlog clears. */
const MAPS_FOR = 30 * SECOND;
/** The key of the record of when the last full round ran, which spares writing that into every watch. */
const LAST_ROUND = 'watches:checked';

/** Gives each alert, the gravest first. Confirm one before asking for the next, or it may be given again. */
export async function* checkWatches(app: Agent, options: RoundOptions): AsyncGenerator<FoundAlert> {
  const { sessionId, onError, signal } = options;
  const { store } = app;
  const [startedAt, mapsUntil] = [store.now(), performance.now() + MAPS_FOR];
  // Two deadlines, so that a slow list cannot use up the time for trails and maps. Each remembers its failures all
  // round.
  const searcher = withDeadline(app, new Deadline(app.feedDeadlineMs));
  const deadline = new Deadline(app.feedDeadlineMs);
  const agent = withDeadline(app, deadline);
  let feeds: ReturnType<Agent['feeds']> | undefined;
  const workspace = { ...agent, feeds: () => (feeds ??= agent.feeds()) };
  const guarded = <T>(name: string, work: Promise<T>): Promise<T | undefined> =>
    work.catch((error) => {
      signal?.throwIfAborted();
      return void onError(name, toNamedError(error));
    });

  await store.sweep();
  const entries = await watchesToCheck(workspace, options);
  if (entries.length === 0) return;
  const lastRoundAt = sessionId === undefined ? await lastRound(app) : undefined;
  const search = { ...watchContext(searcher, {}, signal), feeds: await searcher.feeds() };
  const areas = groupBy(entries, ({ watch }) => areaKeyOf(watch)).map((group) => ({
    ...searchArea(
      group.map(({ watch }) => watch),
      search,
    ),
    group,
    answered: 0,
  }));
  const searched = Promise.all(areas.map(({ done }) => done));

  /** Checks a watch, and gives the gravity of its news. With no news it saves the watch, and gives undefined. */
  async function measure({ sessionId, session, watch }: DueWatch, layers: Layer[]): Promise<number | undefined> {
    signal?.throwIfAborted();
    const context = watchContext(workspace, session.memory, signal);
    const { news, known, next } = await checkWatch(watch, session, { layers, lastRoundAt }, context);
    if (news.length > 0) return gravityOf(news[0]);
    if (next) await store.update(sessionId, (latest) => saveCheck(latest, next, known, store.now()));
    return undefined;
  }

  while (areas.some(({ answered }) => answered < HAZARDS.length)) {
    await Promise.race([searched, sleep(SLOW_SOURCE_WAIT, undefined, { signal, ref: false })]);
    const toMeasure = areas.flatMap((area) => {
      const layers = area.layers();
      if (layers.length === area.answered || hazardOf(layers[0]) !== FIRE) return [];
      area.answered = layers.length;
      return area.group.filter((entry) => mayHaveNews(entry, layers)).map((entry) => ({ ...entry, layers }));
    });
    const withNews = await pLimit(AT_ONCE).map(toMeasure, async (entry) => {
      const gravity = await guarded(entry.sessionId, measure(entry, entry.layers));
      return gravity === undefined ? [] : { ...entry, gravity };
    });
    for (const { sessionId, watch, layers } of withNews.flat().sort((a, b) => a.gravity - b.gravity)) {
      const hasMap = performance.now() < mapsUntil;
      const occasion = { watchId: watch.watchId, layers, lastRoundAt, deadline, signal, hasMap };
      const found = await guarded(sessionId, findAlert(workspace, sessionId, occasion));
      if (found) yield found;
    }
  }
  if (sessionId === undefined)
    await updateRecord(store.backend.records, LAST_ROUND, () => ({
      text: JSON.stringify({ at: startedAt }),
      keepUntil: startedAt + 30 * DAY,
      result: undefined,
    }));
}

function mayHaveNews({ watch, isDue }: DueWatch, layers: Layer[]): boolean {
  return (
    isDue || Object.entries(digestsOf(layers, watch)).some(([hazard, digest]) => watch.digests?.[hazard] !== digest)
  );
}

/** A sort key, lowest for the gravest: by level, and within a level, people inside a hazard first. */
function gravityOf({ fact: { standing } }: News): number {
  return standing ? standing.level - Number(standing.miles[0] === INSIDE) / 2 : LEVELS.length;
}

/** The watches to check, each with the box that it covers today. */
async function watchesToCheck(
  agent: Agent,
  { sessionId, isWanted, onError, signal }: RoundOptions,
): Promise<DueWatch[]> {
  const { store } = agent;
  const now = store.now();
  const sessions =
    sessionId === undefined
      ? await listSessions(store, onError)
      : [{ name: sessionId, session: await store.read(sessionId) }];
  const all = sessions.flatMap(({ name, session }) =>
    (isWanted?.(session) ?? true) ? currentWatches(session, now).map((watch) => ({ name, watch, session })) : [],
  );
  return pLimit(AT_ONCE).map(all, async ({ name, watch, session }) => {
    const { memory } = session;
    const isDue =
      // Checks of a single session are rare, so each is measured and saved.
      sessionId !== undefined ||
      now >= (watch.dueAt ?? now) ||
      !isWithin(Infinity, watch.seenAt, now) ||
      watch.whereabouts !== whereaboutsKey(watch, memory);
    const mayHaveMoved = isDue && watch.placedAt !== undefined;
    const box = mayHaveMoved && (await boxToSearch(watch, watchContext(agent, memory, signal)).catch(ignoreNamed));
    return { sessionId: name, session, watch: box ? { ...watch, box } : watch, isDue };
  });
}

async function lastRound({ store }: Agent): Promise<number | undefined> {
  const { text = '' } = await store.backend.records.read(LAST_ROUND);
  return Number(/\d+/.exec(text)?.[0]) || undefined;
}
