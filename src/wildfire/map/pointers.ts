// Arrows at the edge of a map, to what matters and is out of view.

import { leastBy } from '../../base/lists.ts';
import { type LonLat, turnsToward } from '../../geo/box.ts';
import { gapMiles } from '../../geo/gap.ts';
import { milesBetween, RADIANS } from '../../geo/measure.ts';
import { Outline } from '../../geo/proximity.ts';
import { between } from '../../geo/reach.ts';
import type { Pixel } from '../../geo/view.ts';
import type { ClearArea } from '../../maps/cartographer.ts';
import { grown, holds, middleOf, rectAround, stepsAlong } from '../../render/labels/rects.ts';
import type { Rect } from '../../render/scene.ts';
import { isSeen } from '../../render/screen.ts';
import type { FeatureRef } from '../assess/measure.ts';
import { boxOfShape, propertiesOf } from '../assess/measure.ts';
import type { Subject } from '../assess/subject.ts';
import { isListedAsQuiet } from '../hazards/fire/fire.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import { TRAIL_INK } from './annotations.ts';
import type { Mark } from './marks.ts';
import { crossesTrail, isOfFire, mustBeShown } from './marks.ts';

interface Target {
  ink?: string;
  name: string;
  note?: string;
  point: LonLat;
}

export interface Pointer extends Omit<Target, 'point'> {
  at: Pixel;
  rotation: number;
}

const POINTER_PIXELS = 46;
/** The most pointers to fires that cross the trail just out of view. */
const MOST_CROSSINGS = 2;
const MOST_TOLD = 3;

export function isInView({ features, index }: FeatureRef, { screen, clear }: ClearArea): boolean {
  return isSeen(screen.project({ features }), index, clear);
}

export function pointersOf(
  marks: Mark[],
  seen: Set<Mark>,
  subject: Subject,
  window: ClearArea,
  keepOut: Rect[],
): Pointer[] {
  const { screen, scale } = window;
  const { center } = screen.projection.view;
  const fromTheMiddle = (point: LonLat): string => {
    const { miles, bearing } = between(center, point);
    return `${PLAIN_ENGLISH.reach(miles, bearing)} of the map's middle`;
  };
  const targets = marksToPointAt(marks, seen, window).map(({ hazard, name, note, features, index, shape }): Target => {
    const { spot, trail } = subject;
    // A large fire's nearest edge may lie in another direction than where it crosses the trail, so a crossing is
    // preferred.
    const entries =
      (!spot && trail && shape?.fromTrail?.stretches.flat().map((mile) => trail.route.pointAt(mile))) || [];
    const point =
      leastBy(entries, (entry) => milesBetween(center, entry)) ??
      new Outline(features, index, center[0]).nearestTo(center);
    return { ink: hazard.callouts?.ink, name, note: note ?? fromTheMiddle(point), point };
  });
  const origin = marks.length > 0 ? subjectToPointAt(subject, window) : undefined;
  if (origin) targets.push({ ...origin, note: fromTheMiddle(origin.point) });
  const taken = [...keepOut];
  return targets.map(({ point, ...target }) => {
    const placed = pointerTo(screen.pixelOf(point), taken, window);
    taken.push(rectAround(...placed.at, POINTER_PIXELS * scale, POINTER_PIXELS * scale));
    return { ...target, ...placed };
  });
}

/**
 * The marks out of view that get a pointer: those that the reply must tell, trail crossings just out of view, and the
 * nearest crossing, fire and active fire when none of that kind is in view.
 */
function marksToPointAt(marks: Mark[], seen: Set<Mark>, { screen }: ClearArea): Mark[] {
  const { projection } = screen;
  const view = projection.bounds();
  const gapTo = (mark: Mark): number => gapMiles(view, boxOfShape(mark));
  const nearestFirst = (some: Mark[]): Mark[] =>
    some
      .map((mark) => ({ mark, gap: gapTo(mark) }))
      .sort((a, b) => a.gap - b.gap)
      .map(({ mark }) => mark);
  const isActive = (mark: Mark): boolean =>
    isOfFire(mark) && (mark.finding ? !mark.finding.threat.isLesser : !isListedAsQuiet(propertiesOf(mark)));
  const fires = marks.filter((each) => isOfFire(each) && !seen.has(each));
  const crossings = nearestFirst(fires.filter(crossesTrail));
  const width = projection.view.width * projection.milesPerPixel;
  // Fires that cross the trail are all 0 miles from it, so their rank is arbitrary. They are chosen as crossings below.
  const isTied = (mark: Mark): boolean => crossesTrail(mark) && mark.shape?.reach.miles === 0 && !mark.shape.inside;
  const inView = [...seen];
  return [
    ...new Set([
      ...marks.filter((each) => mustBeShown(each) && !seen.has(each) && !isTied(each)).slice(0, MOST_TOLD),
      ...crossings.filter((each) => gapTo(each) <= width).slice(0, MOST_CROSSINGS),
      ...(inView.some(crossesTrail) ? [] : crossings.slice(0, 1)),
      ...(inView.some(isOfFire) ? [] : nearestFirst(fires).slice(0, 1)),
      ...(inView.some(isActive)
        ? []
        : nearestFirst(fires.filter((each) => isActive(each) && each.finding)).slice(0, 1)),
    ]),
  ];
}

/** Distances are from the hiker or the trail, so a map that shows neither says where that is. */
function subjectToPointAt({ spot, trail }: Subject, window: ClearArea): Target | undefined {
  const { screen, clear } = window;
  if (spot) {
    const [lon, lat] = spot.point;
    const point: LonLat = [lon + turnsToward(lon, screen.projection.view.center[0]), lat];
    return holds(clear, screen.pixelOf(point))
      ? undefined
      : { ink: TRAIL_INK, name: spot.isHiker ? 'You' : spot.name, point };
  }
  if (!trail || isInView({ features: trail.route.line, index: 0 }, window)) return undefined;
  return { ink: TRAIL_INK, name: trail.name, point: trail.route.locate(screen.projection.view.center).point };
}

/**
 * Places an arrow where the line from the middle to a point leaves the clear area, or further in if that spot is taken.
 */
function pointerTo([x, y]: Pixel, taken: Rect[], { clear, scale }: ClearArea): { at: Pixel; rotation: number } {
  const room = grown(clear, -POINTER_PIXELS * scale * 0.7);
  const middle = middleOf(room);
  const [across, down] = [x - middle[0], y - middle[1]];
  const toEdge = Math.min((room.right - middle[0]) / Math.abs(across), (room.bottom - middle[1]) / Math.abs(down));
  const inwards = stepsAlong([middle[0] + across * toEdge, middle[1] + down * toEdge], middle, 8);
  const isFree = (at: Pixel): boolean => !taken.some((rect) => holds(grown(rect, (POINTER_PIXELS * scale) / 2), at));
  return { at: inwards.find(isFree) ?? middle, rotation: Math.atan2(across, -down) / RADIANS };
}
