import type { SourceReport, Status } from '../../base/status.ts';
import { describeOrigin } from '../../base/status.ts';
import { round } from '../../base/text.ts';
import { toPosition } from '../../geo/point.ts';
import type { Heading } from '../../places/hiker.ts';
import { checkOf } from '../assess/hazard.ts';
import type { Level } from '../assess/levels.ts';
import { categoryOf } from '../conditions/air/air.ts';
import type { ClosureJson } from '../hazards/closure/hazard.ts';
import { closuresJson } from '../hazards/closure/hazard.ts';
import type { ZoneJson } from '../hazards/evacuation/hazard.ts';
import { evacuationsJson } from '../hazards/evacuation/hazard.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import type { FireJson } from '../hazards/fire/json.ts';
import { firesJson } from '../hazards/fire/json.ts';
import { isPartlyChecked } from '../hazards/fire/status.ts';
import { hotspotsJson } from '../hazards/heat/json.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import { sentenceOfFinding } from './facts.ts';
import type { Report } from './report.ts';

export interface FindingJson {
  key: string;
  hazard: string;
  level: Level;
  name: string | null;
  text: string;
  unlistedAt: string | null;
}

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
  /** The gravest first. */
  findings: FindingJson[];
  fires: FireJson[];
  hotspots: ReturnType<typeof hotspotsJson>;
  /** These three are null where their source was not checked, or did not answer. */
  evacuations: ZoneJson[] | null;
  closures: ClosureJson[] | null;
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
  const { status, subject, findings, changes, origin } = report;
  const { spot, trail, hiker, area, radiusMiles, otherTrails = [] } = subject;
  return {
    status,
    position: spot ? toPosition(spot.point) : null,
    place: (spot ?? (trail ? undefined : area))?.name ?? null,
    radiusMiles,
    partlyChecked: isPartlyChecked(report),
    heading: hiker?.heading ?? null,
    trail: trailOf(report),
    ...(otherTrails.length > 0 && {
      otherTrails: otherTrails.map(({ name, miles, mileage }) => ({ name, miles: round(miles, 3), mileage })),
    }),
    findings: findings.map((finding) => ({
      key: finding.key,
      hazard: finding.hazard.name,
      level: finding.level,
      name: finding.name,
      text: sentenceOfFinding(finding, report, PLAIN_ENGLISH),
      unlistedAt: finding.unlistedAt,
    })),
    fires: firesJson(report, changes),
    hotspots: hotspotsJson(report),
    evacuations: evacuationsJson(report),
    closures: closuresJson(report),
    air: airOf(report),
    changes: changes ? { since: changes.since, noLongerListed: changes.noLongerListed } : null,
    sources: sourcesOfReport(report).map(({ name, credit, status, asOf, problem }) => ({
      name,
      credit,
      status,
      asOf,
      problem,
    })),
    data: origin ? describeOrigin(origin) : null,
  };
}

function airOf({ air }: Report): ReportJson['air'] {
  if (!air?.nearest) return null;
  const { aqi, place, miles, observedAt, agency } = air.nearest;
  return { aqi, category: categoryOf(aqi), place, distanceMiles: round(miles, 1), observedAt, agency };
}

function sourcesOfReport({ checks, inputFaults, air }: Report): SourceReport[] {
  const [deciding, further] = [false, true].map((hasScope) =>
    checks.flatMap(({ hazard, sources }) => (!!hazard.scope === hasScope ? sources : [])),
  );
  // Nobody asked for these by name, so land that they do not cover is no failure.
  const unasked = [...further, ...(air?.sources ?? [])].map(
    (source): SourceReport => (source.status === 'no-coverage' ? { ...source, status: 'not-checked' } : source),
  );
  return [...deciding, ...inputFaults, ...unasked];
}

function trailOf(report: Report): ReportJson['trail'] {
  const { trail, hiker } = report.subject;
  const checked = checkOf(FIRE, report).extent;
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
