// The part of the Mapbox style specification that canvas draws. The rest is refused by name, never ignored.
import { UserError } from '../../base/errors.ts';
import { oneLine, truncate } from '../../base/text.ts';
import type { StyleLayer } from '../../engine/store/layer.ts';
import { ICON_NAMES } from '../icons.ts';
import { PATTERN_NAMES } from '../patterns.ts';

const prefixed = (prefix: string, names: string): string[] => names.split(' ').map((name) => `${prefix}-${name}`);

const SUBSET = {
  fill: prefixed('fill', 'color opacity layer-opacity outline-color pattern'),
  line: prefixed('line', 'color opacity width dasharray cap join'),
  circle: prefixed('circle', 'radius color opacity stroke-width stroke-color stroke-opacity'),
  heatmap: prefixed('heatmap', 'radius weight intensity color opacity'),
  symbol: [
    'symbol-sort-key',
    ...prefixed('icon', 'image size rotate color opacity halo-color halo-width allow-overlap text-fit'),
    ...prefixed('text', 'field font size color opacity halo-color halo-width transform letter-spacing'),
    ...prefixed('text', 'anchor variable-anchor offset radial-offset padding optional'),
  ],
};

export type Primitive = keyof typeof SUBSET;

/** Canvas reads these once for a layer, so they cannot vary from feature to feature. */
const PER_LAYER = ['heatmap-radius', 'line-dasharray', 'line-cap', 'line-join'];

export function isPrimitive(type: string): type is Primitive {
  return Object.hasOwn(SUBSET, type);
}

export function canCanvasDraw(layer: StyleLayer): boolean {
  return unsupportedIn(layer).length === 0;
}

export function checkCanvasCanDraw(style: StyleLayer[]): void {
  for (const layer of style) {
    const unsupported = unsupportedIn(layer);
    if (unsupported.length === 0) continue;
    throw new UserError(
      'unsupported-style',
      `The canvas renderer cannot draw ${unsupported.join(', ')} (in style layer "${truncate(oneLine(layer.id), 40)}").`,
      {
        hint: 'Remove it, or use --renderer gl. docs/reference/maps.md lists what canvas draws.',
      },
    );
  }
}

/** Strips what canvas cannot draw from a layer, and lists it. An unsupported type or filter leaves no layer. */
export function withinSubset(layer: StyleLayer): { layer?: StyleLayer; unsupported: string[] } {
  const unsupported = unsupportedIn(layer);
  if (!canCanvasDraw({ ...layer, layout: {}, paint: {} } as StyleLayer)) return { unsupported };
  const kept = (values: object = {}): object =>
    Object.fromEntries(
      Object.entries(values).filter(([name, value]) =>
        canCanvasDraw({ id: '', type: layer.type, paint: { [name]: value } } as StyleLayer),
      ),
    );
  return { layer: { ...layer, layout: kept(layer.layout), paint: kept(layer.paint) } as StyleLayer, unsupported };
}

function unsupportedIn(layer: StyleLayer): string[] {
  if (!isPrimitive(layer.type)) return [`${layer.type} layers`];
  const known = [...SUBSET[layer.type], 'visibility'];
  const properties = Object.entries({ ...layer.layout, ...layer.paint });
  const asksGeometry = /"(within|distance)",\s*\{/.exec(JSON.stringify(layer))?.[1];
  return [
    ...properties.flatMap(([name, value]) => {
      if (!known.includes(name)) return name;
      if (PER_LAYER.includes(name) && /"(get|has|property)"/.test(JSON.stringify(value)))
        return `a ${name} that varies by feature`;
      if (name === 'fill-pattern' && !PATTERN_NAMES.includes(value as string))
        return `a fill-pattern other than ${PATTERN_NAMES.join(', ')}`;
      const isUnknownIcon = name === 'icon-image' && typeof value === 'string' && !ICON_NAMES.includes(value);
      return isUnknownIcon ? `an icon-image other than ${ICON_NAMES.join(', ')}` : [];
    }),
    ...(asksGeometry ? [`the "${asksGeometry}" expression`] : []),
  ];
}
