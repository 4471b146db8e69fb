import { distinct, type Warning } from '../base/errors.ts';
import { stopIfInterrupted } from '../base/interruption.ts';
import type { Status } from '../base/status.ts';
import type { Box, LonLat } from '../geo/box.ts';
import { coverOf } from '../geo/camera.ts';
import type { Margins, Size, View } from '../geo/view.ts';
import type { Captions } from '../render/furniture/furniture.ts';
import type { Canvas, Context } from '../render/native.ts';
import { inkScaleOf, resized, symbolScaleOf } from '../render/scale.ts';
import type { Renderer, Scene } from '../render/scene.ts';
import { isImagery, loadBase, logoSizeFor } from './base/base.ts';
import type { BaseSettings } from './base/ground.ts';
import type { Cartographer, Frame } from './cartographer.ts';
import { type Contents, faultsOf, statusOfContents } from './contents.ts';
import { chooseView, DEFAULT_SIZE, turned } from './frame.ts';

export interface MapOptions {
  size?: Size;
  center?: LonLat;
  zoom?: number;
  bbox?: Box;
  base: string;
  title?: string;
  subtitle?: string;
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

/** A map that is ready to be painted, in pixels or in vectors. */
export interface ComposedMap {
  scene: Scene;
  /** Adds the title, legend and credits to the painted scene. */
  paintOver(context: Context): Promise<void>;
  /** Unset for a bare map. */
  captions?: Captions;
  view: View;
  legendHeight?: number;
  title: string;
  status: Status;
  /** What the map was asked to show and does not. These are repeated in `warnings`. */
  faults: Warning[];
  warnings: Warning[];
}

/** A map warns if its header and footer leave less than this share of the image's height. */
const LEAST_MAP_SHARE = 0.4;
const TOO_SMALL = {
  code: 'image-small',
  message: 'The title and legend hide most of this map. Use a larger --size, or --bare.',
};

export type Drawing = ComposedMap & { canvas: Canvas };

/** Layers in, pixels out. */
export async function drawMap(contents: Contents, options: MapOptions, tools: DrawingTools): Promise<Drawing> {
  await stopIfInterrupted(options.signal);
  const map = await composeMap(contents, options, tools);
  await stopIfInterrupted(options.signal);
  const canvas = await tools.renderer.render(map.scene, options.signal);
  await stopIfInterrupted(options.signal);
  await map.paintOver(canvas.getContext('2d'));
  return { ...map, canvas };
}

/** Frames the layers, fetches the base, and lays out what explains them. */
export async function composeMap(
  contents: Contents,
  options: MapOptions,
  { settings, renderer, cartographer }: DrawingTools,
): Promise<ComposedMap> {
  const plan = cartographer.plan(contents, settings.now());
  const { layers, imageryNotice } = plan;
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
    : new (await import('./sheet.ts')).MapSheet({ ...contents, layers }, await plan.marks(), options);
  const usual = { notice: isImagery(options.base) ? imageryNotice : undefined, logo: logoSizeFor(options.base) };
  let fitted = plainView;
  // Zooming out to clear the legend can bring more into view, and so add a row to the legend.
  for (let trial = 0; sheet && trial < 2; trial++) {
    const next = viewWithin(sheet.marginsFor(fitted, await plan.shownIn(fitted), usual));
    if (trial === 0 || next.zoom < fitted.zoom) fitted = next;
    if (next.zoom === plainView.zoom) break;
  }
  const view = turned(fitted, options);
  const shown = await plan.shownIn(view);
  // A renderer with no 3D shows `--terrain` as shaded relief in the base.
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
    backdrop: {
      ...base,
      color: (options.base === 'none' && contents.background) || base.color,
      layers: [...grid, ...base.layers].map((each) => resized(each, factors)),
    },
    layers: drawables.map((each) => (each.hasOwnStyle && !each.growsWithImage ? each : resized(each, factors))),
    keepOut: furniture?.keepOut,
    labelScale: furniture?.scale ?? 0,
  };
  return {
    scene,
    async paintOver(context) {
      furniture?.paint(context);
      if (base.logo && (furniture || view.pitch || view.bearing))
        await (await import('../render/furniture/logo.ts')).paintLogo(context, base.logo, view.height);
    },
    captions: furniture?.captions,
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
