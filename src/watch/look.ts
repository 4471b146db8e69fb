// One look at what a watch watches: the same report that a question about it would get.

import { ignoreNamed, NamedError } from '../errors.ts';
import type { LonLat } from '../geo/box.ts';
import { gapFacts } from '../hazards/agencies/coverage.ts';
import { lacksOutlines } from '../hazards/fire/coverage.ts';
import { Fact } from '../languages/fact.ts';
import type { Place } from '../places/find-place.ts';
import { findTrail, trailUnder } from '../places/find-trail.ts';
import { recentHiker } from '../places/hiker.ts';
import { reportCaution } from '../report/facts/caution.ts';
import { type Gathered, gatherReport, type ReportQuestion } from '../report/gather/gather.ts';
import type { ReportContext } from '../report/gather/subject.ts';
import type { Report } from '../report/report.ts';
import { hasAnswered, hasFailed } from '../status.ts';
import type { Layer } from '../store/layer.ts';
import { unpackLayer } from '../store/layer-data.ts';
import type { Watched } from '../store/watch.ts';

export interface Look {
  /** Unset when not even the place could be loaded. */
  gathered?: Gathered;
  /** What could not be checked, in words and by source. */
  faults: Fact[];
  failing: string[];
}

const TRAIL_LOST = new Fact('danger', (words) => words.partialInput);

/** As `look`, but a failure to find the place or trail is thrown. */
export async function gatherWatched(
  watched: Watched,
  context: ReportContext,
  { held, skipsHeat }: Pick<ReportQuestion, 'held' | 'skipsHeat'>,
): Promise<Gathered> {
  const { place, placedAt, trailName, near, files = [], radiusMiles } = watched;
  const { store } = context.workspace;
  const given = await Promise.all(
    files.map(async (key) => unpackLayer(store, await store.getPayload(key, 'the watched file'), 'the watched file')),
  );
  const question = { given, radiusMiles, skipsHeat, held };
  if (placedAt === undefined || !place?.point)
    return gatherReport({ ...question, place, trailName }, { ...context, memory: { near }, conversation: undefined });
  const trail = await trailWalked(place.point, trailName, context);
  const memory = { heading: context.memory.heading, trail, position: { point: place.point, at: placedAt } };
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

/** `held` are searches in hand. Heat raises no alert, so it is not asked for. */
export async function look(watched: Watched, context: ReportContext, held: Layer[]): Promise<Look> {
  try {
    const gathered = await gatherWatched(watched, context, { held: { layers: held, gaps: [] }, skipsHeat: true });
    const isTrailLost = !gathered.report.found.trail && (await cannotLoad(watched.trailName, context));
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
  const { fireSources, inputFaults, evacuations, closures, now } = report;
  const lost = [
    ...fireSources.filter(hasFailed),
    ...inputFaults.filter(({ status }) => status !== 'stale'),
    ...(fireSources.some(hasAnswered) && !lacksOutlines(fireSources) ? [] : [{ name: 'with outlines' }]),
  ];
  const lists = [evacuations.coverage, closures.coverage].filter(({ failed }) => failed.length > 0);
  return {
    faults: [
      ...(lost.length > 0
        ? [new Fact('danger', (words) => reportCaution(report, words) || words.partial(words.kinds.outlines))]
        : []),
      ...lists.flatMap((coverage) => gapFacts(coverage, now)).filter(({ isHousekeeping }) => !isHousekeeping),
    ],
    failing: [
      ...lost.map(({ name }) => `fires ${name}`),
      ...lists.flatMap(({ failed }) => failed.map(({ name }) => `orders ${name}`)),
    ],
  };
}
