// The miles of a trail that are closed, or under an evacuation order.
import type { Stretch } from '../geo/alongside.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import { Projection, type View } from '../geo/view.ts';
import { CLOSURE_INK, EVACUATION_INK } from '../hazards/evacuation/look.ts';
import { symbolScaleOf } from '../render/scale.ts';
import { mileRanges } from '../report/facts/ranges.ts';
import { inTrailMiles, joinCovers, measureClosures, measureZones, type Placed } from '../report/measure/orders.ts';
import type { Survey } from '../report/measure/survey.ts';
import type { Trail } from '../trails/trail.ts';
import { type Drawable, label } from './annotations.ts';

type Covered = { trail: Trail; stretch: Stretch }[];

const PIXELS_BETWEEN_CROSSES = 30;
const MOST_CROSSES = 2000;

/** `marks` go on the trail, and `names` among the labels. */
export function orderedMiles(found: Survey, view: View): { marks: Drawable[]; names: Drawable[] } {
  const evacuated = coveredBy(measureZones(found).filter(({ level }) => level === 'order'));
  const closed = coveredBy(measureClosures(found));
  const spacing = PIXELS_BETWEEN_CROSSES * new Projection(view).milesPerPixel * symbolScaleOf(view);
  return {
    marks: [
      ...(evacuated.length > 0 ? [band(evacuated)] : []),
      ...(closed.length > 0 ? [crosses(closed, spacing)] : []),
    ],
    names: [...names(closed, 'Closed', CLOSURE_INK), ...names(evacuated, 'Evacuation order', EVACUATION_INK)],
  };
}

function coveredBy(orders: Placed[]): Covered {
  return joinCovers(orders.flatMap(({ covers }) => covers)).flatMap(({ trail, stretches }) =>
    stretches.map((stretch) => ({ trail, stretch })),
  );
}

/** A double line, where the trail is a single one. */
function band(covered: Covered): Drawable {
  const parts = covered.flatMap(({ trail, stretch }) => trail.route.between(...stretch));
  const lines = [
    ['#ffffff', 17],
    [EVACUATION_INK, 13],
    ['#ffffff', 4],
  ] as const;
  const style = lines.map(([color, width], at) => ({
    id: `evacuated-${at}`,
    type: 'line' as const,
    layout: { 'line-join': 'round' as const },
    paint: { 'line-color': color, 'line-width': width },
  }));
  return {
    features: new FeaturesBuilder().add('LineString', parts).build(),
    style,
    legend: [{ label: 'Trail under an order', styleIds: style.map(({ id }) => id) }],
  };
}

function crosses(covered: Covered, spacing: number): Drawable {
  const builder = new FeaturesBuilder();
  for (const { trail, stretch } of covered) {
    const [from, to] = stretch;
    const steps = Math.min(MOST_CROSSES, Math.max(1, Math.round((to - from) / spacing)));
    for (let step = 0; step <= steps; step++)
      builder.addPoint(trail.route.pointAt(from + ((to - from) * step) / steps));
  }
  return {
    features: builder.build(),
    style: [
      {
        id: 'closed-miles',
        type: 'symbol',
        layout: { 'icon-image': 'cross', 'icon-size': 0.75, 'icon-allow-overlap': true },
        paint: { 'icon-color': CLOSURE_INK, 'icon-halo-color': '#ffffff', 'icon-halo-width': 2 },
      },
    ],
    legend: [{ label: 'Trail closed', styleIds: ['closed-miles'] }],
  };
}

function names(covered: Covered, what: string, color: string): Drawable[] {
  if (covered.length === 0) return [];
  const builder = new FeaturesBuilder();
  for (const { trail, stretch } of covered) {
    const [miles] = mileRanges(inTrailMiles(trail, [stretch]));
    builder.add('LineString', trail.route.between(...stretch), { name: `${what} mi ${miles}` });
  }
  return [
    { features: builder.build(), style: [label(`${what}-miles`, 25, color, { 'text-radial-offset': 1 })], legend: [] },
  ];
}
