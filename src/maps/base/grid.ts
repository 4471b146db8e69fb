// Lines of latitude and longitude, for a base that shows too little else. They can be matched to a GPS.

import { round } from '../../base/text.ts';
import type { StyleLayer } from '../../engine/store/layer.ts';
import { wrapLongitude } from '../../geo/box.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import { coverOf } from '../../geo/camera.ts';
import { Projection, type View } from '../../geo/view.ts';
import { scaleOf } from '../../render/scale.ts';
import type { Rect, SceneLayer } from '../../render/scene.ts';

const LEAST_PIXELS_APART = 190;
const STEPS = [0.0001, 0.001, 0.01, 0.1, 1].flatMap((decade) => [decade, 2 * decade, 5 * decade]);

const STYLE: StyleLayer[] = [
  { id: 'grid', type: 'line', paint: { 'line-color': '#c5c9bd', 'line-width': 1 } },
  {
    id: 'grid-degrees',
    type: 'symbol',
    filter: ['==', ['geometry-type'], 'Point'],
    layout: { 'text-field': ['get', 'name'], 'text-size': 18 },
    paint: { 'text-color': '#6a706a', 'text-halo-color': '#f1f2e8', 'text-halo-width': 3 },
  },
];

/** Labelled along the top and left of `clear` or, on a turned map, through the middle. */
export function coordinateGrid(view: View, clear?: Rect): SceneLayer {
  const scale = scaleOf(view);
  const projection = new Projection(view);
  const [west, south, east, north] = new Projection(coverOf(view)).bounds();
  const [labelLon, labelLat] =
    view.pitch || view.bearing ? view.center : projection.unproject([56 * scale, (clear?.top ?? 0) + 20 * scale]);
  const apart = LEAST_PIXELS_APART * scale;
  const [nextLon, nextLat] = projection.unproject([view.width / 2 + apart, view.height / 2 - apart]);
  const builder = new FeaturesBuilder();
  for (const lon of roundValues(west, east, nextLon - view.center[0])) {
    builder.add('LineString', [[lon, south, lon, north]]);
    builder.addPoint([lon, labelLat], { name: inDegrees(wrapLongitude(lon), 'EW') });
  }
  for (const lat of roundValues(south, north, nextLat - view.center[1])) {
    builder.add('LineString', [[west, lat, east, lat]]);
    builder.addPoint([labelLon, lat], { name: inDegrees(lat, 'NS') });
  }
  return { features: builder.build(), style: STYLE };
}

function roundValues(from: number, to: number, leastStep: number): number[] {
  const step = STEPS.find((each) => each >= leastStep) ?? 10;
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, at) => (first + at) * step);
}

function inDegrees(degrees: number, [positive, negative]: string): string {
  return `${round(Math.abs(degrees), 4)}°${degrees < 0 ? negative : positive}`;
}
