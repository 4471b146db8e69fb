// What a map adds to a trail's line: the miles inside a fire, and the way on from a section's ends.
import { joinStretches } from '../geo/alongside.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import { reachFromOther } from '../report/measure/other-trails.ts';
import type { Survey } from '../report/measure/survey.ts';
import { KEEP_CLEAR, type Layer, type StyleLayer } from '../store/layer.ts';
import { type Drawable, label, marker } from './annotations.ts';

/** A crossing shorter than this is a speck, so a sign stands on it. */
const SHORTEST_PIXELS = 26;
const YELLOW = '#ffe14d';

/** Marked by pattern as well as colour, so that it survives greyscale. */
const INSIDE: StyleLayer[] = [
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
    paint: { 'line-color': YELLOW, 'line-width': 6, 'line-dasharray': [1.4, 1.1] },
  },
];

const [SIGN_LAYOUT, SIGN_PAINT] = marker('triangle', 0.8, YELLOW, '#111111', 3);
const SIGN = label('inside-sign', 0, YELLOW, { ...SIGN_LAYOUT, 'icon-allow-overlap': true }, SIGN_PAINT);

/** The signs go among the labels, so that no mile marker lands on one. */
export function milesInside(found: Survey, milesPerPixel: number): { lines: Drawable; signs: Drawable } {
  const [lines, signs] = [new FeaturesBuilder(), new FeaturesBuilder()];
  const shortest = SHORTEST_PIXELS * milesPerPixel;
  // The side route holds the other trails too.
  for (const route of [found.trail?.route, found.sideRoute].filter((each) => each !== undefined)) {
    for (const fire of found.fires) {
      const reach =
        route === found.trail?.route ? fire.fromTrail : fire.crossesSideTrack && reachFromOther({ route }, fire, 0);
      const stretches = reach ? reach.stretches : [];
      // In and out along an edge is one crossing, at this scale.
      for (const [from, to] of joinStretches(stretches, shortest)) {
        const within = stretches.filter(([start]) => start >= from && start <= to);
        if (to - from < shortest) signs.addPoint(route.pointAt((from + to) / 2));
        else
          lines.add(
            'LineString',
            within.flatMap((stretch) => route.between(...stretch)),
          );
      }
    }
  }
  return {
    lines: {
      features: lines.build(),
      style: INSIDE,
      legend: [{ label: 'Trail inside a fire', styleIds: ['inside-casing', 'inside-dashes'] }],
    },
    signs: { features: signs.build(), style: [SIGN], legend: [{ label: 'Fire crosses trail', styleIds: [SIGN.id] }] },
  };
}

/** Without it, a section seems to end short of a fire that the trail walks into. */
export function wayOn(layers: Layer[]): Drawable {
  const builder = new FeaturesBuilder();
  for (const part of layers.flatMap(({ onward = [] }) => onward)) builder.add('LineString', [part]);
  const layout = { 'line-join': 'round' } as const;
  return {
    features: builder.build(),
    style: [
      { id: 'onward-casing', type: 'line', layout, paint: { 'line-color': '#ffffff', 'line-width': 7 } },
      {
        id: 'onward',
        type: 'line',
        metadata: KEEP_CLEAR,
        layout,
        paint: { 'line-color': '#4b1d8f', 'line-width': 3.5, 'line-dasharray': [2.2, 1.4] },
      },
    ],
    legend: [{ label: 'Trail continues', styleIds: ['onward'] }],
  };
}
