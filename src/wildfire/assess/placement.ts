// Where an item lies, worked out from the measures of its shapes. It is the same for every hazard.

import { leastBy } from '../../base/lists.ts';
import { round } from '../../base/text.ts';
import { joinStretches, type Stretch, stretchesAlongside } from '../../geo/alongside.ts';
import { centerOf } from '../../geo/box.ts';
import { vertexOf } from '../../geo/features.ts';
import { Outline } from '../../geo/proximity.ts';
import { between, type Reach, type RouteReach } from '../../geo/reach.ts';
import type { Trail } from '../../places/trails/trail.ts';
import { milesAhead } from './hiker.ts';
import type { Measured } from './measure.ts';
import type { Subject } from './subject.ts';

/** The figures that `report --json` gives. Miles along a trail are official where it has markers. */
export interface Figures {
  /** To the item's edge, from the position or else the trail. Null when only an area was named. */
  distanceMiles: number | null;
  bearing: number | null;
  /** For a file of waypoints or shapes: the one that the distance and `inside` are measured from. */
  from: string | null;
  /** When `from` is a shape: the nearest waypoint in range. */
  waypoint: { name: string; miles: number } | null;
  inside: boolean;
  surrounded: boolean;
  /** Where the trail first enters it, or comes nearest. */
  trailMile: number | null;
  trailDistanceMiles: number | null;
  crossings: Stretch[];
  crossesSideTrack: boolean;
  /** Null unless a side track comes nearer than the main line. */
  sideTrackMiles: number | null;
  /** Along the trail, for the hiker's heading. Negative is behind. Null from an old position. */
  milesAhead: number | null;
  /** Set when the files hold separate trails: the other trails in range, nearest first. */
  otherTrails?: OnOtherTrail[];
}

/** Where an item lies on another trail, in that trail's own miles. */
export interface OnOtherTrail {
  name: string;
  trailMile: number;
  distanceMiles: number;
  bearing: number | null;
  crossings: Stretch[];
}

export interface Placement extends Figures {
  /** The shortest straight line to the item. */
  reach: Reach;
  /** Each trail that it covers, in measured miles. */
  covers: { trail: Trail; stretches: Stretch[] }[];
  /** Whether it covers the position, the way ahead or a side track. */
  isAcrossWay: boolean;
  /** From the position or the given places. This and the next two are Infinity when they do not apply. */
  milesFromPerson: number;
  /** From the way ahead, or a side track. */
  milesFromWay: number;
  milesFromArea: number;
  /** Where the way ahead first crosses the item, or passes it. */
  met?: Meeting;
}

export interface Meeting {
  shape: Measured;
  reach: RouteReach;
  trailMile: number;
  /** How far the hiker has to walk to it, whichever way that is. */
  walkMiles: number | null;
}

/** Gaps shorter than this between covered stretches are closed, as neighbouring shapes leave slivers. */
const SLIVER_MILES = 0.05;
/** A side track must be this much nearer than the main line to be mentioned: beside a fork the two hardly differ. */
const NEARER_BY_MILES = 0.1;
/** A shape this near the way lies beside it. Of several, a hiker meets the first along the way, and not the nearest. */
export const BESIDE_WAY_MILES = 1;

/** The placement of an item with no shape, which may lie anywhere in the area that was searched. */
export const UNPLACED: Placement = {
  distanceMiles: null,
  bearing: null,
  from: null,
  waypoint: null,
  inside: false,
  surrounded: false,
  trailMile: null,
  trailDistanceMiles: null,
  crossings: [],
  crossesSideTrack: false,
  sideTrackMiles: null,
  milesAhead: null,
  reach: between([0, 0], [0, 0]),
  covers: [],
  isAcrossWay: false,
  milesFromPerson: Infinity,
  milesFromWay: Infinity,
  milesFromArea: 0,
};

