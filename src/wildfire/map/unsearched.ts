import { hasAnswered } from '../../base/status.ts';
import type { Layer, StyleLayer } from '../../engine/store/layer.ts';
import { type Box, centerOf, intersection } from '../../geo/box.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import { Projection, type View } from '../../geo/view.ts';
import type { Drawable } from '../../maps/cartographer.ts';
import type { Contents } from '../../maps/contents.ts';
import { landCheckedIn } from '../hazards/fire/coverage.ts';
import { showsFire } from '../layer-notes.ts';

const HATCH_PIXELS = 22;
const CELL_PIXELS = 1.5;
const STYLE: StyleLayer[] = [
  { id: 'unsearched', type: 'fill', paint: { 'fill-color': '#4a4a52', 'fill-opacity': 0.24 } },
  {
    id: 'unsearched-hatch',
    type: 'line',
    filter: ['==', ['geometry-type'], 'LineString'],
    paint: { 'line-color': '#4a4a52', 'line-opacity': 0.3, 'line-width': 1 },
  },
];

/** Shades the land that no fire search covered, which would otherwise look free of fire. */
export function unsearchedLand(
  { layers, gaps }: Contents,
  view: View,
  clear = { top: 0, bottom: Infinity },
): Drawable[] {
  const searches = layers.filter((layer) => layer.radiusMiles !== undefined && showsFire(layer));
  const fireSearches = searches.filter(({ type }) => type === 'wildfires');
  const hasFailedSearch = gaps.some(({ type }) => type === 'wildfires');
  if (searches.length === 0 && !hasFailedSearch) return [];

  const projection = new Projection(view);
  const searched = (fireSearches.length > 0 || hasFailedSearch ? fireSearches : searches).flatMap((layer) =>
    layer.searched && layer.sources.some(hasAnswered) ? [layer.searched] : [],
  );
  const left = searched.reduce((boxes, box) => boxes.flatMap((each) => without(each, box)), [projection.bounds()]);
  const abroad = fireSearches.map((layer) => uncoveredLand(layer, projection));
  const shaded = [...left, ...abroad.flat()];
  // A sliver under the title or the legend is not worth a row in the legend.
  if (!shaded.some((box) => projection.y(box[3]) < clear.bottom && projection.y(box[1]) > clear.top)) return [];
  const builder = new FeaturesBuilder();
  for (const box of left) builder.add('Polygon', [ringOf(box)]);
  // As one shape, so that no seam shows between the cells.
  for (const cells of abroad) if (cells.length > 0) builder.add('Polygon', cells.map(ringOf));
  for (const line of shaded.flatMap((box) => hatch(box, projection))) builder.add('LineString', [line]);
  return [{ features: builder.build(), style: STYLE, legend: [{ label: 'Not searched', styleIds: ['unsearched'] }] }];
}

/** Each long edge has a midpoint, so that none is taken the short way round the world. */
function ringOf([west, south, east, north]: Box): number[] {
  const middle = (west + east) / 2;
  return [west, south, middle, south, east, south, east, north, middle, north, west, north];
}

/** The land within a search that is in a country no source answered for, as cells that shrink towards the border. */
function uncoveredLand({ searched, sources, meetsBorder }: Layer, projection: Projection): Box[] {
  const inView = searched && intersection(projection.bounds(), searched);
  if (!inView || !meetsBorder || !sources.some(hasAnswered)) return [];
  function cellsIn(box: Box): Box[] {
    const { hasChecked, hasUnchecked } = landCheckedIn(box, sources);
    if (!hasUnchecked) return [];
    const [west, south, east, north] = box;
    const [[left, top], [right, bottom]] = [projection.project([west, north]), projection.project([east, south])];
    if (!hasChecked || Math.max(right - left, bottom - top) <= CELL_PIXELS) return [box];
    const [lon, lat] = centerOf(box);
    return right - left > bottom - top
      ? [...cellsIn([west, south, lon, north]), ...cellsIn([lon, south, east, north])]
      : [...cellsIn([west, south, east, lat]), ...cellsIn([west, lat, east, north])];
  }
  return cellsIn(inView);
}

/** What is left of a box once `cut` is taken out, as up to four boxes. */
function without(box: Box, cut: Box): Box[] {
  const shared = intersection(box, cut);
  if (!shared) return [box];
  const [west, south, east, north] = box;
  const pieces: Box[] = [
    [west, south, east, shared[1]],
    [west, shared[3], east, north],
    [west, shared[1], shared[0], shared[3]],
    [shared[2], shared[1], east, shared[3]],
  ];
  return pieces.filter((piece) => piece[2] - piece[0] > 1e-9 && piece[3] - piece[1] > 1e-9);
}

/** Diagonals on one grid for the whole image, so that they run on from box to box. */
function hatch([west, south, east, north]: Box, projection: Projection): number[][] {
  const [[left, top], [right, bottom]] = [projection.project([west, north]), projection.project([east, south])];
  const lines: number[][] = [];
  for (let sum = Math.ceil((left + top) / HATCH_PIXELS) * HATCH_PIXELS; sum < right + bottom; sum += HATCH_PIXELS) {
    const [from, to] = [Math.max(left, sum - bottom), Math.min(right, sum - top)];
    lines.push([from, (from + to) / 2, to].flatMap((x) => projection.unproject([x, sum - x])));
  }
  return lines;
}
