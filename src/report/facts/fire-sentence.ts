import { isNewFire } from '../../hazards/fire/fire.ts';
import { inSentence, type Words } from '../../languages/words.ts';
import { nearestTowns } from '../../places/nearest-towns.ts';
import { listOf } from '../../text.ts';
import type { MeasuredFire } from '../measure/fire.ts';
import type { MeasuredHeat } from '../measure/heat.ts';
import { nearerTrail, type OnOtherTrail } from '../measure/other-trails.ts';
import type { Report } from '../report.ts';
import { aheadOrBehind, beforeAMile, fireName, nameAmongTrails, otherMileName, trailMileName } from './names.ts';
import { describeRanges, mileRanges } from './ranges.ts';

const MOST_RANGES = 12;
const MOST_OTHER_RANGES = 3;
const SAME_MILES = 0.01;
const BESIDE_TRAIL_MILES = 2;

/** One sentence for each fire, so that no part of a text holds its name without its distance. The fullest form is first. */
export function fireSentences(fire: MeasuredFire, report: Report, words: Words): string[] {
  const ranges = mileRanges(fire.crossings);
  const opening = whereItIs(fire, report, words);
  const side = offMainLine(fire, report, words);
  const trailName = nameAmongTrails(report);
  const crosses = (miles: string): string => (trailName ? words.crossesNamed(trailName, miles) : words.crosses(miles));
  const sentence = (onTrail: string, ...extras: string[]): string =>
    `${[opening(onTrail), ...side, ageOf(fire, report, words), ...extras].join(', ')}.`;
  const crossing = (count: number): string =>
    crosses(describeRanges(ranges, count, report, words)) + aheadOrBehind(fire.milesAhead, report, words);
  const most = Math.min(ranges.length, MOST_RANGES);
  const fullest = most > 0 ? crossing(most) : besideTrail(fire, report, words);
  const shorter = most > 0 ? Array.from({ length: most - 1 }, (_, fewer) => crossing(most - 1 - fewer)) : [];
  // "29 mi N of you" alone would hide that it lies beside the trail ahead.
  const isBesideWay = (fire.trailDistanceMiles ?? Infinity) <= BESIDE_TRAIL_MILES && (fire.milesAhead ?? 0) > 0;
  const mayOmitTrail = fire.inside || (most === 0 && !isBesideWay);
  return [
    sentence(fullest, sizeOf(fire, words), containmentOf(fire, words)),
    sentence(fullest, sizeOf(fire, words)),
    ...[fullest, ...shorter, ...(mayOmitTrail ? [''] : [])].map((onTrail) => sentence(onTrail)),
  ];
}

/** With no position, what is nearer to another trail is told from that one. */
export function leadingTrail(seen: MeasuredFire | MeasuredHeat, { found }: Report): OnOtherTrail | undefined {
  return found.spot ? undefined : nearerTrail(seen);
}

/** What is to be said of side tracks and other trails, beyond the start of the sentence. */
export function offMainLine(seen: MeasuredFire | MeasuredHeat, report: Report, words: Words): string[] {
  const { otherTrails = [], sideTrackMiles, trailDistanceMiles, trailMile } = seen;
  const lead = leadingTrail(seen, report);
  const isBeside = (miles: number | null): boolean => (miles ?? Infinity) <= BESIDE_TRAIL_MILES;
  const clauses = otherTrails
    .filter((other) => other !== lead && (isBeside(other.distanceMiles) || other === nearerTrail(seen)))
    .map((other) =>
      other.crossings.length > 0
        ? crossesOther(other, words)
        : words.near(words.distance(other.distanceMiles), otherMileName(other, words)),
    );
  if (lead && isBeside(trailDistanceMiles))
    clauses.push(words.near(words.distance(trailDistanceMiles ?? 0), trailMileName(trailMile, report, words)));
  // The figures for side tracks take in the other trails, which have been told.
  const toOther = otherTrails[0]?.distanceMiles ?? Infinity;
  if ('crossesSideTrack' in seen && seen.crossesSideTrack && toOther > 0) clauses.push(words.crossesSideTrack);
  else if (sideTrackMiles !== null && sideTrackMiles < toOther - SAME_MILES)
    clauses.push(words.near(words.distance(sideTrackMiles), words.sideTrack));
  return clauses;
}

