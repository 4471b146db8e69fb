// One round of checks. All areas are searched side by side, and nothing waits for a slow list once the fires are in.
// Each watch is saved as it is checked, so a round that is cut off resumes where it stopped.

import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { type Agent, withDeadline } from '../../agent/arrival.ts';
import { LEVELS } from '../../assess/levels.ts';
import { Deadline } from '../../deadline.ts';
import { ignoreNamed, type NamedError, toNamedError } from '../../errors.ts';
import { FIRE } from '../../hazards/fire/hazard.ts';
import { HAZARDS, hazardOf } from '../../hazards/list.ts';
import { INSIDE } from '../../languages/fact.ts';
import { groupBy } from '../../lists.ts';
import { updateRecord } from '../../store/backend.ts';
import type { Layer } from '../../store/layer.ts';
import type { Session } from '../../store/session.ts';
import { listSessions } from '../../store/sessions.ts';
import type { Watch } from '../../store/watch.ts';
import { DAY, isWithin, SECOND } from '../../time.ts';
import type { News } from '../news.ts';
import { currentWatches, landOf, whereaboutsOf } from '../watched.ts';
import { type FoundAlert, findAlert } from './alert.ts';
import { Area, areaKeyOf } from './area.ts';
import { checkWatch, contextOf, saveCheck } from './check.ts';

export interface RoundOptions {
  /** Unset checks everyone's. */
  sessionId?: string;
  isWanted?(session: Session): boolean;
  /** For a session that could not be checked, which must not stop the others. Its name may be lost. */
  onError(sessionId: string | undefined, error: NamedError): void;
  signal?: AbortSignal;
}

interface Entry {
  sessionId: string;
  watch: Watch;
  /** Set when it is to be measured whatever has changed around it. */
  isDue: boolean;
}

/** A watch that has news, and the search that shows it. */
interface Pending extends Entry {
  area: Area;
  layers: Layer[];
  gravity: number;
}

/** Some are written to the store while the others are measured. */
const AT_ONCE = 16;
/** How long what has answered waits for the rest. */
const PATIENCE = 2 * SECOND;
/** When many alerts are waiting, those after this long go without a map. */
const MAPS_FOR = 30 * SECOND;
/** When everyone's watches were last checked. It spares writing that into each. */
const LAST_ROUND = 'watches:checked';

/** Gives each alert, the gravest first. Confirm one before asking for the next, or it may be given again. */
export async function* checkWatches(app: Agent, options: RoundOptions): AsyncGenerator<FoundAlert> {
  const { sessionId, onError, signal } = options;
  const { store } = app;
  const [startedAt, mapsUntil] = [store.now(), performance.now() + MAPS_FOR];
  // Each remembers its failures for the whole round. A slow list must not use up the time for trails and maps.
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

  const entries = await entriesOf(workspace, options);
  if (entries.length === 0) return;
  const lastRoundAt = sessionId === undefined ? await lastRound(app) : undefined;
  const search = { ...contextOf(searcher, {}, signal), feeds: await searcher.feeds() };
  const groups = groupBy(entries, ({ watch }) => areaKeyOf(watch)).map((group) => {
    const area = new Area(
      group.map(({ watch }) => watch),
      search,
    );
    return { area, group, answered: 0 };
  });
  const searched = Promise.all(groups.map(({ area }) => area.searched));

  async function measure(entry: Entry, area: Area, layers: Layer[]): Promise<Pending | undefined> {
    signal?.throwIfAborted();
    const session = await store.read(entry.sessionId);
    const watch = currentWatches(session, store.now()).find(({ watchId }) => watchId === entry.watch.watchId);
    if (!watch) return undefined;
    const context = contextOf(workspace, session.memory, signal);
    const { news, next } = await checkWatch(watch, session, { layers, lastRoundAt }, context);
    if (news.length > 0) return { ...entry, area, layers, gravity: gravityOf(news[0]) };
    if (!next) return undefined;
    const checked = { ...next, watch: { ...next.watch, digests: area.digestsFor(next.watch, layers) } };
    return void (await store.update(entry.sessionId, (latest) => saveCheck(latest, checked, store.now())));
  }

  while (groups.some(({ answered }) => answered < HAZARDS.length)) {
    await Promise.race([searched, sleep(PATIENCE, undefined, { signal, ref: false })]);
    const toMeasure = groups.flatMap((each) => {
      const { area, group, answered } = each;
      const { layers } = area;
      if (layers.length === answered || !layers.some((layer) => hazardOf(layer) === FIRE)) return [];
      each.answered = layers.length;
      const hasChanged = ({ watch }: Entry): boolean =>
        Object.entries(area.digestsFor(watch, layers)).some(([hazard, digest]) => watch.digests?.[hazard] !== digest);
      return group.filter((entry) => entry.isDue || hasChanged(entry)).map((entry) => ({ entry, area, layers }));
    });
    const pending = await pLimit(AT_ONCE).map(toMeasure, ({ entry, area, layers }) =>
      guarded(entry.sessionId, measure(entry, area, layers)),
    );
    for (const { sessionId, watch, area, layers } of pending
      .filter((each) => !!each)
      .sort((a, b) => a.gravity - b.gravity)) {
      const occasion = {
        watchId: watch.watchId,
        layers,
        lastRoundAt,
        deadline,
        signal,
        hasMap: performance.now() < mapsUntil,
      };
      const digestsFor = (checked: Watch): Watch['digests'] => area.digestsFor(checked, layers);
      const found = await guarded(sessionId, findAlert(workspace, sessionId, { ...occasion, digestsFor }));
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

/** The least is the gravest: by level, and within one for whoever is inside. */
function gravityOf({ fact: { standing } }: News): number {
  return standing ? standing.level - Number(standing.miles[0] === INSIDE) / 2 : LEVELS.length;
}

/** Each with the land that it watches today. */
async function entriesOf(agent: Agent, { sessionId, isWanted, onError, signal }: RoundOptions): Promise<Entry[]> {
  const { store } = agent;
  const now = store.now();
  const sessions =
    sessionId === undefined
      ? await listSessions(store, [], onError)
      : [{ name: sessionId, session: await store.read(sessionId) }];
  const all = sessions.flatMap(({ name, session }) =>
    name !== null && (isWanted?.(session) ?? true)
      ? currentWatches(session, now).map((watch) => ({ name, watch, memory: session.memory }))
      : [],
  );
  return pLimit(AT_ONCE).map(all, async ({ name, watch, memory }) => {
    const isDue =
      // One session's check is rare enough to be written down each time.
      sessionId !== undefined ||
      now >= (watch.dueAt ?? now) ||
      !isWithin(Infinity, watch.seenAt, now) ||
      watch.whereabouts !== whereaboutsOf(watch, memory);
    const mayHaveMoved = isDue && watch.placedAt !== undefined;
    const box = mayHaveMoved && (await landOf(watch, contextOf(agent, memory, signal)).catch(ignoreNamed));
    return { sessionId: name, watch: box ? { ...watch, box } : watch, isDue };
  });
}

async function lastRound({ store }: Agent): Promise<number | undefined> {
  const { text = '' } = await store.backend.records.read(LAST_ROUND);
  return Number(/\d+/.exec(text)?.[0]) || undefined;
}
