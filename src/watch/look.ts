// One look at what a watch watches: the same report that a question about it would get.

import { checkOf } from '../assess/hazard.ts';
import { ignoreNamed, NamedError } from '../errors.ts';
import type { LonLat } from '../geo/box.ts';
import { lacksOutlines } from '../hazards/fire/coverage.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { cautionOn } from '../hazards/fire/status.ts';
import { Fact, fixedFact } from '../languages/fact.ts';
import type { Place } from '../places/find-place.ts';
import { findTrail, trailUnder } from '../places/find-trail.ts';
import { recentHiker } from '../places/hiker.ts';
import type { ReportContext } from '../report/gather.ts';
import { type Gathered, gatherReport, type ReportQuestion } from '../report/gather.ts';
import type { Report } from '../report/report.ts';
import { isWarning } from '../sms/parts.ts';
import { hasAnswered, hasFailed, wasAsked } from '../status.ts';
import type { Layer } from '../store/layer.ts';
import { unpackLayer } from '../store/layer-data.ts';
import type { Watched } from '../store/watch.ts';
import { WATCHED } from './areas.ts';

export interface Look {
  /** Unset when not even the place could be loaded. */
  gathered?: Gathered;
  /** What could not be checked, in words and by source. */
  faults: Fact[];
  failing: string[];
}

const TRAIL_LOST = fixedFact('danger', 'partialInput');

/** As `look`, but a failure to find the place or trail is thrown. */
export async function gatherWatched(
  watched: Watched,
  context: ReportContext,
  { held, hazards }: Pick<ReportQuestion, 'held' | 'hazards'>,
): Promise<Gathered> {
  const { place, placedAt, trailName, near, files = [], radiusMiles } = watched;
  const { store } = context.workspace;
  const given = await Promise.all(
    files.map(async (key) => unpackLayer(store, await store.getPayload(key, 'the watched file'), 'the watched file')),
  );
  const question = { given, radiusMiles, hazards, held };
  if (placedAt === undefined || !place?.point)
    return gatherReport({ ...question, place, trailName }, { ...context, memory: { near }, conversation: undefined });
  const trail = await trailWalked(place.point, trailName, context);
  const { heading, mayHaveTurned } = context.memory;
  const memory = { heading, mayHaveTurned, trail, position: { point: place.point, at: placedAt } };
  // A position that is hours old is no longer "you", though the trail ahead of it still matters.
  const here: Place = { ...place, isHiker: !!recentHiker(memory, context.now()), isCoordinates: true };
  return gatherReport({ ...question, place: here }, { ...context, memory, conversation: undefined });
}

/** The trail that was last spoken of may only have been asked about. It is followed if the hiker is on it. */
async function trailWalked(
  point: LonLat,
  watched: string | undefined,
  context: ReportContext,
): Promise<string | undefined> {
  const { trail: spokenOf = watched } = context.memory;
  if (!watched || spokenOf === watched) return spokenOf;
  const under = await trailUnder(point, { ...context, feeds: await context.workspace.feeds() });
  return under?.key === spokenOf ? spokenOf : watched;
}

/** `held` are searches in hand. */
export async function look(watched: Watched, context: ReportContext, held: Layer[]): Promise<Look> {
  try {
    const gathered = await gatherWatched(watched, context, { held: { layers: held, gaps: [] }, hazards: WATCHED });
    const isTrailLost = !gathered.report.subject.trail && (await cannotLoad(watched.trailName, context));
    const { faults, failing } = faultsOf(gathered.report);
    return isTrailLost
      ? { gathered, faults: [...faults, TRAIL_LOST], failing: [...failing, 'fires on the trail'] }
      : { gathered, faults, failing };
  } catch (error) {
    if (!(error instanceof NamedError)) throw error;
    return { faults: [new Fact('danger', (words) => words.unavailable(undefined, ''))], failing: ['fires'] };
  }
}

/** A hiker's trail that cannot be loaded is left out of a report without a word, just as one that they have left. */
async function cannotLoad(trailName: string | undefined, context: ReportContext): Promise<boolean> {
  if (!trailName) return false;
  const found = await findTrail(trailName, { ...context, feeds: await context.workspace.feeds() }).catch(ignoreNamed);
  return !found || found.sources.some(hasFailed);
}

export function faultsOf(report: Report): Omit<Look, 'gathered'> {
  const { inputFaults, checks } = report;
  const fireSources = checkOf(FIRE, report).sources;
  const lost = [
    ...fireSources.filter(hasFailed),
    ...inputFaults.filter(({ status }) => status !== 'stale'),
    ...(fireSources.some(hasAnswered) && !lacksOutlines(fireSources) ? [] : [{ name: 'with outlines' }]),
  ];
  const lists = checks.filter(({ hazard }) => hazard.scope && WATCHED.includes(hazard));
  return {
    faults: [
      ...(lost.length > 0
        ? [new Fact('danger', (words) => cautionOn(report, words) || words.partial(words.kinds.outlines))]
        : []),
      ...lists.flatMap((check) => check.hazard.scope?.(check, report) ?? []).filter(isWarning),
    ],
    failing: [
      ...lost.map(({ name }) => `fires ${name}`),
      ...lists.flatMap(({ sources }) =>
        sources
          .filter(wasAsked)
          .filter(hasFailed)
          .map(({ name }) => `orders ${name}`),
      ),
    ],
  };
}
