import type { Heading } from '../assess/subject.ts';
import type { Stretch } from '../geo/alongside.ts';
import { isChecked } from '../hazards/agencies/coverage.ts';
import { categoryOf } from '../sources/air/air.ts';
import { describeOrigin, oldestAsOf, type SourceReport, type Status } from '../status.ts';
import { round } from '../text.ts';
import type { Change } from './measure/changes.ts';
import type { MeasuredFire } from './measure/fire.ts';
import { inTrailMiles, type MeasuredClosure, type MeasuredZone, type Placed } from './measure/orders.ts';
import { isPartlyChecked, type Orders, type Report, toPosition } from './report.ts';

type OrderJson = Pick<Placed, 'inside' | 'distanceMiles' | 'bearing' | 'trailMile' | 'crossings' | 'milesAhead'> & {
  agency: string | null;
  otherTrails?: { name: string; crossings: Stretch[] }[];
};

/** A report as scripts get it. */
export interface ReportJson {
  status: Status;
  position: { lat: number; lon: number } | null;
  place: string | null;
  radiusMiles: number;
  /** Some of that radius was not searched. */
  partlyChecked: boolean;
  heading: Heading | null;
  trail: {
    name: string;
    miles: number;
    mileage: 'official' | 'measured';
    fromMile: number;
    toMile: number;
    /** The miles that the fire search took in. */
    checkedMiles: [number, number] | null;
    positionMile: number | null;
  } | null;
  /** Set when files do not meet. Each counts its miles from its own start. */
  otherTrails?: { name: string; miles: number; mileage: 'official' | 'measured' }[];
  fires: (MeasuredFire & { change: Change | null })[];
  hotspots: Report['hotspots'];
  /** These three are null where their source was not checked, or did not answer. */
  evacuations:
    | (Pick<MeasuredZone, 'level' | 'wording' | 'zone' | 'notes'> & OrderJson & { asOf: string | null })[]
    | null;
  closures: (Pick<MeasuredClosure, 'name' | 'url' | 'startsAt' | 'endsAt'> & OrderJson)[] | null;
  air: {
    aqi: number;
    category: string;
    place: string;
    distanceMiles: number;
    observedAt: string;
    agency: string | null;
  } | null;
  changes: { since: string | null; noLongerListed: string[] } | null;
  sources: SourceReport[];
  data: string | null;
}

export function toJson(report: Report): ReportJson {
  const { status, found, hiker, fires, hotspots, changes, origin } = report;
  const { spot, area, radiusMiles, otherTrails = [] } = found;
  return {
    status,
    position: spot ? toPosition(spot.point) : null,
    place: (spot ?? (found.trail ? undefined : area))?.name ?? null,
    radiusMiles,
    partlyChecked: isPartlyChecked(report),
    heading: hiker?.heading ?? null,
    trail: trailOf(report),
    ...(otherTrails.length > 0 && {
      otherTrails: otherTrails.map(({ name, miles, mileage }) => ({ name, miles: round(miles, 3), mileage })),
    }),
    fires: fires.map((fire, at) => ({ ...fire, change: changes?.fires[at] ?? null })),
    hotspots,
    ...furtherChecks(report),
    changes: changes ? { since: changes.since, noLongerListed: changes.noLongerListed } : null,
    sources: [...report.fireSources, ...report.heatSources, ...report.inputFaults, ...furtherSources(report)],
    data: origin ? describeOrigin(origin) : null,
  };
}

function furtherChecks({
  evacuations,
  closures,
  air,
  found,
}: Report): Pick<ReportJson, 'evacuations' | 'closures' | 'air'> {
  const known = <Measured>({ found, coverage }: Orders<Measured>): Measured[] | undefined =>
    found.length > 0 || isChecked(coverage) ? found : undefined;
  function placed(order: MeasuredZone | MeasuredClosure): OrderJson {
    const { inside, distanceMiles, bearing, trailMile, crossings, milesAhead, agency = null } = order;
    const otherTrails = order.covers
      .filter(({ trail }) => trail !== found.trail)
      .map(({ trail, stretches }) => ({ name: trail.name, crossings: inTrailMiles(trail, stretches) }));
    return {
      inside,
      distanceMiles,
      bearing,
      trailMile,
      crossings,
      milesAhead,
      agency,
      ...(otherTrails.length > 0 && { otherTrails }),
    };
  }
  const reading = air?.nearest;
  return {
    evacuations:
      known(evacuations)?.map((each) => {
        const { level, wording, zone, notes, datedAt } = each;
        return { level, wording, zone, notes, ...placed(each), asOf: datedAt ?? oldestAsOf(evacuations.sources) };
      }) ?? null,
    closures:
      known(closures)?.map((each) => {
        const { name, url, startsAt, endsAt } = each;
        return { name, url, startsAt, endsAt, ...placed(each) };
      }) ?? null,
    air: reading
      ? {
          aqi: reading.aqi,
          category: categoryOf(reading.aqi),
          place: reading.place,
          distanceMiles: round(reading.miles, 1),
          observedAt: reading.observedAt,
          agency: reading.agency,
        }
      : null,
  };
}

/** Nobody asked for these by name, so land that they do not cover is no failure. */
function furtherSources({ evacuations, closures, air }: Report): SourceReport[] {
  return [...evacuations.sources, ...closures.sources, ...(air?.sources ?? [])].map((source) =>
    source.status === 'no-coverage' ? { ...source, status: 'not-checked' } : source,
  );
}

function trailOf({ found: { trail }, checked, hiker }: Report): ReportJson['trail'] {
  if (!trail) return null;
  const [from, to] = checked.trailMiles ?? [trail.firstMile, trail.lastMile];
  return {
    name: trail.name,
    miles: round(trail.miles, 3),
    mileage: trail.mileage,
    fromMile: round(trail.firstMile, 3),
    toMile: round(trail.lastMile, 3),
    checkedMiles: checked.isMissed ? null : [round(from, 3), round(to, 3)],
    positionMile: hiker ? round(trail.toTrailMile(hiker.mile), 3) : null,
  };
}
