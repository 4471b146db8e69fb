import { distinct, type Warning } from './errors.ts';
import { toIso } from './time.ts';

/** From best to worst. */
export const STATUSES = ['ok', 'partial', 'stale', 'no-coverage', 'unavailable'] as const;
export type Status = (typeof STATUSES)[number];

/** What is true of a source, whatever it answered. @internal */
export interface SourceTraits {
  /** The agency that a reply names as the source. A user's file has none. */
  agency?: string;
  country?: 'US' | 'CA';
  isInvented?: boolean;
}

/** How one source answered. */
export interface SourceReport extends SourceTraits {
  name: string;
  /** "not-checked" is a feed that was left out, which is no failure. */
  status: Status | 'not-checked';
  asOf: string | null;
  credit?: string;
  /** Why it is not "ok", as a sentence. */
  problem?: string;
}

/** Marks data that is not live. */
export interface Origin {
  label: 'SAMPLE' | 'ARCHIVE';
  now: number;
}

export function describeOrigin({ label, now }: Origin): string {
  return `${label} ${toIso(now).slice(0, 10)}`;
}

export function hasAnswered({ status }: SourceReport): boolean {
  return status === 'ok' || status === 'partial' || status === 'stale';
}

/** False for a source that was left out, or that does not cover the place. */
export function wasAsked({ status }: SourceReport): boolean {
  return status !== 'not-checked' && status !== 'no-coverage';
}

export function hasFailed({ status }: SourceReport): boolean {
  return status !== 'ok' && status !== 'not-checked';
}

export function worstStatus(statuses: Status[]): Status {
  return STATUSES.findLast((status) => statuses.includes(status)) ?? 'ok';
}

/** The state of an answer built from several sources. It is "ok" only when every source asked is. */
export function combinedStatus(sources: SourceReport[]): Status {
  const has = (status: Status): boolean => sources.some((source) => source.status === status);
  if (!sources.some(hasAnswered)) return has('no-coverage') && !has('unavailable') ? 'no-coverage' : 'unavailable';
  if (has('no-coverage')) return 'no-coverage';
  if (has('stale')) return 'stale';
  return sources.some(hasFailed) ? 'partial' : 'ok';
}

/** An answer is as old as its oldest source. */
export function oldestAsOf(sources: SourceReport[]): string | null {
  return sources.flatMap(({ asOf }) => asOf ?? []).sort()[0] ?? null;
}

export function problemsOf(sources: SourceReport[]): string {
  return [...new Set(sources.filter(hasFailed).map(({ problem }) => problem))].join(' ');
}

export function sourceWarnings({ sources }: { sources: SourceReport[] }): Warning[] {
  return distinct(
    sources.filter(hasFailed).map(({ status, problem = '' }) => ({ code: `source-${status}`, message: problem })),
  );
}
