import type { LegendEntry } from '../../engine/store/layer.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import type { Shape } from '../../geo/features.ts';
import { Projection } from '../../geo/view.ts';
import { rampOf } from '../canvas/heatmap.ts';
import { Projected } from '../canvas/projected.ts';
import { paint } from '../canvas/render.ts';
import { isPrimitive } from '../canvas/subset.ts';
import { Styled } from '../evaluate.ts';
import { drawIcon } from '../icons.ts';
import { iconsOf } from '../labels/symbols.ts';
import type { Context } from '../native.ts';
import type { Rect, SceneLayer } from '../scene.ts';
import { isSeen, type Screen } from '../screen.ts';
import type { StyleClass } from './classes.ts';
import { classesOf, compareValues } from './classes.ts';

export const SWATCH = { width: 40, height: 24 };
const OVERHANG = 5;

export interface LegendItem {
  label: string;
  /** Paints into a box of SWATCH's size at the origin. */
  paintSwatch(context: Context): void;
}

/** The rows whose symbol can be seen. A swatch is painted by the layer's own style, so the two cannot disagree. */
export function legendItems(
  layers: (SceneLayer & { legend: LegendEntry[] })[],
  screen: Screen,
  within: Rect,
): LegendItem[] {
  const items = layers.flatMap((layer) => {
    const rows = layer.legend.flatMap((entry) => rowsOf(entry, layer, screen, within));
    const classed = rows.filter(({ of }) => of).sort((a, b) => compareValues(a.of?.value, b.of?.value));
    // When every feature is a polygon coloured by class, their outlines get no row of their own.
    const areAllAreas = classed.length > 0 && layer.features.indices('Polygon').length === layer.features.count;
    return distinctBy([...classed, ...(areAllAreas ? [] : rows.filter(({ of }) => !of))], ({ label }) => label);
  });
  return distinctBy(items, ({ label, of }) => `${label} ${of?.color}`);
}

type LegendRow = LegendItem & { of?: StyleClass };

function rowsOf(
  { label, styleIds, mayHaveClasses }: LegendEntry,
  { features, style }: SceneLayer,
  screen: Screen,
  within: Rect,
): LegendRow[] {
  const styles = style
    .filter(({ id }) => styleIds.includes(id))
    .map((layer) => new Styled(layer, features, screen.projection.view.zoom));
  const deciding = styles.find(({ layer }) => layer.id === styleIds[0]);
  if (!deciding?.isVisible) return [];
  const [passes, projected] = [deciding.filter(), screen.project({ features })];
  const isDrawn = (index: number): boolean => canDraw(deciding.layer.type, features.shape(index)) && passes(index);
  const isShown = (index: number): boolean => isDrawn(index) && isSeen(projected, index, within);
  const example = projected.visible.find(isShown);
  if (example === undefined) return [];
  const classes = mayHaveClasses && classesOf(deciding, features.indices().filter(isDrawn));
  if (!classes) return [{ label, paintSwatch: (context) => paintSwatch(context, styles, example) }];
  const visible = new Set(projected.visible);
  return classes
    .filter(({ indices }) => indices.some((index) => visible.has(index) && isShown(index)))
    .map((of) => ({ label: of.label, of, paintSwatch: (context) => paintSwatch(context, styles, of.indices[0]) }));
}

/** One row for each key: the last such row, at the position of the first. */
function distinctBy(rows: LegendRow[], keyOf: (row: LegendRow) => string): LegendRow[] {
  return [...new Map(rows.map((row) => [keyOf(row), row])).values()];
}

function canDraw(primitive: string | undefined, shape: Shape): boolean {
  return primitive === 'fill' ? shape === 'Polygon' : primitive !== 'line' || shape !== 'Point';
}

function paintSwatch(context: Context, styles: Styled[], example: number): void {
  const { width, height } = SWATCH;
  const { features, zoom } = styles[0];
  const projection = new Projection({ ...SWATCH, center: [0, 0], zoom });
  const isArea = styles.some(({ layer }) => layer.type === 'fill');
  const shape = isArea ? 'Polygon' : styles[0].layer.type === 'line' ? 'LineString' : 'Point';
  const corners = {
    Polygon: [
      [2, 2],
      [width - 2, 2],
      [width - 2, height - 2],
      [2, height - 2],
    ],
    LineString: [
      [4, height / 2],
      [width - 4, height / 2],
    ],
    Point: [[width / 2, height / 2]],
  };
  const outline = corners[shape].flatMap(([x, y]) => projection.unproject([x, y]));
  const sample = new FeaturesBuilder().add(shape, [outline], features.properties[example]).build();

  // A user's line or circle can be wide enough to cover the next row.
  context.save();
  context.beginPath();
  context.rect(-OVERHANG, -OVERHANG, width + 2 * OVERHANG, height + 2 * OVERHANG);
  context.clip();
  for (const { layer } of styles) {
    const style = new Styled(layer, sample, zoom);
    if (layer.type === 'line' && styles.length > 1 && !style.filter()(0)) continue;
    const icon = layer.type === 'symbol' ? iconsOf(style)(0) : undefined;
    if (icon)
      drawIcon(
        context,
        { ...icon, width: Math.min(icon.width, height), height: Math.min(icon.height, height) },
        width / 2,
        height / 2,
      );
    else if (layer.type === 'heatmap') paintRamp(context, rampOf(style));
    else if (isPrimitive(layer.type))
      paint({ context, style, projected: new Projected(sample, projection), indices: [0] });
  }
  context.restore();
}

function paintRamp(context: Context, ramp: Uint8ClampedArray): void {
  const gradient = context.createLinearGradient(0, 0, SWATCH.width, 0);
  for (let step = 15; step < 256; step += 30) {
    const [red, green, blue, alpha] = ramp.subarray(step * 4);
    gradient.addColorStop(step / 255, `rgba(${red},${green},${blue},${alpha / 255})`);
  }
  context.fillStyle = gradient;
  context.fillRect(0, 2, SWATCH.width, SWATCH.height - 4);
}
