// What a map adds to a trail's line: the miles that each hazard covers, and where the trail continues past a section.

import type { Layer } from '../../engine/store/layer.ts';
import { KEEP_CLEAR } from '../../engine/store/layer.ts';
import { joinStretches, type Stretch } from '../../geo/alongside.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import type { Route } from '../../geo/route.ts';
import type { View } from '../../geo/view.ts';
import { Projection } from '../../geo/view.ts';
import type { Drawable } from '../../maps/cartographer.ts';
import { inkScaleOf, symbolScaleOf } from '../../render/scale.ts';
import type { Assessment, TrailMark } from '../assess/hazard.ts';
import type { Placement } from '../assess/placement.ts';
import { inTrailMiles } from '../assess/placement.ts';
import { trailsOf } from '../assess/subject.ts';
import { mileRanges } from '../assess/wording.ts';
import { label, marker } from './annotations.ts';

/** A stretch shorter than this is too small to see as a line, so it gets a sign instead. */
const SHORTEST_PIXELS = 26;
/** Covered stretches closer together than this are drawn and labelled as one. */
const ADJOINING_MILES = 0.3;
const MOST_POINTS = 2000;

export interface CoveredMiles {
  /** Drawn over the trail's line. */
  lines: Drawable[];
  /** Placed with the labels, so that no mile marker lands on a sign. */
  signs: Drawable[];
  names: Drawable[];
}

/** Marks the trail miles that each hazard covers. The first hazard's marks are on top. */
export function coveredMiles({ checks, findings, subject }: Assessment, view: View): CoveredMiles {
  const marks: CoveredMiles = { lines: [], signs: [], names: [] };
  for (const { hazard } of checks.toReversed()) {
    const { onTrail } = hazard;
    const own = findings.filter((finding) => finding.hazard === hazard && (onTrail?.isFor?.(finding) ?? true));
    if (!onTrail || own.length === 0) continue;
    const covered = trailsOf(subject).map((trail) => ({
      trail,
      stretches: own.flatMap(({ at }) => at.covers.flatMap((each) => (each.trail === trail ? each.stretches : []))),
    }));
    const onSide = own.flatMap(({ shapes }) => shapes.flatMap(({ fromSide }) => fromSide?.stretches ?? []));
    // The side route holds the other trails too, but not the miles that a closed line runs along them.
    const byRoute = [
      ...covered
        .slice(0, onSide.length > 0 ? 1 : undefined)
        .map(({ trail, stretches }) => ({ route: trail.route, stretches })),
      ...(subject.sideRoute ? [{ route: subject.sideRoute, stretches: onSide }] : []),
    ];
    const { line, signs } = stretchMarks(onTrail, byRoute, view);
    marks.lines.push(line);
    if (signs) marks.signs.push(signs);
    if (onTrail.label) marks.names.push(stretchLabels(onTrail.label, covered));
  }
  return marks;
}

function stretchMarks(
  { style, legend, everyPixels, sign }: TrailMark<unknown>,
  covered: { route: Route; stretches: Stretch[] }[],
  view: View,
): { line: Drawable; signs?: Drawable } {
  const { milesPerPixel } = new Projection(view);
  const [line, signs] = [new FeaturesBuilder(), new FeaturesBuilder()];
  const shortest = SHORTEST_PIXELS * milesPerPixel * inkScaleOf(view);
  for (const { route, stretches } of covered) {
    // A trail that weaves in and out of an edge makes many short stretches, which are joined at this scale.
    for (const [from, to] of joinStretches(stretches, sign ? shortest : ADJOINING_MILES)) {
      if (everyPixels) {
        const spacing = everyPixels * milesPerPixel * symbolScaleOf(view);
        const steps = Math.min(MOST_POINTS, Math.max(1, Math.round((to - from) / spacing)));
        for (let step = 0; step <= steps; step++) line.addPoint(route.pointAt(from + ((to - from) * step) / steps));
      } else if (sign && to - from < shortest) signs.addPoint(route.pointAt((from + to) / 2));
      else {
        const within = sign ? stretches.filter(([start]) => start >= from && start <= to) : [[from, to]];
        const parts = within.flatMap(([start, end]) => route.between(start, end));
        if (parts.length > 0) line.add('LineString', parts);
      }
    }
  }
  return {
    line: { features: line.build(), style, legend: [{ label: legend, styleIds: style.map(({ id }) => id) }] },
    signs: sign && signsOf(signs.build(), sign),
  };
}

function signsOf(features: Features, { image, color, legend }: NonNullable<TrailMark<unknown>['sign']>): Drawable {
  const [layout, paint] = marker(image, 0.8, color, '#111111', 3);
  const style = label(`${image}-sign`, 0, color, { ...layout, 'icon-allow-overlap': true }, paint);
  return { features, style: [style], legend: [{ label: legend, styleIds: [style.id] }] };
}

function stretchLabels(
  { words, ink }: NonNullable<TrailMark<unknown>['label']>,
  covered: Placement['covers'],
): Drawable {
  const builder = new FeaturesBuilder();
  for (const { trail, stretches } of covered)
    for (const stretch of joinStretches(stretches, ADJOINING_MILES))
      builder.add('LineString', trail.route.between(...stretch), {
        name: `${words} mi ${mileRanges(inTrailMiles(trail, [stretch]))}`,
      });
  return {
    features: builder.build(),
    style: [label(`${words}-miles`, 25, ink, { 'text-radial-offset': 1 })],
    legend: [],
  };
}

/** The dashed trail beyond a section's ends. Without it, a trail that runs into a fire would seem to stop short. */
export function trailContinuation(layers: Layer[]): Drawable {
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
