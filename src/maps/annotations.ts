// What a map says about its layers: names, trail miles, the miles inside a fire, and where the hiker is.

import { boxAt, overlaps } from '../geo/box.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import { coverOf } from '../geo/camera.ts';
import { milesBetween } from '../geo/measure.ts';
import { Projection, type View } from '../geo/view.ts';
import { reachFromOther } from '../report/measure/other-trails.ts';
import type { Survey } from '../report/measure/survey.ts';
import { type Fire, isNewFire } from '../sources/wildfires/fire.ts';
import type { Layer, StyleLayer } from '../store/layer.ts';
import { round } from '../text.ts';
import { LANDMARKS } from '../trails/list.ts';
import type { Trail } from '../trails/trail.ts';

export type Drawable = Pick<Layer, 'features' | 'style' | 'legend'>;

const FIRES_NAMED = 8;
const PIXELS_BETWEEN_MILES = 105;
const AROUND = ['left', 'right', 'top', 'bottom', 'top-left', 'bottom-left', 'top-right', 'bottom-right'] as const;
const TRAIL_INK = '#3b1479';

export function label(id: string, size: number, color: string, layout: object = {}, paint: object = {}): StyleLayer {
  return {
    id,
    type: 'symbol',
    layout: {
      'text-field': ['get', 'name'],
      'text-font': ['Noto Sans Bold'],
      'text-size': size,
      'text-variable-anchor': [...AROUND],
      'text-radial-offset': 0.6,
      'text-padding': 4,
      ...layout,
    },
    paint: { 'text-color': color, 'text-halo-color': '#ffffff', 'text-halo-width': 3, ...paint },
  };
}

function marker(
  image: string,
  size: number,
  color: string,
  haloColor: string,
  haloWidth: number,
): [layout: object, paint: object] {
  return [
    { 'icon-image': image, 'icon-size': size },
    { 'icon-color': color, 'icon-halo-color': haloColor, 'icon-halo-width': haloWidth },
  ];
}

const ALWAYS_SHOWN = { 'icon-allow-overlap': true, 'text-optional': true };

/** Bottom first: the last has first choice of where its labels go. */
export function annotate(found: Survey, view: View, now: number, orderNames: Drawable[]): Drawable[] {
  const { spot } = found;
  const projection = new Projection(coverOf(view));
  const notes = trailsOf(found).flatMap((trail) => [
    mileLabels(trail, projection, new Projection(view).milesPerPixel),
    trailEnds(trail, spot?.name),
  ]);
  return [...notes, ...orderNames, fireNames(found, projection, now), ...(spot ? [spotMarker(spot)] : [])];
}

function trailsOf({ trail, otherTrails = [] }: Survey): Trail[] {
  return trail ? [trail, ...otherTrails] : [];
}

/** Marked by pattern as well as colour, so that it survives greyscale. */
export function milesInside(found: Survey): Drawable[] {
  const parts = trailsOf(found).flatMap((trail) =>
    found.fires
      .map((fire) => (trail === found.trail ? fire.fromTrail : fire.crossesSideTrack && reachFromOther(trail, fire, 0)))
      .flatMap((reach) => (reach ? reach.stretches : []))
      .flatMap(([from, to]) => trail.route.between(from, to)),
  );
  if (parts.length === 0) return [];
  const style: StyleLayer[] = [
    {
      id: 'inside-casing',
      type: 'line',
      layout: { 'line-cap': 'round', 'line-join': 'round' },
      paint: { 'line-color': '#111111', 'line-width': 11 },
    },
    {
      id: 'inside-dashes',
      type: 'line',
      layout: { 'line-join': 'round' },
      paint: { 'line-color': '#ffe14d', 'line-width': 6, 'line-dasharray': [1.4, 1.1] },
    },
  ];
  return [
    {
      features: new FeaturesBuilder().add('LineString', parts).build(),
      style,
      legend: [{ label: 'Trail inside a fire', styleIds: ['inside-casing', 'inside-dashes'] }],
    },
  ];
}

function fireNames({ fires }: Survey, projection: Projection, now: number): Drawable {
  const bounds = projection.bounds();
  const acres = ({ features, index }: Survey['fires'][number]): number =>
    (features.properties[index] as Fire).acres ?? 0;
  const nearestFirst = fires
    .filter(({ features, index }) => overlaps(bounds, features.box(index)))
    .sort((a, b) => a.reach.miles - b.reach.miles || acres(b) - acres(a));
  const builder = new FeaturesBuilder();
  for (const { features, index } of nearestFirst.slice(0, FIRES_NAMED)) {
    const fire = features.properties[index] as Fire;
    builder.copy(features, index, { name: isNewFire(fire, now) ? `${fire.name} (new)` : fire.name });
  }
  return {
    features: builder.build(),
    style: [label('fire-names', 29, '#8c1010', { 'text-variable-anchor': ['center', ...AROUND] })],
    legend: [],
  };
}

function mileLabels(trail: Trail, projection: Projection, milesPerPixel: number): Drawable {
  const wanted = PIXELS_BETWEEN_MILES * milesPerPixel * 1.6;
  const step = [0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500].find((miles) => miles >= wanted) ?? 1000;
  const bounds = projection.bounds();
  const builder = new FeaturesBuilder();
  for (let mile = (Math.floor(trail.firstMile / step) + 1) * step; mile < trail.lastMile; mile += step) {
    const point = trail.route.pointAt(trail.toMeasured(mile));
    if (overlaps(bounds, boxAt(point))) builder.addPoint(point, { name: `${round(mile, 1)}` });
  }
  const style = [label('trail-miles', 23, TRAIL_INK, ...marker('dot', 0.42, '#ffffff', TRAIL_INK, 3))];
  return {
    features: builder.build(),
    style,
    legend: [{ label: trail.mileage === 'official' ? 'Official mile' : 'Measured mile', styleIds: ['trail-miles'] }],
  };
}

function trailEnds(trail: Trail, namedAlready?: string): Drawable {
  const { route } = trail;
  const ends = [0, route.miles].map((measured, at) => {
    const point = route.pointAt(measured);
    const landmark = LANDMARKS.find((each) => milesBetween(each.point, point) < 0.5);
    const name =
      landmark?.name ??
      (trail.mileage === 'official' ? `mi ${round(trail.toTrailMile(measured), 0)}` : ['Start', 'End'][at]);
    return { point, name };
  });
  const isLoop = route.miles > 0.5 && milesBetween(ends[0].point, ends[1].point) < 0.05;
  const builder = new FeaturesBuilder();
  for (const { point, name } of isLoop ? [{ ...ends[0], name: 'Start and end' }] : ends)
    builder.addPoint(point, name === namedAlready ? {} : { name });
  const [layout, paint] = marker('square', 0.7, TRAIL_INK, '#ffffff', 3);
  return {
    features: builder.build(),
    style: [label('trail-ends', 25, TRAIL_INK, { ...layout, ...ALWAYS_SHOWN }, paint)],
    legend: [],
  };
}

function spotMarker({ point, name, isHiker }: NonNullable<Survey['spot']>): Drawable {
  const [layout, paint] = marker('dot', isHiker ? 0.6 : 0.4, '#ffffff', '#111111', isHiker ? 8 : 5);
  return {
    features: new FeaturesBuilder().addPoint(point, { name: isHiker ? 'You' : name }).build(),
    style: [label('spot', isHiker ? 32 : 27, '#111111', { ...layout, ...ALWAYS_SHOWN }, paint)],
    legend: isHiker ? [{ label: `You (${name})`, styleIds: ['spot'] }] : [],
  };
}
