import { hasAnswered, type SourceReport } from '../../base/status.ts';
import { type Box, encloses, intersection, overlaps } from '../../geo/box.ts';
import { pastCoverage } from './cached.ts';
import type { Feed, Fetched, Search } from './feed.ts';

/** What a feed once gave, in a replay folder or a logged turn. */
interface SavedFeed<Data> {
  /** As in "That place is outside this SAMPLE data". */
  name: string;
  data: Data;
  sources: SourceReport[];
  covers: Box;
  onlyUsAndCanada: boolean;
  now: number;
}

/** Answers a search from saved data, and reports any part of the search that the data does not cover. */
export function searchSaved<Data>(feed: Feed<Data>, search: Search, saved: SavedFeed<Data>): Fetched<Data> {
  const { name, data, sources, covers, now } = saved;
  const searched = intersection(search.box, covers);
  const isCovered = overlaps(search.place, covers);
  const limits = sources.some(hasAnswered) ? feed.limitsOf?.(data, search, saved) : undefined;
  const outside = { status: 'no-coverage', problem: `That place is outside ${name}.` } as const;
  const shortfall = isCovered ? limits?.shortfall : outside;
  const hasData = searched && limits?.shortfall?.status !== 'no-coverage';
  return {
    data: hasData ? feed.format.select(data, { ...search, box: searched }, now) : feed.format.empty(),
    sources: sources.map((source) => (source.status === 'not-checked' ? source : { ...source, ...shortfall })),
    searched,
    warnings: [
      ...(isCovered && !encloses(covers, search.box) ? [pastCoverage(name)] : []),
      ...(limits?.warnings ?? []),
    ],
  };
}
