// Which land the live fire services cover.

import { pastCoverage } from '../../feeds/cached.ts';
import type { Feed, Outcome, Search, SearchResult } from '../../feeds/feed.ts';
import { type Box, expand } from '../../geo/box.ts';
import { type Country, countriesIn } from '../../places/countries.ts';
import { hasAnswered, type SourceReport } from '../../status.ts';

const AGENCIES: Record<Country, string> = { US: 'NIFC', CA: 'CWFIS' };

export const ABROAD: SourceReport = {
  name: 'Local perimeters',
  status: 'no-coverage',
  asOf: null,
  problem: 'No fire source covers that place, only the US and Canada.',
};

/** Our borders are this rough, and the PCT starts at the fence. */
const BORDER_SLACK_MILES = 0.2;

export function countriesOf(place: Box): Country[] {
  const touched = countriesIn(expand(place, BORDER_SLACK_MILES));
  return (['US', 'CA'] as const).filter((country) => touched[country]);
}

/** Fires ignore borders, so a country's feed is asked whenever the search touches it, wherever the place itself is. */
export function onlyFor(country: Country, feed: Feed): Feed {
  return {
    ...feed,
    fetch: async (services, search) =>
      countriesIn(search.box)[country] || countriesOf(search.place).includes(country)
        ? feed.fetch(services, search)
        : { data: feed.format.empty(), sources: [], warnings: [] },
  };
}

/** Whether the box holds land that one of these sources answered for, and land that none did. */
export function coverageOf(box: Box, sources: SourceReport[]): { hasChecked: boolean; hasUnchecked: boolean } {
  const touched = countriesIn(box);
  const checked = (['US', 'CA'] as const)
    .filter((country) => touched[country])
    .map((country) => sources.some((source) => source.name.startsWith(AGENCIES[country]) && hasAnswered(source)));
  return { hasChecked: checked.includes(true), hasUnchecked: touched.elsewhere || checked.includes(false) };
}

/** Adds what must be said of a search that is in, or reaches into, a country that has no fire source. */
export function withBorders(fires: SearchResult, { place, box }: Search): SearchResult {
  const [home] = countriesOf(place);
  if (!home) return { ...fires, sources: [ABROAD, ...fires.sources] };
  if (!countriesIn(box).elsewhere) return fires;
  return { ...fires, warnings: [...fires.warnings, pastCoverage(AGENCIES[home])] };
}

/** Whether a border matters to a search. */
export function meetsBorder({ sources, warnings }: Outcome): boolean {
  const edges = Object.values(AGENCIES).map((agency) => pastCoverage(agency).message);
  return (
    sources.some(({ name }) => name === ABROAD.name || name.startsWith(AGENCIES.CA)) ||
    warnings.some(({ message }) => edges.includes(message))
  );
}

/** Canada's outlines miss small and clouded fires, so alone they cannot show that none is listed. */
export function lacksCanadasList(sources: SourceReport[]): boolean {
  const answered = sources.filter(hasAnswered).map(({ name }) => name);
  return answered.includes(`${AGENCIES.CA} perimeters`) && !answered.includes(`${AGENCIES.CA} incidents`);
}

/** A replay folder may leave a feed out, and without outlines no fire can be seen to cross a trail. */
export function lacksOutlines(sources: SourceReport[]): boolean {
  const answered = sources.filter(hasAnswered);
  return (
    answered.length > 0 &&
    answered.every(({ name, credit }) => !!credit && name.endsWith('incidents')) &&
    sources.some(({ status }) => status === 'not-checked')
  );
}
