// Which land the live fire services cover.

import type { SourceTraits } from '../../../base/status.ts';
import { hasAnswered, type SourceReport } from '../../../base/status.ts';
import { pastCoverage } from '../../../engine/feeds/cached.ts';
import type { Feed, Search } from '../../../engine/feeds/feed.ts';
import type { Box } from '../../../geo/box.ts';
import { type Country, countriesIn, countriesOf } from '../../../places/countries.ts';
import type { SearchResult } from '../../feeds/search.ts';

const AGENCIES: Record<Country, string> = { US: 'NIFC', CA: 'CWFIS' };

const ABROAD: SourceReport = {
  name: 'Local perimeters',
  status: 'no-coverage',
  asOf: null,
  problem: 'No fire source covers that place, only the US and Canada.',
};

/** Fires ignore borders, so a country's feed is asked whenever the search touches it, wherever the place itself is. */
export function onlyFor(country: Country, holds: SourceTraits['holds'], feed: Feed): Feed {
  return {
    ...feed,
    traitsOf: () => ({ agency: AGENCIES[country], holds, country }),
    fetch: async (services, search) =>
      countriesIn(search.box)[country] || countriesOf(search.place).includes(country)
        ? feed.fetch(services, search)
        : { data: feed.format.empty(), sources: [], warnings: [] },
  };
}

/** Whether the box holds land that one of these sources answered for, and land that none did. */
export function landCheckedIn(box: Box, sources: SourceReport[]): { hasChecked: boolean; hasUnchecked: boolean } {
  const touched = countriesIn(box);
  const checked = (['US', 'CA'] as const)
    .filter((country) => touched[country])
    .map((country) => sources.some((source) => source.country === country && hasAnswered(source)));
  return { hasChecked: checked.includes(true), hasUnchecked: touched.elsewhere || checked.includes(false) };
}

/** Adds the status or warning for a search that is in, or reaches into, a country with no fire source. */
export function withBorders(fires: SearchResult, { place, box }: Search): SearchResult {
  const [home] = countriesOf(place);
  if (!home) return { ...fires, meetsBorder: true, sources: [ABROAD, ...fires.sources] };
  if (!countriesIn(box).elsewhere) return fires;
  return { ...fires, meetsBorder: true, warnings: [...fires.warnings, pastCoverage(AGENCIES[home])] };
}

/** Canada's outlines miss small and clouded fires, so alone they cannot show that none is listed. */
export function lacksCanadasList(sources: SourceReport[]): boolean {
  const answered = sources.filter((source) => source.country === 'CA' && hasAnswered(source));
  return answered.length > 0 && answered.every(({ holds }) => holds === 'outlines');
}

/** A replay folder may leave a feed out, and without outlines no fire can be seen to cross a trail. */
export function lacksOutlines(sources: SourceReport[]): boolean {
  const answered = sources.filter(hasAnswered);
  return (
    answered.length > 0 &&
    answered.every(({ holds }) => holds === 'incidents') &&
    sources.some(({ status }) => status === 'not-checked')
  );
}
