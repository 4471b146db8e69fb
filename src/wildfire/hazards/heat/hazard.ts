// Heat is a cluster of satellite detections, dated by its newest.

import { groupBy, leastBy } from '../../../base/lists.ts';
import { groupDigits, plural, round } from '../../../base/text.ts';
import { ageOf, HOUR } from '../../../base/time.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import type { Detection } from '../../../formats/firms-table.ts';
import { adjoining } from '../../../geo/adjoining.ts';
import type { Box, LonLat } from '../../../geo/box.ts';
import { milesBetween } from '../../../geo/measure.ts';
import { type Outline, outlineOf } from '../../../geo/proximity.ts';
import type { Finding, Hazard } from '../../assess/hazard.ts';
import { findingsOf } from '../../assess/hazard.ts';
import { ON_TRAIL_MILES } from '../../assess/hiker.ts';
import { FRESH_HEAT_HOURS, LEVELS, THREATS } from '../../assess/levels.ts';
import type { Measured } from '../../assess/measure.ts';
import { byNearness, propertiesOf } from '../../assess/measure.ts';
import type { Meeting } from '../../assess/placement.ts';
import { BESIDE_WAY_MILES } from '../../assess/placement.ts';
import type { Subject } from '../../assess/subject.ts';
import { clauses, isToldFromWay, meetingMile, noteOn, offMainLine, walkTo, whereItLies } from '../../assess/wording.ts';
import { UNLISTED_TOLD_AFTER } from '../../feeds/recall.ts';
import { PLAIN_ENGLISH } from '../../languages/words.ts';
import { FIRE } from '../fire/hazard.ts';
import { HEAT_SOURCE, isAtFire, isFresh } from './source.ts';

export interface Cluster {
  /** Null when none of its detections has a known time. */
  newestAt: number | null;
}

interface MappedFire {
  finding: Finding;
  outlines: Outline[];
  /** It explains no heat that was seen after this. */
  explainsUntil: number;
}

/** About a mile. Detections in cells that touch are one cluster. */
const CELL_DEGREES = 0.0125;
/** A cluster's id is the cell of this size that holds its earliest detection. */
const KEY_DEGREES = 0.05;
/** Heat this many trail miles from a crossing is part of it. */
const BY_CROSSING_MILES = 2;

/** Away from the way, heat this far outside an outline is that fire's spread. */
const SPREAD_MILES = 2;

export const HEAT: Hazard<Cluster> = {
  name: 'heat',
  topic: 'heat',
  source: HEAT_SOURCE,
  alertKind: 'heat',
  wayMiles: ON_TRAIL_MILES,

  items(shapes, scene) {
    const { now, subject } = scene;
    const fires = findingsOf(FIRE, scene)
      .filter(({ level }) => level !== 'background')
      .map((finding) => ({
        finding,
        outlines: finding.shapes.map(({ features, index }) => outlineOf(features, index)),
        explainsUntil: explainsUntil(finding, now),
      }));
    const isExplained = explainedByFires(fires, subject);
    const compare = byNearness(subject);
    const cells = groupBy(shapes, (shape) => String(cellOf(shape, CELL_DEGREES)));
    return adjoining(cells, ([shape]) => boxOfCell(shape), 0.01).map((cluster) => {
      const own = cluster.flat().sort(compare);
      const times = own.flatMap((shape) => timeOf(shape, now) ?? []).sort((a, b) => a - b);
      const first = leastBy(own, (shape) => timeOf(shape, now) ?? Infinity) as Measured;
      const [west, south] = cellOf(first, KEY_DEGREES).map((cell) => round(cell * KEY_DEGREES, 2));
      return {
        id: `${south},${west}`,
        name: null,
        threat: own.some((shape) => isFresh(propertiesOf(shape), now)) ? THREATS.freshHeat : THREATS.olderHeat,
        shapes: own,
        facts: { newestAt: times.at(-1) ?? null },
        isAccountedFor: own.every(isExplained),
        partOf: fireUnder(own, fires),
      };
    });
  },

  sentence(finding, { subject, now }, words) {
    const { at, shapes, facts } = finding;
    const ago = facts.newestAt === null ? undefined : words.ago(now - facts.newestAt);
    const where = (): string =>
      [...whereHeatIs(finding, subject, words), ...offMainLine(at, subject, words)].join(', ');
    const seen = at.from && at.distanceMiles === 0 ? words.heatIn(inSentence(at.from), ago) : words.heat(where(), ago);
    const count = groupDigits(shapes.length).replaceAll(',', words.thousandsMark);
    const total = shapes.length > 1 && !words.isBrief ? ` (${words.heatCount(count)})` : '';
    return `${seen}, ${words.unconfirmed}${total}`;
  },

  row: ({ shapes, facts: { newestAt } }, { now }) => ({
    title: 'Unconfirmed satellite heat',
    details: clauses(
      plural(shapes.length, 'detection'),
      newestAt === null ? PLAIN_ENGLISH.ageUnknown : `last seen ${PLAIN_ENGLISH.ago(now - newestAt)}`,
    ),
  }),

  callouts: {
    ink: '#7a3a00',
    isRinged: true,
    of(finding, { subject, now }) {
      const { isMustTell, at, facts } = finding;
      if (!isMustTell || at.distanceMiles === null) return [];
      const name = `Unconfirmed heat${facts.newestAt === null ? '' : `, ${PLAIN_ENGLISH.ago(now - facts.newestAt)}`}`;
      const { nearest, beside } = detectionsToReport(finding, subject);
      const isOne = nearest && beside && milesBetween(pointOf(nearest), pointOf(beside.shape)) <= BY_CROSSING_MILES;
      return [
        ...(nearest ? [{ shape: nearest, name, note: noteOn(at, subject) }] : []),
        ...(beside && !isOne ? [{ shape: beside.shape, name, note: noteOn(at, subject, true) }] : []),
      ];
    },
  },
};

