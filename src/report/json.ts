import { describeOrigin, type SourceReport, type Status } from '../status.ts';
import { round } from '../text.ts';
import type { Change } from './measure/changes.ts';
import type { MeasuredFire } from './measure/fire.ts';
import type { Heading } from './measure/viewpoint.ts';
import { isPartlyChecked, type Report, toPosition } from './report.ts';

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
    changes: changes ? { since: changes.since, noLongerListed: changes.noLongerListed } : null,
    sources: [...report.fireSources, ...report.heatSources, ...report.inputFaults],
    data: origin ? describeOrigin(origin) : null,
  };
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
