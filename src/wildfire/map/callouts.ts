// Names on the fires and heat that are in view, and on the pointers to what is not.

import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { CALLOUTS } from '../../engine/store/layer.ts';
import { overlaps } from '../../geo/box.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import type { ClearArea, Drawable } from '../../maps/cartographer.ts';
import type { Callout } from '../../render/labels/callouts.ts';
import { labelRoomOf, symbolScaleOf } from '../../render/scale.ts';
import { boxOfShape } from '../assess/measure.ts';
import { label, marker } from './annotations.ts';
import type { Mark } from './marks.ts';
import { crossesTrail, isOfFire, mustBeShown } from './marks.ts';
import type { Pointer } from './pointers.ts';

const MOST_NAMED = { nearest: 8, crossing: 16 };
const RADIUS = { outline: 7, symbol: 16, ring: 24 };
const INK: ExpressionSpecification = ['get', 'ink'];

export function calloutsOf(seen: Set<Mark>, pointers: Pointer[], { screen, scale }: ClearArea): Drawable[] {
  const [names, arrows] = [new FeaturesBuilder(), new FeaturesBuilder()];
  for (const { ink, name, note, at, rotation } of pointers) {
    const point = screen.projection.unproject(at);
    arrows.addPoint(point, { ink, rotation });
    names.addPoint(point, {
      ink,
      name,
      isPointer: true,
      note: `off the map\n${note ?? ''}`,
      radius: RADIUS.ring * scale,
    });
  }

  const near = [...seen].filter(({ finding }) => finding);
  const room = labelRoomOf(screen.projection.view);
  const crossing = near.filter(crossesTrail).slice(0, MOST_NAMED.crossing * room);
  const essential = new Set([...near.filter(mustBeShown), ...crossing]);
  const named = new Set([...essential, ...[...near, ...seen].slice(0, MOST_NAMED.nearest * room)]);
  const gravestFire = near.find(isOfFire);
  for (const mark of new Set([...named, ...seen])) {
    const { hazard, name, note, features, index } = mark;
    const isMinor = !named.has(mark);
    const radius = isRinged(mark) ? RADIUS.ring : features.shape(index) === 'Point' ? RADIUS.symbol : RADIUS.outline;
    // A feed can hold two outlines of one fire.
    const isRepeat =
      !isMinor && [...named].slice(0, [...named].indexOf(mark)).some((other) => isSameThing(other, mark));
    const callout: Callout = {
      name,
      note: essential.has(mark) || mark === gravestFire ? note : undefined,
      isMinor: isMinor || isRepeat,
      radius: radius * symbolScaleOf(screen.projection.view),
    };
    const projected = screen.project({ features });
    const properties = { ...callout, ink: hazard.callouts?.ink };
    // A shape smaller than its symbol is reduced to its box's diagonal, for speed: a season has a thousand of them.
    const isHidden = isMinor && features.shape(index) === 'Polygon' && projected.sizeOf(index) < callout.radius * 2;
    if (isHidden) names.add('LineString', [projected.features.box(index)], properties);
    else names.copy(projected.features, index, properties);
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

function isSameThing(one: Mark, other: Mark): boolean {
  return one.name === other.name && overlaps(boxOfShape(one), boxOfShape(other));
}

function isRinged({ hazard }: Mark): boolean {
  return !!hazard.callouts?.isRinged;
}

/** Rings around heat detections. Old ones are the palest thing on a map, and must still be easy to find. */
export function ringsAround(marks: Mark[]): Drawable {
  const builder = new FeaturesBuilder();
  for (const { features, index } of marks.filter(isRinged)) builder.copy(features, index, {});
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