/** Too many ranges for one text become one, from the first mile to the last. */
function crossesOther({ name, crossings }: OnOtherTrail, words: Words): string {
  const ranges = mileRanges(crossings);
  const whole = mileRanges([[crossings[0][0], crossings[crossings.length - 1][1]]]);
  return words.crossesNamed(beforeAMile(name), listOf(ranges.length > MOST_OTHER_RANGES ? whole : ranges, words.and));
}

/** The start of the sentence, given what is to be said of the fire and the trail. */
function whereItIs(fire: MeasuredFire, report: Report, words: Words): (onTrail: string) => string {
  const { spot } = report.found;
  const plainName = fireName(fire, words);
  const name = isNewFire(fire, report.now) ? words.isNew(plainName) : plainName;
  const at = (where: string): string =>
    fire.hasOutline ? words.edge(name, where) : `${words.point(name, where)}, ${words.noOutline}`;
  if (fire.distanceMiles === null) {
    const where = fromTown(fire, report, words);
    return () => at(where);
  }

  const reach = words.reach(fire.distanceMiles, fire.bearing);
  if (fire.from) {
    const { waypoint } = fire;
    const from = inSentence(fire.from);
    const opening = fire.distanceMiles === 0 ? words.reachesInto(name, from) : at(words.away(reach, from));
    const nearWaypoint = waypoint ? `, ${words.near(words.distance(waypoint.miles), inSentence(waypoint.name))}` : '';
    return () => (fire.inside ? words.inside(plainName, from) : opening + nearWaypoint);
  }
  const other = leadingTrail(fire, report);
  if (other?.crossings.length) return () => `${name} ${crossesOther(other, words)}`;
  if (other) return () => at(words.away(words.reach(other.distanceMiles, other.bearing), otherMileName(other, words)));
  if (!spot)
    return (crossing) =>
      crossing ? `${name} ${crossing}` : at(words.away(reach, trailMileName(fire.trailMile, report, words)));

  const place = spot.isHiker ? undefined : inSentence(spot.name);
  let opening = at(words.away(reach, place ?? words.you));
  if (fire.surrounded) opening = words.surrounded(plainName, reach, place);
  if (fire.inside) opening = words.inside(plainName, place);
  const joint = fire.inside && fire.crossings.length > 0 ? `, ${words.which} ` : ', ';
  return (onTrail) => (onTrail ? opening + joint + onTrail : opening);
}

/** Worth saying when the trail comes nearer to the fire than the position is, or the fire was asked about. */
function besideTrail(fire: MeasuredFire, report: Report, words: Words): string {
  const { trailDistanceMiles: miles, distanceMiles, trailMile, milesAhead } = fire;
  const { spot, area } = report.found;
  if (!spot || miles === null || (miles >= Number(distanceMiles) - 1 && fire.name !== area?.fire)) return '';
  return (
    words.near(words.distance(miles), trailMileName(trailMile, report, words)) +
    aheadOrBehind(milesAhead, report, words)
  );
}

/** An area has no one point to measure from, so a town stands in. */
function fromTown(fire: MeasuredFire, { found, fires }: Report, words: Words): string {
  const { features, index } = found.fires[fires.indexOf(fire)];
  const [{ name, miles, bearing }] = nearestTowns(features, 1, [index]);
  return words.away(words.reach(miles, bearing === null ? null : (bearing + 180) % 360), inSentence(name));
}

function ageOf({ mappedAt, hasOutline }: MeasuredFire, { now }: Report, words: Words): string {
  if (!mappedAt) return words.ageUnknown;
  return (hasOutline ? words.mapped : words.updated)(words.ago(now - Date.parse(mappedAt)));
}

function sizeOf({ acres, mappedAcres }: MeasuredFire, words: Words): string {
  if (acres !== null) return words.area(acres);
  return mappedAcres ? `${words.sizeUnknown} (${words.outlineCovers(words.area(mappedAcres))})` : words.sizeUnknown;
}

function containmentOf({ containedPercent, stageOfControl }: MeasuredFire, words: Words): string {
  if (stageOfControl) return words.stages[stageOfControl];
  return containedPercent === null ? words.containmentUnknown : words.contained(Math.floor(containedPercent));
}
