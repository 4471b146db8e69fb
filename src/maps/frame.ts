// Which land a map shows.
import type { Layer } from '../engine/store/layer.ts';
import type { Box } from '../geo/box.ts';
import { boxAt, centerOf, expand, overlaps, unionOf } from '../geo/box.ts';
import { withRoomToTurn } from '../geo/camera.ts';
import { milesBetween } from '../geo/measure.ts';
import type { Margins, Size, View } from '../geo/view.ts';
import { fitView, Projection, roundZoom } from '../geo/view.ts';
import type { Frame } from './cartographer.ts';
import type { MapOptions } from './draw.ts';

export const DEFAULT_SIZE: Size = { width: 1080, height: 1080 };
/** A fitted view zooms no closer than this, as no base map has more to show. */
const CLOSEST_FIT = 15;
export const MILES_AROUND_A_POINT = 2;
const WORLD: Box = [-180, -60, 180, 75];

export function frameOf(layers: Layer[]): Frame {
  return around(boundsOf(layers) ?? WORLD);
}

export function boundsOf(layers: Layer[]): Box | undefined {
  return unionOf(layers.map(({ features }) => features.bounds()).filter((box) => box !== undefined));
}

export function around(box: Box): Frame {
  return { box: spanMiles(box) === 0 ? expand(box, MILES_AROUND_A_POINT) : box, focus: centerOf(box) };
}

export function spanMiles([west, south, east, north]: Box): number {
  const middle = (south + north) / 2;
  return Math.max(
    milesBetween([west, middle], [Math.min(east, west + 180), middle]),
    milesBetween([west, south], [west, north]),
  );
}

export function chooseView(
  { size = DEFAULT_SIZE, bbox, center, zoom, bare }: MapOptions,
  margins: Margins,
  framed: () => Frame,
): View {
  if (center && zoom !== undefined) return { ...size, center, zoom: roundZoom(zoom) };
  const { box, focus, edge }: Partial<Frame> & { box: Box } = bbox ? { box: bbox } : framed();
  // A box that was asked for stays in the middle, and clear of the title and legend.
  const band = bare ? 0 : Math.max(margins.top, margins.bottom);
  const fitted = fitView(
    box,
    size,
    bbox ? { top: band, right: 0, bottom: band, left: 0 } : margins,
    bbox ? 22 : CLOSEST_FIT,
  );
  if (zoom !== undefined) {
    if (zoom <= fitted.zoom || !focus) return { ...fitted, zoom: roundZoom(zoom) };
    const between = { ...fitted, center: focus, zoom: roundZoom(zoom) };
    // The focus may lie on empty land between two things, and a view of only that would look as if nothing were there.
    // Testing half a zoom closer allows for the title and legend.
    const isEdgeInView = !edge || overlaps(new Projection({ ...between, zoom: zoom + 0.5 }).bounds(), boxAt(edge));
    return isEdgeInView ? between : { ...between, center: edge };
  }
  if (!center) return fitted;
  // Mirroring the box about the given centre keeps all of it in view.
  const [across, down] = [0, 1].map((axis) =>
    Math.max(Math.abs(box[axis] - center[axis]), Math.abs(box[axis + 2] - center[axis])),
  );
  const mirrored: Box = [
    center[0] - across,
    Math.max(-85, center[1] - down),
    center[0] + across,
    Math.min(85, center[1] + down),
  ];
  return { ...fitView(mirrored, size, margins, CLOSEST_FIT), center };
}

export function turned(view: View, { pitch, bearing, zoom }: MapOptions): View {
  if (!pitch && !bearing) return view;
  return { ...(zoom === undefined ? withRoomToTurn(view, { pitch, bearing }) : view), pitch, bearing };
}
