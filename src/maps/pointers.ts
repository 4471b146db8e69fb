// Arrows at the edge of a map, to what matters and is out of view.

import { between } from '../assess/reach.ts';
import { type LonLat, turnsToward } from '../geo/box.ts';
import { milesBetween, RADIANS } from '../geo/measure.ts';
import { gapMiles, Outline } from '../geo/proximity.ts';
import type { Pixel } from '../geo/view.ts';
import type { Fire } from '../hazards/fire/fire.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import { grown, holds, middleOf, rectAround, stepsAlong } from '../render/labels/rects.ts';
import type { Rect } from '../render/scene.ts';
import { isSeen, type Screen } from '../render/screen.ts';
import type { Survey } from '../report/measure/survey.ts';
import { crossesTrail, type Hazard, whereIs } from './hazards.ts';

/** The part of the image that a map's own words leave clear. */
export interface Window {
  screen: Screen;
  clear: Rect;
  scale: number;
}

interface Target {
  kind: Hazard['kind'] | 'subject';
  name: string;
  note?: string;
  point: LonLat;
}

export interface Pointer extends Omit<Target, 'point'> {
  at: Pixel;
  rotation: number;
}

const POINTER_PIXELS = 46;
/** Each way along the trail. */
const MOST_CROSSINGS = 2;

export function isInView({ features, index }: Pick<Hazard, 'features' | 'index'>, { screen, clear }: Window): boolean {
  return isSeen(screen.project({ features }), index, clear);
}

export function pointersOf(
  hazards: Hazard[],
  seen: Set<Hazard>,
  found: Survey,
  window: Window,
  keepOut: Rect[],
): Pointer[] {
  const { screen, scale } = window;
  const { center } = screen.projection.view;
  const fromTheMiddle = (point: LonLat): string => {
    const { miles, bearing } = between(center, point);
    return `${PLAIN_ENGLISH.reach(miles, bearing)} of the map's middle`;
  };
  const targets = missedHazards(hazards, seen, window).map((hazard): Target => {
    const { features, index, nearby } = hazard;
    // A great fire's nearest edge may lie the other way from its crossing.
    const entries =
      nearby?.fromTrail?.stretches.flat().flatMap((mile) => (found.trail ? [found.trail.route.pointAt(mile)] : [])) ??
      [];
    const [entry] = entries.sort((a, b) => milesBetween(center, a) - milesBetween(center, b));
    const point = (!found.spot && entry) || new Outline(features, index, center[0]).nearestTo(center);
    return { kind: hazard.kind, name: hazard.name, note: whereIs(hazard, found) ?? fromTheMiddle(point), point };
  });
  const subject = hazards.length > 0 ? missedSubject(found, window) : undefined;
  if (subject) targets.push({ ...subject, note: fromTheMiddle(subject.point) });
  const taken = [...keepOut];
  return targets.map(({ point, ...target }) => {
    const placed = pointerTo(screen.pixelOf(point), taken, window);
    taken.push(rectAround(...placed.at, POINTER_PIXELS * scale, POINTER_PIXELS * scale));
    return { ...target, ...placed };
  });
}

/** What the text leads with, crossings just out of view and, with no active fire in view, the nearest one. */
function missedHazards(hazards: Hazard[], seen: Set<Hazard>, { screen }: Window): Hazard[] {
  const { projection } = screen;
  const view = projection.bounds();
  const gapTo = ({ features, index }: Hazard): number => gapMiles(view, features.box(index));
  const nearestFirst = (some: Hazard[]): Hazard[] =>
    some
      .map((hazard) => ({ hazard, gap: gapTo(hazard) }))
      .sort((a, b) => a.gap - b.gap)
      .map(({ hazard }) => hazard);
  const isActive = ({ kind, features, index }: Hazard): boolean => {
    const { category, containedPercent, stageOfControl } = features.properties[index] as Fire;
    return (
      kind === 'fire' && category !== 'prescribed' && containedPercent !== 100 && stageOfControl !== 'under-control'
    );
  };
  const fires = hazards.filter((each) => each.kind === 'fire' && !seen.has(each));
  const crossings = nearestFirst(fires.filter(crossesTrail));
  const width = projection.view.width * projection.milesPerPixel;
  // Of several fires on a trail, the first by its miles leads only by chance.
  const isTied = (hazard: Hazard): boolean =>
    crossesTrail(hazard) && hazard.nearby?.reach.miles === 0 && !hazard.nearby.inside;
  const hasFireInView = [...seen].some(({ kind }) => kind === 'fire');
  return [
    ...new Set([
      ...hazards.filter((each) => each.isLeading && !seen.has(each) && !isTied(each)),
      ...crossings.filter((each) => gapTo(each) <= width).slice(0, MOST_CROSSINGS),
      ...([...seen].some(crossesTrail) ? [] : crossings.slice(0, 1)),
      ...(hasFireInView ? [] : nearestFirst(fires).slice(0, 1)),
      ...([...seen].some(isActive)
        ? []
        : nearestFirst(fires.filter((each) => isActive(each) && each.nearby)).slice(0, 1)),
    ]),
  ];
}

/** Distances are from the hiker or the trail, so a map that shows neither says where that is. */
function missedSubject({ spot, trail }: Survey, window: Window): Target | undefined {
  const { screen, clear } = window;
  if (spot) {
    const [lon, lat] = spot.point;
    const point: LonLat = [lon + turnsToward(lon, screen.projection.view.center[0]), lat];
    return holds(clear, screen.pixelOf(point))
      ? undefined
      : { kind: 'subject', name: spot.isHiker ? 'You' : spot.name, point };
  }
  if (!trail || isInView({ features: trail.route.line, index: 0 }, window)) return undefined;
  return { kind: 'subject', name: trail.name, point: trail.route.locate(screen.projection.view.center).point };
}

/** Where the line from the middle to a point leaves the window, or a little short of that if something is there. */
function pointerTo([x, y]: Pixel, taken: Rect[], { clear, scale }: Window): { at: Pixel; rotation: number } {
  const room = grown(clear, -POINTER_PIXELS * scale * 0.7);
  const middle = middleOf(room);
  const [across, down] = [x - middle[0], y - middle[1]];
  const toEdge = Math.min((room.right - middle[0]) / Math.abs(across), (room.bottom - middle[1]) / Math.abs(down));
  const inwards = stepsAlong([middle[0] + across * toEdge, middle[1] + down * toEdge], middle, 8);
  const isFree = (at: Pixel): boolean => !taken.some((rect) => holds(grown(rect, (POINTER_PIXELS * scale) / 2), at));
  return { at: inwards.find(isFree) ?? middle, rotation: Math.atan2(across, -down) / RADIANS };
}
