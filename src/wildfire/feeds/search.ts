// What the tools that search around a place have in common.

import type { Warning } from '../../base/errors.ts';
import { distinct, SourceError } from '../../base/errors.ts';
import type { ToolResult } from '../../base/result.ts';
import type { SourceReport } from '../../base/status.ts';
import { combinedStatus, hasAnswered, hasFailed, problemsOf } from '../../base/status.ts';
import type { Feed, Fetched, Search, SearchOutcome } from '../../engine/feeds/feed.ts';
import type { Feeds } from '../../engine/feeds/feeds.ts';
import type { Layer } from '../../engine/store/layer.ts';
import type { Memory } from '../../engine/store/session.ts';
import type { FailedSearch } from '../../engine/tools/tool.ts';
import type { Box } from '../../geo/box.ts';
import { centerOf } from '../../geo/box.ts';
import type { Features } from '../../geo/features.ts';
import type { Place } from '../../places/find-place.ts';

export interface SearchResult extends SearchOutcome, Pick<Layer, 'meetsBorder' | 'unplaced'> {
  features: Features;
  /** Rows that the list itself marks as lifted. They are still listed, so their earlier versions are not recalled. */
  lifted?: Features;
}

/** No source could say what is there. */
export class SearchFailed extends SourceError implements FailedSearch {
  readonly layerType?: string;
  readonly place: string;
  readonly box: Box;
  readonly sources: SearchResult['sources'];

  constructor(what: string, place: Place, { sources }: SearchResult, layerType?: string) {
    const isOutside = combinedStatus(sources) === 'no-coverage';
    const reason = problemsOf(sources) || sources[0].problem;
    super(isOutside ? 'no-coverage' : 'source-unavailable', `Could NOT check ${what} near ${place.name}. ${reason}`, {
      hint: `This is not an all-clear. ${isOutside ? 'Check the local fire service.' : 'Try again in 15 min.'}`,
    });
    this.layerType = layerType;
    this.place = place.name;
    this.box = place.box;
    this.sources = sources;
  }
}

/** An empty layer from sources that did not answer would read as "nothing there". */
export function requireAnswer(what: string, place: Place, reading: SearchResult, layerType?: string): void {
  if (reading.features.count === 0 && !reading.sources.some(hasAnswered))
    throw new SearchFailed(what, place, reading, layerType);
}

/** As `requireAnswer`, for a feed that a replay folder may leave out without that being a failure. */
export function requireAnswerUnlessSkipped(
  what: string,
  place: Place,
  reading: SearchResult,
  layerType?: string,
): void {
  if (reading.sources.some(hasFailed)) requireAnswer(what, place, reading, layerType);
}

export function skippedWarnings(sources: SourceReport[]): Warning[] {
  return sources
    .filter(({ status }) => status === 'not-checked')
    .map(({ problem = '' }) => ({ code: 'not-checked', message: problem }));
}

export function skippedField(sources: SourceReport[]): ToolResult {
  const messages = skippedWarnings(sources).map(({ message }) => message);
  return messages.length > 0 ? { warning: messages.join(' ') } : {};
}

export function memoryOf({ box, onTrail }: Place): Memory {
  return { near: centerOf(box), ...(onTrail && { trail: onTrail.key }) };
}

/** Fetches every feed, and adds each feed's traits to its source reports. */
export function fetchFeeds<Data>(all: Feed<Data>[], search: Search, feeds: Feeds): Promise<Fetched<Data>[]> {
  const invented = feeds.origin?.label === 'SAMPLE' && { isInvented: true };
  return Promise.all(
    all.map(async (feed) => {
      const fetched = await feeds.fetch(feed, search);
      return {
        ...fetched,
        sources: fetched.sources.map((each) => ({ ...feed.traitsOf?.(each), ...invented, ...each })),
      };
    }),
  );
}

/** Merges the outcomes of several feeds. */
export function mergeOutcomes(fetched: SearchOutcome[]): SearchOutcome {
  return {
    sources: fetched.flatMap(({ sources }) => sources),
    searched: fetched.find(({ searched }) => searched)?.searched,
    warnings: distinct(fetched.flatMap(({ warnings }) => warnings)),
  };
}