/** Places an item by its shapes, which come nearest first. Stretches of trail less than `gapMiles` apart are joined. */
export function place(shapes: Measured[], subject: Subject, gapMiles = SLIVER_MILES): Placement {
  const { spot, trail, hiker, otherTrails = [], positionAge } = subject;
  const [{ reach, fromPlace, waypoint }] = shapes;
  const along = (each: Trail, reachOf: (shape: Measured) => RouteReach | undefined) => {
    const reaches = shapes.flatMap((shape) => reachOf(shape) ?? []);
    const inAreas = reaches.flatMap(({ stretches }) => stretches);
    // An area covers the trail inside it, and a line the trail that it runs along. A point covers none.
    const all = [...inAreas, ...stretchesAlongside(each.route, linesOf(shapes, each))];
    const stretches = shapes.length > 1 || all.length > inAreas.length ? joinStretches(all, gapMiles) : all;
    const nearest = leastBy(reaches, ({ miles }) => miles);
    const isCovered = stretches.length > 0;
    return (
      nearest && {
        trail: each,
        stretches,
        mile: isCovered ? stretches[0][0] : nearest.mile,
        miles: isCovered ? 0 : nearest.miles,
        bearing: isCovered ? null : nearest.bearing,
      }
    );
  };
  const main = trail && along(trail, ({ fromTrail }) => fromTrail);
  const others = otherTrails.flatMap((each, at) => along(each, ({ fromOthers }) => fromOthers[at]) ?? []);
  const covered = main?.stretches ?? [];
  const ahead =
    main && hiker ? milesAhead(main.trail, hiker, covered.length > 0 ? covered : [[main.mile, main.mile]]) : null;
  const offSide = leastOf(shapes, ({ fromSide }) => fromSide?.miles);
  const crossesSideTrack = shapes.some(({ fromSide }) => fromSide?.stretches.length);
  // A side track has no miles of its own. It is behind the hiker when the main line beside it is, and so are its forks.
  const isSideAhead = otherTrails.length > 0 || (ahead ?? 0) >= 0 || (offSide < Infinity && forksAhead(subject));
  const [from, to] = hiker?.way ?? [0, Infinity];
  const crossedAhead = covered.filter(([first, last]) => first <= to && last >= from);
  const inside = shapes.some((shape) => shape.inside);
  const isOnTrail = !spot && covered.length > 0;
  const hasDistance = !!(spot || trail || fromPlace);
  return {
    distanceMiles: isOnTrail ? 0 : hasDistance ? round(reach.miles, 3) : null,
    bearing: isOnTrail ? null : wholeDegrees(reach.bearing),
    from: fromPlace ?? null,
    waypoint: waypoint ? { ...waypoint, miles: round(waypoint.miles, 3) } : null,
    inside,
    surrounded: !inside && shapes.some((shape) => shape.surrounded),
    trailMile: main ? round(main.trail.toTrailMile(main.mile), 3) : null,
    trailDistanceMiles: main ? round(main.miles, 3) : null,
    crossings: main ? inTrailMiles(main.trail, covered) : [],
    crossesSideTrack,
    sideTrackMiles: main && offSide < main.miles - NEARER_BY_MILES ? round(offSide, 3) : null,
    milesAhead: ahead === null || positionAge !== undefined ? null : round(ahead, 3),
    ...(otherTrails.length > 0 && {
      otherTrails: others
        .map((other) => ({
          name: other.trail.name,
          trailMile: round(other.trail.toTrailMile(other.mile), 3),
          distanceMiles: round(other.miles, 3),
          bearing: wholeDegrees(other.bearing),
          crossings: inTrailMiles(other.trail, other.stretches),
        }))
        .sort((a, b) => a.distanceMiles - b.distanceMiles),
    }),
    reach,
    covers: [...(main ? [main] : []), ...others].filter(({ stretches }) => stretches.length > 0),
    isAcrossWay:
      inside ||
      (!!fromPlace && reach.miles === 0) ||
      crossedAhead.length > 0 ||
      (crossesSideTrack && isSideAhead) ||
      others.some(({ stretches }) => stretches.length > 0),
    milesFromPerson: spot || fromPlace ? reach.miles : Infinity,
    milesFromWay: Math.min(
      leastOf(shapes, ({ fromWay }) => fromWay?.miles),
      isSideAhead ? offSide : Infinity,
    ),
    milesFromArea: hasDistance ? Infinity : reach.miles,
    met: meetingOf(shapes, crossedAhead, subject),
  };
}

function forksAhead({ trail, hiker, sideRoute }: Subject): boolean {
  const [from, to] = hiker?.way ?? [0, Infinity];
  const ends = sideRoute?.line
    .indices()
    .flatMap((index) =>
      sideRoute.line.parts(index).flatMap((part) => [vertexOf(part, 0), vertexOf(part, part.length / 2 - 1)]),
    );
  return !!ends?.some((end) => {
    const mile = trail?.route.locateWithin(end, NEARER_BY_MILES)?.mile;
    return mile !== undefined && mile >= from && mile <= to;
  });
}

function meetingOf(shapes: Measured[], crossedAhead: Stretch[], { trail, hiker }: Subject): Meeting | undefined {
  if (!trail) return undefined;
  const nearest = leastOf(shapes, ({ fromWay }) => fromWay?.miles);
  const meetings = shapes.flatMap((shape) => {
    const reach = shape.fromWay;
    if (!reach || reach.miles > Math.max(nearest, hiker ? BESIDE_WAY_MILES : 0)) return [];
    const stretches = crossedAhead.length > 0 ? crossedAhead : [[reach.mile, reach.mile]];
    // Of each stretch, the mile that the hiker comes to first.
    const miles = stretches.map(([from, to]) => Math.max(from, Math.min(to, hiker?.mile ?? from)));
    return miles.map((mile) => ({ shape, reach, mile }));
  });
  const first = leastBy(meetings, ({ mile }) => Math.abs(mile - (hiker?.mile ?? 0)));
  if (!first) return undefined;
  const trailMile = trail.toTrailMile(first.mile);
  const walkMiles = hiker ? Math.abs(trailMile - trail.toTrailMile(hiker.mile)) : null;
  return { shape: first.shape, reach: first.reach, trailMile, walkMiles };
}

export function jsonFigures(at: Placement): Figures {
  const { reach, covers, isAcrossWay, milesFromPerson, milesFromWay, milesFromArea, met, ...figures } = at;
  return figures;
}

export function inTrailMiles(trail: Trail, stretches: Stretch[]): Stretch[] {
  return stretches.map((ends) => ends.map((measured) => round(trail.toTrailMile(measured), 3)) as Stretch);
}

function linesOf(shapes: Measured[], { route }: Trail): Outline[] {
  return shapes
    .filter(({ features, index }) => features.shape(index) === 'LineString')
    .map(({ features, index }) => new Outline(features, index, centerOf(route.box)[0]));
}

function leastOf(shapes: Measured[], milesTo: (shape: Measured) => number | undefined): number {
  return shapes.reduce((least, shape) => Math.min(least, milesTo(shape) ?? Infinity), Infinity);
}

function wholeDegrees(bearing: number | null): number | null {
  return bearing === null ? null : Math.round(bearing) % 360;
}
