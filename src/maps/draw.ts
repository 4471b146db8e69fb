import { distinct, type Warning } from '../base/errors.ts';
import type { Status } from '../base/status.ts';
import { type Box, boxAt, type LonLat, overlaps } from '../geo/box.ts';
import { coverOf, withRoomToTurn } from '../geo/camera.ts';
import { fitView, type Margins, Projection, roundZoom, type Size, type View } from '../geo/view.ts';
import type { Canvas } from '../render/native.ts';
import { inkScaleOf, resized, symbolScaleOf } from '../render/scale.ts';
import type { Renderer } from '../render/scene.ts';
import { isImagery, loadBase, usualLogo } from './base/base.ts';
import type { BaseSettings } from './base/ground.ts';
import type { Cartographer, Frame } from './cartographer.ts';
import { type Contents, faultsOf, statusOfContents } from './contents.ts';

export interface MapOptions {
  size?: Size;
  center?: LonLat;
  zoom?: number;
  bbox?: Box;
  base: string;
  title?: string;
  /** Leaves out the title, legend and all other text. */
  bare?: boolean;
  pitch?: number;
  bearing?: number;
  /** Terrarium tiles, by URL or folder. */
  terrain?: string;
  leastLegendHeight?: number;
  signal?: AbortSignal;
}

/** What a map is drawn with. */
export interface DrawingTools {
  settings: BaseSettings;
  renderer: Renderer;
  cartographer: Cartographer;
}

export interface Drawing {
  canvas: Canvas;
  view: View;
  legendHeight?: number;
  title: string;
  status: Status;
  /** What it was asked to show and does not. They are among the warnings too. */
  faults: Warning[];
  warnings: Warning[];
}

const DEFAULT_SIZE: Size = { width: 1080, height: 1080 };
/** No base map has more to show past this. */
const CLOSEST_FIT = 15;
const LEAST_MAP_SHARE = 0.4;
const TOO_SMALL = {
  code: 'image-small',
  message: 'The title and legend hide most of this map. Use a larger --size, or --bare.',
};

/** Layers in, pixels out: frame, fetch the base, render, and add what explains it. */
export async function drawMap(
  contents: Contents,
  options: MapOptions,
  { settings, renderer, cartographer }: DrawingTools,
): Promise<Drawing> {
  const plan = cartographer.plan(contents, settings.now());
  const { layers } = plan;
  const { imageryNotice } = cartographer;
  let framed: Frame | undefined;
  const viewWithin = (margins: Margins): View =>
    chooseView(options, margins, () => {
      framed ??= plan.frame();
      return framed;
    });
  const side = Math.min(...Object.values(options.size ?? DEFAULT_SIZE)) / 16;
  const plainView = viewWithin({ top: side, right: side, bottom: side, left: side });

  const sheet = options.bare
    ? undefined
    : new (await import('./sheet.ts')).Sheet({ ...contents, layers }, await plan.marks(), options.title);
  const usual = { notice: isImagery(options.base) ? imageryNotice : undefined, logo: usualLogo(options.base) };
  let fitted = plainView;
  // Backing away from the legend can bring more into view, and so add a row to it.
  for (let trial = 0; sheet && trial < 2; trial++) {
    const next = viewWithin(sheet.marginsFor(fitted, await plan.shownIn(fitted), usual));
    if (trial === 0 || next.zoom < fitted.zoom) fitted = next;
    if (next.zoom === plainView.zoom) break;
  }
  const view = turned(fitted, options);
  const shown = await plan.shownIn(view);
  // A flat renderer can use heights only as a base.
  const isRelief = options.terrain !== undefined && renderer.isFlat && /^(auto|terrain)$/.test(options.base);
  const wanted = { ...settings, terrain: options.terrain, imageryNotice };
  const base = await loadBase(isRelief ? 'terrain' : options.base, coverOf(view), wanted, options.signal);
  const { terrain, warnings = [] } =
    options.terrain === undefined || isRelief
      ? {}
      : await (await import('./base/terrain.ts')).loadTerrain(options.terrain, view, settings, options.signal);
  const { furniture, drawables = shown.drawables } =
    sheet?.layOut(view, shown, { ...base, leastLegendHeight: options.leastLegendHeight }, terrain?.heightAt) ?? {};
  const grid = base.needsGrid ? [(await import('./base/grid.ts')).coordinateGrid(view, furniture?.clear)] : [];
  const factors = { ink: inkScaleOf(view), symbols: sheet ? symbolScaleOf(view) : inkScaleOf(view) };
  const scene = {
    view,
    terrain,
    backdrop: { ...base, layers: [...grid, ...base.layers].map((each) => resized(each, factors)) },
    layers: drawables.map((each) => (each.hasOwnStyle ? each : resized(each, factors))),
    keepOut: furniture?.keepOut,
    labelScale: furniture?.scale ?? 0,
  };
  const canvas = await renderer.render(scene, options.signal);
  furniture?.paint(canvas.getContext('2d'));
  if (base.logo && (furniture || view.pitch || view.bearing))
    await (await import('../render/furniture/logo.ts')).paintLogo(canvas.getContext('2d'), base.logo);
  return {
    canvas,
    view,
    legendHeight: furniture?.legendHeight,
    title: sheet?.title ?? options.title ?? layers.map(({ title }) => title).join(', '),
    status: statusOfContents(contents),
    faults: [...faultsOf({ ...contents, layers: layers.filter(({ isUnasked }) => !isUnasked) }), ...shown.faults],
    warnings: distinct([
      ...faultsOf(contents),
      ...shown.faults,
      ...shown.warnings,
      ...layers.flatMap((layer) => layer.warnings),
      ...(sheet?.lostNames() ?? []),
      ...base.warnings,
      ...warnings,
      ...(furniture && furniture.clear.bottom - furniture.clear.top < view.height * LEAST_MAP_SHARE ? [TOO_SMALL] : []),
    ]),
  };
}

function chooseView(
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
    // An empty view of the land between would look as if nothing were there. A little closer allows for the title and legend.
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

function turned(view: View, { pitch, bearing, zoom }: MapOptions): View {
  if (!pitch && !bearing) return view;
  return { ...(zoom === undefined ? withRoomToTurn(view, { pitch, bearing }) : view), pitch, bearing };
}
