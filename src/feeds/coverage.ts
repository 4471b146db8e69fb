// Which land the live fire sources speak for.
import { type Box, expand } from '../geo/box.ts';
import { type Country, countriesIn } from '../places/regions.ts';
import { hasAnswered, type SourceReport } from '../status.ts';

const AGENCIES: Record<Country, string> = { US: 'NIFC', CA: 'CWFIS' };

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

export function isNationalSource({ name }: SourceReport): boolean {
  return Object.values(AGENCIES).includes(name.split(' ')[0]);
}
