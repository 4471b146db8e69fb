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
  /** The same thing has the same key tomorrow. */
  key: string;
  /** "wildfire", "heat", "evacuation", "closure" or "alert". */
  hazard: string;
  level: Level;
  name: string | null;
  /** Its sentence, in English. */
  text: string;
  /** When it left its list, if it has. It is told for a day more. */
  unlistedAt: string | null;
}

export interface TrailJson {
  name: string;
  miles: number;
  mileage: 'official' | 'measured';
  fromMile: number;
  toMile: number;
  /** The miles that the fire search took in. */
  checkedMiles: [from: number, to: number] | null;
  positionMile: number | null;
}

/** The nearest reading of PM2.5. It is preliminary: credit its agency and EPA AirNow. */
export interface AirJson {
  aqi: number;
  category: string;
  place: string;
  distanceMiles: number;
  observedAt: string;
  agency: string | null;
}

/** A report as scripts get it. */
export interface ReportJson {
  /** A failed source does not throw. Unless this is "ok", an empty `fires` does not mean that there are none. */
  status: Status;
  position: { lat: number; lon: number } | null;
  place: string | null;
  radiusMiles: number;
  /** Some of that radius was not searched. */
  partlyChecked: boolean;
  heading: Heading | null;
  trail: TrailJson | null;
  /** Set when the files hold separate trails. Each counts its miles from its own start. */
  otherTrails?: { name: string; miles: number; mileage: 'official' | 'measured' }[];
  /** Everything in range, the gravest first. */
  findings: FindingJson[];
  /** Nearest first. */
  fires: FireJson[];
  hotspots: ReturnType<typeof hotspotsJson>;
  /** These three are null where their source was not checked, or did not answer. An empty list is no all-clear. */
  evacuations: ZoneJson[] | null;
  closures: ClosureJson[] | null;
  air: AirJson | null;
  /** Against an earlier copy of the feed. A fire that is no longer listed is not thereby out. */
  changes: { since: string | null; noLongerListed: string[] } | null;
  sources: SourceReport[];
  /** Such as "SAMPLE 2026-08-14", for data that is not live. */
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
  // Every report checks these unasked, so a place outside their coverage is "not-checked", and no failure.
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