/** The detection nearest to the subject, unless that is far off, and the first that lies along a hiker's way. */
function detectionsToReport({ at, shapes }: Finding, subject: Subject): { nearest?: Measured; beside?: Meeting } {
  const { met, milesFromPerson } = at;
  if (!met || !subject.spot) return { nearest: shapes[0] };
  const isByPerson = milesFromPerson <= THREATS.freshHeat.near && !isToldFromWay(at, subject);
  const isBeside = met.reach.miles <= (isByPerson ? BESIDE_WAY_MILES : THREATS.freshHeat.near);
  return { nearest: isByPerson || !isBeside ? shapes[0] : undefined, beside: isBeside ? met : undefined };
}

function whereHeatIs(finding: Finding, subject: Subject, words: Words): string[] {
  const { nearest, beside } = detectionsToReport(finding, subject);
  const fromSubject = nearest ? [whereItLies(finding.at, finding.shapes, subject, words)] : [];
  if (!beside || (nearest && (beside.walkMiles ?? Infinity) < 1)) return fromSubject;
  const { miles, bearing } = beside.reach;
  const mile = meetingMile(beside, subject, words);
  return [
    ...fromSubject,
    nearest
      ? words.near(words.distance(miles), mile)
      : clauses(words.away(words.reach(miles, bearing), mile), walkTo(beside, subject, words)),
  ];
}

/**
 * Returns a test of whether a detection adds nothing to the mapped fires: it is on one, and is not near the person, a
 * side track, or trail miles that no fire crosses.
 */
function explainedByFires(fires: MappedFire[], { spot, trail }: Subject): (detection: Measured) => boolean {
  const crossings = fires.flatMap(({ finding: { at } }) =>
    at.covers.flatMap((each) => (each.trail === trail ? each.stretches : [])),
  );
  return (detection) => {
    const { reach, fromPlace, fromWay, fromSide } = detection;
    const isByPerson = (spot || fromPlace) && reach.miles <= THREATS.freshHeat.near;
    const isByOtherMiles =
      fromWay &&
      fromWay.miles <= BESIDE_WAY_MILES &&
      crossings.every(([from, to]) => fromWay.mile < from - BY_CROSSING_MILES || fromWay.mile > to + BY_CROSSING_MILES);
    if (isByPerson || isByOtherMiles || (fromSide && fromSide.miles <= BESIDE_WAY_MILES)) return false;
    const isByWay = fromWay && fromWay.miles <= BESIDE_WAY_MILES;
    return fires.some((fire) => accountsFor(fire, detection, isByWay ? undefined : SPREAD_MILES));
  };
}

/** If every detection is on a mapped fire, the most serious fire under the nearest one. */
function fireUnder(detections: Measured[], fires: MappedFire[]): Finding | undefined {
  if (!detections.every((detection) => fires.some((fire) => accountsFor(fire, detection)))) return undefined;
  const underNearest = fires.filter((fire) => accountsFor(fire, detections[0])).map(({ finding }) => finding);
  return leastBy(underNearest, ({ level }) => LEVELS.indexOf(level));
}

/** Where a fire is said to be over, heat is the only sign that it is not, and so is told by itself. */
function explainsUntil({ threat, unlistedAt, lastListedAt }: Finding, now: number): number {
  if (threat.kind === THREATS.containedFire.kind) return now - FRESH_HEAT_HOURS * HOUR;
  if (!unlistedAt || !lastListedAt) return Infinity;
  return now - Date.parse(lastListedAt) < UNLISTED_TOLD_AFTER ? Date.parse(unlistedAt) : -Infinity;
}

function accountsFor({ outlines, explainsUntil }: MappedFire, detection: Measured, miles?: number): boolean {
  if ((propertiesOf<Partial<Detection>>(detection).time ?? Infinity) > explainsUntil) return false;
  const point = pointOf(detection);
  return outlines.some((outline) => isAtFire(outline, point, miles));
}

function pointOf({ features, index }: Measured): LonLat {
  return features.firstVertex(index);
}

function timeOf(shape: Measured, now: number): number | undefined {
  const { time } = propertiesOf<Partial<Detection>>(shape);
  return time && ageOf(time, now) !== undefined ? time : undefined;
}

function cellOf(shape: Measured, degrees: number): number[] {
  return pointOf(shape).map((each) => Math.floor(each / degrees));
}

function boxOfCell(shape: Measured): Box {
  const [column, row] = cellOf(shape, CELL_DEGREES);
  return [column, row, column + 1, row + 1].map((cell) => cell * CELL_DEGREES) as Box;
}
