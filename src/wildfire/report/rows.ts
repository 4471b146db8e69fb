// Where a finding lies, as the cells of a table: for a terminal, a page or a spreadsheet.

import { round } from '../../base/text.ts';
import type { Stretch } from '../../geo/alongside.ts';
import type { Figures } from '../assess/placement.ts';
import { mileRanges } from '../assess/wording.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import type { ReportJson } from './json.ts';

export interface FindingRow {
  /** The name of the trail that this row is about. */
  trail: string | null;
  /** Where it first meets that trail, or comes nearest. */
  mile: number | null;
  crossings: Stretch[];
  milesAway: number | null;
  where: string;
}

/** A finding's rows: one for each trail that it crosses or, if it crosses none, for the nearest. */
export function rowsOf(at: Figures, { trail, position }: Pick<ReportJson, 'trail' | 'position'>): FindingRow[] {
  const others = at.otherTrails ?? [];
  const main = { ...at, name: trail?.name ?? null };
  const crossed = [main, ...others].filter(({ crossings }) => crossings.length > 0);
  const nearest = others[0] && others[0].distanceMiles < (at.trailDistanceMiles ?? Infinity) ? others[0] : main;
  return (crossed.length > 0 ? crossed : [nearest]).map((on) => {
    const { distanceMiles, bearing } = position ? at : on;
    const away = distanceMiles === null ? '' : PLAIN_ENGLISH.reach(distanceMiles, bearing);
    const side = at.crossesSideTrack && others.length === 0 ? ', ON A SIDE TRACK' : '';
    return {
      trail: on.name,
      mile: on.trailMile,
      crossings: on.crossings,
      milesAway: distanceMiles,
      where: (at.inside ? 'INSIDE' : on.crossings.length > 0 && !position ? 'ON THE TRAIL' : away) + side,
    };
  });
}

/** The miles that it covers or, in brackets, the nearest one. */
export function milesCell({ crossings, mile }: FindingRow): string {
  if (crossings.length > 0) return mileRanges(crossings).join(', ');
  return mile === null ? '' : `(${round(mile, 1)})`;
}

/** Sorts rows by trail and mile. With no trail, the order is kept. */
export function alongTheTrail<T extends FindingRow>(rows: T[], { trail, otherTrails = [] }: ReportJson): T[] {
  const trails = [trail, ...otherTrails].map((each) => each?.name);
  const rankOf = (row: FindingRow): number => trails.indexOf(row.trail ?? undefined);
  return trail ? rows.toSorted((a, b) => rankOf(a) - rankOf(b) || Number(a.mile) - Number(b.mile)) : rows;
}
