// Names on the fires and heat that are in view, and on the pointers to what is not.
import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { overlaps } from '../geo/box.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import type { Callout } from '../render/labels/callouts.ts';
import { symbolScaleOf } from '../render/scale.ts';
import type { Survey } from '../report/measure/survey.ts';
import { CALLOUTS } from '../store/layer.ts';
import { type Drawable, label, marker } from './annotations.ts';
import { crossesTrail, type Hazard, whereIs } from './hazards.ts';
import type { Pointer, Window } from './pointers.ts';

const MOST_NAMED = { nearest: 8, crossing: 16 };
const RADIUS = { outline: 7, symbol: 16, ring: 24 };
const FIRE_INK = '#8c1010';
const HEAT_INK = '#7a3a00';
const INK: ExpressionSpecification = ['match', ['get', 'kind'], 'heat', HEAT_INK, 'subject', '#3b1479', FIRE_INK];

export function hazardNames(
  seen: Set<Hazard>,
  pointers: Pointer[],
  found: Survey,
  { screen, scale }: Window,
): Drawable[] {
  const [names, arrows] = [new FeaturesBuilder(), new FeaturesBuilder()];
  for (const { kind, name, note, at, rotation } of pointers) {
    const point = screen.projection.unproject(at);
    arrows.addPoint(point, { kind, rotation });
    names.addPoint(point, { kind, name, note: `off the map\n${note ?? ''}`, radius: RADIUS.ring * scale });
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
    const callout: Callout = {
      name,
      note: where,
      isMinor: isMinor || isRepeat,
      radius: radius * symbolScaleOf(screen.projection.view),
    };
    names.copy(screen.project({ features }).features, index, { ...callout, kind });
  }

  const [layout, paint] = marker('arrow', 1.6, INK, '#ffffff', 3);
  return [
    {
      features: arrows.build(),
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
