// Asks a service through the cache, and reports whether the answer is fresh, stale, partial or missing.

import { SourceError, type Warning } from '../../base/errors.ts';
import type { SourceReport } from '../../base/status.ts';
import { describeAge, toIso } from '../../base/time.ts';
import { type Box, encloses, overlaps } from '../../geo/box.ts';
import { filterFeatures, noFeatures } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { asJson, type Cached, type CachePolicy, withFeatures } from '../store/cache.ts';
import type { Feed, Fetched, Services, SourceName } from './feed.ts';

export interface ServiceAnswer {
  features: Features;
  source: SourceReport;
  /** Why the source gave nothing new. */
  failure?: SourceError;
}

/** A reply that broke off, with what had arrived. */
export class Incomplete extends SourceError {
  readonly features: Features;

  constructor(message: string, features: Features) {
    super('source-partial', message, { hint: 'Try again in a few minutes.' });
    this.features = features;
  }
}

/**
 * Asks one source. If it fails, gives its last good copy or the part that arrived, whichever has more features, or else
 * nothing. The source's report says which.
 */
export async function ask(
  { cache, now }: Services,
  source: SourceName,
  { key, ...policy }: CachePolicy & { key: string },
  fetch: () => Promise<Features>,
): Promise<ServiceAnswer> {
  try {
    const codec = withFeatures<{ features: Features }>();
    const copy = await cache.through(key, { ...policy, source: source.name }, codec, async () => ({
      features: await fetch(),
    }));
    const { value, failure } = copy;
    if (failure instanceof Incomplete && failure.features.count >= value.features.count) throw failure;
    return { ...value, source: reportOn(source, copy, now()), failure };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    if (!(error instanceof Incomplete)) return { ...unanswered(source, 'unavailable', error.message), failure: error };
    return {
      features: error.features,
      source: { ...source, status: 'partial', asOf: toIso(now()), problem: error.message },
    };
  }
}

const AREAS_REMEMBERED = 200;

/**
 * As `ask`, for one area of a layer. The newest cached copy of an enclosing area is used without a request if it is
 * fresh, and is a fallback if the request fails.
 */
export async function askOfArea(
  services: Services,
  source: SourceName,
  { key, area, ...policy }: CachePolicy & { key: string; area: Box },
  fetch: () => Promise<Features>,
): Promise<ServiceAnswer> {
  const { cache, now } = services;
  const copiedAreas = async (): Promise<Box[]> => (await cache.get(`${key}:areas`, asJson<Box[]>()))?.value ?? [];
  const wider = (await copiedAreas()).find((each) => encloses(each, area));
  const copy = wider && (await cache.get(`${key}:${wider}`, withFeatures<{ features: Features }>()));
  if (copy && cache.isFresh(copy, policy)) return { ...copy.value, source: reportOn(source, copy, now()) };
  const answer = await ask(services, source, { key: `${key}:${area}`, ...policy }, async () => {
    const features = await fetch();
    const others = (await copiedAreas()).filter((each) => String(each) !== String(area));
    await cache.set(`${key}:areas`, asJson(), [area, ...others].slice(0, AREAS_REMEMBERED), policy.keepFor);
    return features;
  });
  const { failure, source: own } = answer;
  if (!copy || !failure || copy.fetchedAt <= Date.parse(own.asOf ?? '')) return answer;
  return { ...copy.value, source: reportOn(source, { ...copy, failure }, now()) };
}

/** As `ask`, for an answer that is not features. There is no value when the source failed and left no copy. */
export async function askJson<T>(
  { cache, now }: Services,
  source: SourceName,
  { key, ...policy }: CachePolicy & { key: string },
  fetch: () => Promise<T>,
): Promise<{ value?: T; source: SourceReport }> {
  try {
    const copy = await cache.through(key, { ...policy, source: source.name }, asJson<T>(), fetch);
    return { value: copy.value, source: reportOn(source, copy, now()) };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return { source: unanswered(source, 'unavailable', error.message).source };
  }
}

export function reportOn(source: SourceName, { fetchedAt, failure }: Cached<unknown>, now: number): SourceReport {
  const asOf = toIso(fetchedAt);
  if (!failure) return { ...source, status: 'ok', asOf };
  const problem = `${failure.message} Using a copy from ${describeAge(now - fetchedAt)} ago.`;
  return { ...source, status: 'stale', asOf, problem };
}

/** Marks a source as partial: it answered, but not in full. A worse status is kept, with its reason. */
export function fallingShort(source: SourceReport, problem: string): SourceReport {
  if (source.status === 'ok') return { ...source, status: 'partial', problem };
  return { ...source, problem: [source.problem, problem].filter(Boolean).join(' ') };
}

export function notCovered<Data>({ name, credit, format }: Feed<Data>, problem: string): Fetched<Data> {
  return { data: format.empty(), sources: [unanswered({ name, credit }, 'no-coverage', problem).source], warnings: [] };
}

export function unanswered(source: SourceName, status: SourceReport['status'], problem: string): ServiceAnswer {
  return { features: noFeatures(), source: { ...source, status, asOf: null, problem } };
}

export function within(features: Features, box: Box): Features {
  return filterFeatures(features, (index) => overlaps(box, features.box(index)));
}

/**
 * Grows a box to half degrees, so that neighbouring searches share one request and one last good copy, and no service
 * learns exactly where someone is.
 */
export function snapOutwards([west, south, east, north]: Box): Box {
  return [Math.floor(west * 2) / 2, Math.floor(south * 2) / 2, Math.ceil(east * 2) / 2, Math.ceil(north * 2) / 2];
}

export function pastCoverage(source: string): Warning {
  return {
    code: 'coverage-edge',
    message: `The search reaches past what ${source} covers; that land was not checked.`,
  };
}
