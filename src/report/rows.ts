// A report as rows, in the order of the trail: for a terminal, a page or a spreadsheet.
import { PLAIN_ENGLISH } from '../languages/words.ts';
import { groupDigits, round } from '../text.ts';
import { mileRanges } from './facts/ranges.ts';
import type { ReportJson } from './json.ts';

type Fire = ReportJson['fires'][number];
type Order = NonNullable<ReportJson['closures']>[number] | NonNullable<ReportJson['evacuations']>[number];

export interface Row {
  kind: 'Fire' | 'Prescribed burn' | 'Evacuation order' | 'Evacuation warning' | 'Evacuation notice' | 'Closure';
  name: string;
  /** The nearest, where there are several. */
  trail: string | null;
  /** Where it first meets that trail, or comes nearest. */
  mile: number | null;
  /** The miles that it covers or, in brackets, the nearest one. */
  miles: string;
  isOnTrail: boolean;
  milesAway: number | null;
  where: string;
  fire?: Fire;
  order?: Order;
}

const LEVELS = { order: 'Evacuation order', warning: 'Evacuation warning', other: 'Evacuation notice' } as const;

/** By trail and mile. With no trail, nearest first. */
export function rowsOf(report: ReportJson): Row[] {
  const trails = [report.trail, ...(report.otherTrails ?? [])].map((trail) => trail?.name);
  const rows = [
    ...report.fires.flatMap((fire) =>
      placings(fire, report).map(
        (placed): Row => ({
          kind: fire.category === 'prescribed' ? 'Prescribed burn' : 'Fire',
          name: fire.name,
          ...placed,
          fire,
        }),
      ),
    ),
    ...(report.evacuations ?? []).flatMap((order) =>
      placings(order, report).map(
        (placed): Row => ({ kind: LEVELS[order.level], name: order.zone ?? order.wording ?? '', ...placed, order }),
      ),
    ),
    ...(report.closures ?? []).flatMap((order) =>
      placings(order, report).map((placed): Row => ({ kind: 'Closure', name: order.name ?? '', ...placed, order })),
    ),
  ];
  const rankOf = ({ trail }: Row): number => trails.indexOf(trail ?? undefined);
  return report.trail ? rows.sort((a, b) => rankOf(a) - rankOf(b) || Number(a.mile) - Number(b.mile)) : rows;
}

/** One for each trail that it crosses or, if it crosses none, for the nearest. */
function placings(seen: Fire | Order, { trail, position }: ReportJson): Omit<Row, 'kind' | 'name'>[] {
  const others = (seen.otherTrails ?? []).map((other) => ({
    trailMile: other.crossings[0]?.[0],
    distanceMiles: 0,
    bearing: null,
    ...other,
  }));
  const main = { ...seen, name: trail?.name ?? null };
  const crossed = [main, ...others].filter(({ crossings }) => crossings.length > 0);
  const offMain = 'trailDistanceMiles' in seen ? seen.trailDistanceMiles : seen.distanceMiles;
  const nearest = others[0] && others[0].distanceMiles < (offMain ?? Infinity) ? others[0] : main;
  return (crossed.length > 0 ? crossed : [nearest]).map((on) => {
    const { distanceMiles, bearing } = position ? seen : on;
    const isOnTrail = on.crossings.length > 0;
    const away = distanceMiles === null ? '' : PLAIN_ENGLISH.reach(distanceMiles, bearing);
    const side = 'crossesSideTrack' in seen && seen.crossesSideTrack && others.length === 0 ? ', ON A SIDE TRACK' : '';
    return {
      trail: on.name,
      mile: on.trailMile,
      miles: isOnTrail
        ? mileRanges(on.crossings).join(', ')
        : on.trailMile === null
          ? ''
          : `(${round(on.trailMile, 1)})`,
      isOnTrail,
      milesAway: distanceMiles,
      where: (seen.inside ? 'INSIDE' : isOnTrail && !position ? 'ON THE TRAIL' : away) + side,
    };
  });
}

/** Unknown is said, and never left to look like none. */
export function fireCells({
  acres,
  mappedAcres,
  containedPercent,
  stageOfControl,
  mappedAt,
}: Fire): [size: string, contained: string, mapped: string] {
  // A feed writes 0 for a size that nobody has reported.
  const size = acres || mappedAcres;
  return [
    size === null ? 'unknown' : size < 10 ? String(round(size, 1)) : groupDigits(size),
    stageOfControl
      ? PLAIN_ENGLISH.stages[stageOfControl]
      : containedPercent === null
        ? 'unknown'
        : `${Math.floor(containedPercent)}%`,
    mappedAt?.slice(0, 10) ?? 'unknown',
  ];
}
