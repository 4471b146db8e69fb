// Labels for a map's trails and its reader: mile numbers, trail ends, and where the hiker is.

import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { round } from '../../base/text.ts';
import type { StyleLayer } from '../../engine/store/layer.ts';
import { boxAt, overlaps } from '../../geo/box.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import { coverOf } from '../../geo/camera.ts';
import { milesBetween } from '../../geo/measure.ts';
import { Projection, type View } from '../../geo/view.ts';
import type { Drawable } from '../../maps/cartographer.ts';
import { LANDMARKS } from '../../places/trails/list.ts';
import type { Trail } from '../../places/trails/trail.ts';
import { inkScaleOf } from '../../render/scale.ts';
import type { Subject } from '../assess/subject.ts';
import { trailsOf } from '../assess/subject.ts';

type Color = string | ExpressionSpecification;

const PIXELS_BETWEEN_MILES = 105;
const AROUND = ['left', 'right', 'top', 'bottom', 'top-left', 'bottom-left', 'top-right', 'bottom-right'] as const;
export const TRAIL_INK = '#3b1479';

export function label(id: string, size: number, color: Color, layout: object = {}, paint: object = {}): StyleLayer {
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

export function marker(
  image: string,
  size: number,
  color: Color,
  haloColor: string,
  haloWidth: number,
): [layout: object, paint: object] {
  return [
    { 'icon-image': image, 'icon-size': size },
    { 'icon-color': color, 'icon-halo-color': haloColor, 'icon-halo-width': haloWidth },
  ];
}

const ALWAYS_SHOWN = { 'icon-allow-overlap': true, 'text-optional': true };

/** The labels, bottom layer first. The top layer has first choice of where its labels go. */
export function annotate(subject: Subject, view: View, names: Drawable[]): Drawable[] {
  const { spot } = subject;
  const projection = new Projection(coverOf(view));
  const milesPerPixel = new Projection(view).milesPerPixel * inkScaleOf(view);
  const trails = trailsOf(subject);
  return [
    ...trails.map((trail) => mileLabels(trail, projection, milesPerPixel)),
    ...trails.map((trail) => trailEnds(trail, spot?.name)),
    ...(trails.length > 1 ? trails.map(trailName) : []),
    ...names,
    ...(spot ? [spotMarker(spot)] : []),
  ];
}

/** Names a trail on a map of several, so that a reader can tell whose mile numbers are whose. */
function trailName({ route, name }: Trail): Drawable {
  return {
    features: route.line.withProperties(() => ({ name })),
    style: [label('trail-name', 25, TRAIL_INK)],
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

function spotMarker({ point, name, isHiker }: NonNullable<Subject['spot']>): Drawable {
  const [layout, paint] = marker('dot', isHiker ? 0.6 : 0.4, '#ffffff', '#111111', isHiker ? 8 : 5);
  return {
    features: new FeaturesBuilder().addPoint(point, { name: isHiker ? 'You' : name }).build(),
    style: [label('spot', isHiker ? 32 : 27, '#111111', { ...layout, ...ALWAYS_SHOWN }, paint)],
    legend: isHiker ? [{ label: `You (${name})`, styleIds: ['spot'] }] : [],
  };
}
