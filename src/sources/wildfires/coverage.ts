// Which land the live fire sources speak for.

import { type Box, expand } from '../../geo/box.ts';
import { type Country, countriesIn } from '../../places/countries.ts';
import { hasAnswered, type SourceReport } from '../../status.ts';
import { pastCoverage } from '../feeds/cached.ts';
import type { Reading, Search } from '../feeds/feeds.ts';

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

/** Whether the box holds land that one of these sources answered for, and land that none did. */
export function coverageOf(box: Box, sources: SourceReport[]): { hasChecked: boolean; hasUnchecked: boolean } {
  const touched = countriesIn(box);
  const checked = (['US', 'CA'] as const)
    .filter((country) => touched[country])
    .map((country) => sources.some((source) => source.name.startsWith(AGENCIES[country]) && hasAnswered(source)));
  return { hasChecked: checked.includes(true), hasUnchecked: touched.elsewhere || checked.includes(false) };
}

/** Adds what must be said of a search that is in, or reaches into, a country that has no fire source. */
export function withBorders(reading: Reading, { place, box }: Search): Reading {
  const [home] = countriesOf(place);
  if (!home) return { ...reading, sources: [ABROAD, ...reading.sources] };
  if (!countriesIn(box).elsewhere) return reading;
  return { ...reading, warnings: [...reading.warnings, pastCoverage(AGENCIES[home])] };
}

/** Whether a border matters to a search. Other data, such as a replay folder made by hand, speaks for its whole box. */
export function meetsBorder({ sources, warnings }: Pick<Reading, 'sources' | 'warnings'>): boolean {
  const edges = Object.values(AGENCIES).map((agency) => pastCoverage(agency).message);
  return (
    sources.some(({ name }) => name === ABROAD.name || name.startsWith(AGENCIES.CA)) ||
    warnings.some(({ message }) => edges.includes(message))
  );
}
