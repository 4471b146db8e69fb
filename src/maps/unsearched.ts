import { type Box, intersection } from '../geo/box.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import { Projection, type View } from '../geo/view.ts';
import { hasAnswered } from '../status.ts';
import type { StyleLayer } from '../store/layer.ts';
import type { Drawable } from './annotations.ts';
import type { Contents } from './contents.ts';

const HATCH_PIXELS = 22;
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
  clear: { top: number; bottom: number },
): Drawable[] {
  const searches = layers.filter(
    ({ radiusMiles, type }) => radiusMiles !== undefined && /^(wildfires|hotspots|heatmap)$/.test(type),
  );
  const fireSearches = searches.filter(({ type }) => type === 'wildfires');
  const hasFailedSearch = gaps.some(({ type }) => type === 'wildfires');
  if (searches.length === 0 && !hasFailedSearch) return [];

  const projection = new Projection(view);
  const searched = (fireSearches.length > 0 || hasFailedSearch ? fireSearches : searches).flatMap((layer) =>
    layer.searched && layer.sources.some(hasAnswered) ? [layer.searched] : [],
  );
  const left = searched.reduce((boxes, box) => boxes.flatMap((each) => without(each, box)), [projection.bounds()]);
  // A sliver under the title or the legend is not worth a row in the legend.
  if (!left.some((box) => projection.y(box[3]) < clear.bottom && projection.y(box[1]) > clear.top)) return [];
  // Each edge has a midpoint, so that none is long enough to be taken the short way round the world.
  const rings = left.map(([west, south, east, north]) => [
    west,
    south,
    (west + east) / 2,
    south,
    east,
    south,
    east,
    north,
    (west + east) / 2,
    north,
    west,
    north,
  ]);
  const builder = new FeaturesBuilder();
  for (const ring of rings) builder.add('Polygon', [ring]);
  for (const line of left.flatMap((box) => hatch(box, projection))) builder.add('LineString', [line]);
  return [{ features: builder.build(), style: STYLE, legend: [{ label: 'Not searched', styleIds: ['unsearched'] }] }];
}

/** What is left of a box, as up to four. */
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
