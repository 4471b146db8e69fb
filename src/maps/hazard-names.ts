// Names on the fires and heat that are in view, and pointers to those that matter and are not.
import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { type LonLat, overlaps } from '../geo/box.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import { RADIANS } from '../geo/measure.ts';
import { Outline } from '../geo/proximity.ts';
import type { Pixel } from '../geo/view.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import type { Callout } from '../render/labels/callouts.ts';
import { grown, holds, middleOf, rectAround, stepsAlong } from '../render/labels/rects.ts';
import type { Rect } from '../render/scene.ts';
import { isSeen, type Screen } from '../render/screen.ts';
import { between, type Reach } from '../report/measure/reach.ts';
import type { Survey } from '../report/measure/survey.ts';
import { CALLOUTS } from '../store/layer.ts';
import { type Drawable, label, marker } from './annotations.ts';
import { crossesTrail, edgeOf, type Hazard, whereIs } from './hazards.ts';

/** The part of the image that a map's own words leave clear. */
export interface Window {
  screen: Screen;
  clear: Rect;
  scale: number;
}

const MOST_NAMED = { nearest: 8, crossing: 16 };
const RADIUS = { outline: 7, symbol: 16, ring: 24 };
const POINTER_PIXELS = 46;
const FIRE_INK = '#8c1010';
const HEAT_INK = '#7a3a00';
const INK: ExpressionSpecification = ['match', ['get', 'kind'], 'heat', HEAT_INK, FIRE_INK];

export function isInView({ features, index }: Hazard, { screen, clear }: Window): boolean {
  return isSeen(screen.project({ features }), index, clear);
}

/** Those out of view that the text leads with. With no fire in view, also the one nearest the map. */
export function pointedAt(hazards: Hazard[], seen: Set<Hazard>, { screen }: Window): Hazard[] {
  // Of several fires on a trail, the first leads only by chance.
  const isMatched = ({ kind, nearby }: Hazard): boolean =>
    !nearby?.reach.miles &&
    [...seen].some((other) => other.kind === kind && other.nearby?.reach.miles === 0 && !nearby?.inside);
  const leading = hazards.filter((each) => each.isLeading && !seen.has(each) && !isMatched(each));
  const fires = hazards.filter(({ kind }) => kind === 'fire');
  if (fires.length === 0 || fires.some((fire) => seen.has(fire))) return leading;
  const { center } = screen.projection.view;
  const [nearest] = fires
    .map((fire) => ({ fire, miles: fromTheMiddle(fire, center).miles }))
    .sort((a, b) => a.miles - b.miles);
  return [...new Set([...leading, nearest.fire])];
}

function fromTheMiddle({ features, index }: Hazard, center: LonLat): Reach {
  return between(center, new Outline(features, index, center[0]).nearestTo(center));
}

export function hazardNames(
  seen: Set<Hazard>,
  pointed: Hazard[],
  found: Survey,
  window: Window & { keepOut: Rect[] },
): Drawable[] {
  const { screen, scale, keepOut } = window;
  const { projection } = screen;
  const [names, pointers] = [new FeaturesBuilder(), new FeaturesBuilder()];
  const taken = [...keepOut];
  for (const hazard of pointed) {
    const { kind, name } = hazard;
    const where = whereIs(hazard, found);
    const reach = where ? undefined : fromTheMiddle(hazard, projection.view.center);
    const { at, rotation } = pointerTo(screen.pixelOf(reach?.to ?? edgeOf(hazard)), taken, window);
    taken.push(rectAround(...at, POINTER_PIXELS * scale, POINTER_PIXELS * scale));
    const note = reach ? `${PLAIN_ENGLISH.reach(reach.miles, reach.bearing)} of the map's middle` : where;
    pointers.addPoint(projection.unproject(at), { kind, rotation });
    names.addPoint(projection.unproject(at), { kind, name, note: `off the map\n${note}`, radius: RADIUS.ring * scale });
  }

  const near = [...seen].filter(({ nearby }) => nearby);
  const crossing = near.filter(crossesTrail).slice(0, MOST_NAMED.crossing);
  const told = new Set([...near.filter(({ kind, isLeading }) => isLeading || kind === 'heat'), ...crossing]);
  const named = new Set([...told, ...[...near, ...seen].slice(0, MOST_NAMED.nearest)]);
  const nearestSeen = near.find(({ kind }) => kind === 'fire');
  for (const hazard of new Set([...named, ...seen])) {
    const { kind, name, features, index } = hazard;
    const isMinor = !named.has(hazard);
    const where = told.has(hazard) || hazard === nearestSeen ? whereIs(hazard, found) : undefined;
    const radius = kind === 'heat' ? RADIUS.ring : features.shape(index) === 'Point' ? RADIUS.symbol : RADIUS.outline;
    // A feed can hold two outlines of one fire.
    const isRepeat =
      !isMinor && [...named].slice(0, [...named].indexOf(hazard)).some((other) => isSameFire(other, hazard));
    const callout: Callout = { name, note: where, isMinor: isMinor || isRepeat, radius: radius * Math.max(1, scale) };
    names.copy(screen.project({ features }).features, index, { ...callout, kind });
  }

  const [layout, paint] = marker('arrow', 1.6, INK, '#ffffff', 3);
  return [
    {
      features: pointers.build(),
      style: [
        label('pointers', 0, INK, { ...layout, 'icon-rotate': ['get', 'rotation'], 'icon-allow-overlap': true }, paint),
      ],
      legend: [],
      isOnScreen: true,
    },
    {
      features: names.build(),
      style: [{ ...label('hazard-names', crossing.length > MOST_NAMED.nearest ? 24 : 29, INK), metadata: CALLOUTS }],
      legend: [],
      isOnScreen: true,
    },
  ];
}

function isSameFire(one: Hazard, other: Hazard): boolean {
  return one.name === other.name && overlaps(one.features.box(one.index), other.features.box(other.index));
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

/** Whatever its age, which would leave it the palest mark on the map. */
export function ringedHeat(hazards: Hazard[]): Drawable {
  const builder = new FeaturesBuilder();
  for (const { kind, features, index } of hazards) if (kind === 'heat') builder.copy(features, index, {});
  const rings = [
    ['#ffffff', 15, 9],
    ['#d9480f', 17, 5],
  ] as const;
  return {
    features: builder.build(),
    style: rings.map(([color, radius, width], at) => ({
      id: `told-heat-${at}`,
      type: 'circle',
      paint: {
        'circle-opacity': 0,
        'circle-radius': radius,
        'circle-stroke-color': color,
        'circle-stroke-width': width,
      },
    })),
    legend: [],
  };
}
