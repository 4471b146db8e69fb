// A map as a MapLibre style, with its data inline. It names no URL, and so holds no key, no base and no sprite.

import type { StyleSpecification } from '@maplibre/maplibre-gl-style-spec';
import { escapeUTF8 } from 'entities';
import type { Origin } from '../../base/status.ts';
import { simplify } from '../../base/text.ts';
import type { LegendEntry, StyleLayer } from '../../engine/store/layer.ts';
import { isTagged } from '../../engine/store/layer.ts';
import { centerOf } from '../../geo/box.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import { toGeoJson } from '../../geo/geojson.ts';
import type { Size } from '../../geo/view.ts';
import { fillOnlyPolygons } from '../../render/evaluate.ts';
import { ICON_PIXELS } from '../../render/icons.ts';
import type { Callout } from '../../render/labels/callouts.ts';
import { tintOf } from '../../render/patterns.ts';
import { multiplyStyleValue } from '../../render/scale.ts';
import { captionsOf, creditsOf } from '../captions.ts';
import type { Drawable } from '../cartographer.ts';
import type { Contents } from '../contents.ts';
import type { ComposedMap } from '../draw.ts';

export const METADATA = 'ridgetext:map';

/** What the style specification has no field for. With it, the document is redrawn with its captions and legend. */
export interface MapMetadata {
  size: Size;
  subtitle: string;
  origin?: Origin;
  alerts: string[];
  credits: string[];
  /** Legend rows, by source id. */
  legends: Record<string, LegendEntry[]>;
}

type Values = Record<string, unknown>;

export function writeStyleDocument({ scene, captions, title, view }: ComposedMap, contents: Contents): Buffer {
  const { center, zoom, pitch, bearing, width, height } = view;
  const drawn = (scene.layers as Drawable[]).flatMap(onTheGround).filter(({ features }) => features.count > 0);
  // A bare map has no captions, but the document still needs them: other programs show only its attribution.
  const { stamp, alerts, credits } = captions ?? captionsOf(contents, 'data');
  const attribution = escapeUTF8([stamp, ...alerts, credits].filter(Boolean).join(' | '));
  const ids = drawn.map(({ title: name = 'marks' }, at) => `${simplify(name).replaceAll(' ', '-') || 'layer'}-${at}`);
  const metadata: MapMetadata = {
    size: { width, height },
    subtitle: [captions?.ownSubtitle, captions?.subtitle].filter(Boolean).join(' '),
    origin: contents.layers.find(({ origin }) => origin)?.origin,
    alerts,
    credits: creditsOf(contents),
    legends: Object.fromEntries(
      drawn.map(({ legend }, at) => [
        ids[at],
        legend.map((row) => ({ ...row, styleIds: row.styleIds.map((id) => `${ids[at]}/${id}`) })),
      ]),
    ),
  };
  const layers = drawn.flatMap(({ style }, at) =>
    style.flatMap(portable).map((layer) => ({ ...layer, id: `${ids[at]}/${layer.id}`, source: ids[at] })),
  );
  const document = {
    version: 8,
    name: title,
    center,
    zoom,
    pitch,
    bearing,
    metadata: { [METADATA]: metadata },
    sources: Object.fromEntries(
      drawn.map(({ features }, at) => [
        ids[at],
        { type: 'geojson', attribution, data: toGeoJson(features, { wrap: false }) },
      ]),
    ),
    layers: [
      { id: 'background', type: 'background', paint: { 'background-color': scene.backdrop.color } },
      ...layers.filter(({ type }) => type !== 'symbol'),
      ...layers.filter(({ type }) => type === 'symbol'),
    ],
  };
  return Buffer.from(`${JSON.stringify(document as StyleSpecification)}\n`);
}

/** Drops marks fixed to the image's edge, which would be wrong in any other view, and turns callouts into points. */
function onTheGround(drawn: Drawable): Drawable[] {
  if (!drawn.isOnScreen) return [drawn];
  if (!drawn.style.some((layer) => isTagged(layer, 'ridgetext:callouts'))) return [];
  const { features } = drawn;
  const points = new FeaturesBuilder();
  for (const [index, { isPointer, ...rest }] of (features.properties as Callout[]).entries())
    if (!isPointer) points.addPoint(centerOf(features.box(index)), { ...rest, rank: index });
  const style = drawn.style.map((layer) => ({
    ...layer,
    metadata: undefined,
    layout: { ...layer.layout, 'symbol-sort-key': ['get', 'rank'] },
  }));
  return [{ ...drawn, title: 'names', features: points.build(), style: style as StyleLayer[] }];
}

/** Our icons and patterns exist only in our renderers, so circles and tints stand in for them. */
function portable(layer: StyleLayer): StyleLayer[] {
  const {
    layout = {},
    paint = {},
    ...rest
  } = fillOnlyPolygons(layer) as StyleLayer & { layout?: Values; paint?: Values };
  if (typeof paint['fill-pattern'] === 'string') {
    const { 'fill-pattern': pattern, ...plain } = paint;
    return [{ ...rest, layout, paint: { ...plain, 'fill-color': tintOf(pattern) } } as StyleLayer];
  }
  if (layer.type !== 'symbol') return [{ ...rest, layout, paint } as StyleLayer];
  const ofText = (values: Values): Values =>
    Object.fromEntries(Object.entries(values).filter(([name]) => !name.startsWith('icon-')));
  const isPlate = 'icon-text-fit' in layout;
  const circle = {
    'circle-color': paint['icon-color'],
    'circle-opacity': paint['icon-opacity'],
    'circle-radius': multiplyStyleValue(layout['icon-size'] ?? 1, ICON_PIXELS * 0.4),
    'circle-stroke-color': paint['icon-halo-color'],
    'circle-stroke-width': paint['icon-halo-width'],
  };
  const plate = isPlate && { 'text-halo-color': paint['icon-color'], 'text-halo-width': 4 };
  const hasIcon = 'icon-image' in layout && !isPlate;
  return [
    ...(hasIcon ? [{ ...rest, type: 'circle', paint: circle }] : []),
    ...('text-field' in layout
      ? [
          {
            ...rest,
            id: hasIcon ? `${layer.id}-text` : layer.id,
            layout: { 'text-font': ['Noto Sans Regular'], ...ofText(layout) },
            paint: { ...ofText(paint), ...plate },
          },
        ]
      : []),
  ] as StyleLayer[];
}
