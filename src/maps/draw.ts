import { type BaseSettings, loadBase } from '../basemap/base.ts';
import type { Warning } from '../errors.ts';
import type { Box, LonLat } from '../geo/box.ts';
import { fitView, roundZoom, type Size, type View } from '../geo/view.ts';
import { renderWithCanvas } from '../render/canvas/render.ts';
import { fontFor } from '../render/fonts.ts';
import type { Canvas } from '../render/native.ts';
import { describeOrigin, type Status } from '../status.ts';
import { type Contents, distinct, faultsOf, statusOfContents } from './contents.ts';
import { frame } from './frame.ts';

export interface MapOptions {
  size?: Size;
  center?: LonLat;
  zoom?: number;
  bbox?: Box;
  base: string;
  title?: string;
  bare?: boolean;
  signal?: AbortSignal;
}

export interface Drawing {
  canvas: Canvas;
  view: View;
  title: string;
  status: Status;
  warnings: Warning[];
}

const DEFAULT_SIZE: Size = { width: 1080, height: 1080 };

export async function drawMap(contents: Contents, options: MapOptions, settings: BaseSettings): Promise<Drawing> {
  const size = options.size ?? DEFAULT_SIZE;
  const margin = options.bbox ? 0 : Math.min(size.width, size.height) / 14;
  const fitted = fitView(
    options.bbox ?? frame(contents) ?? [-180, -70, 180, 70],
    size,
    { top: margin, right: margin, bottom: margin, left: margin },
    16,
  );
  const view = { ...fitted, center: options.center ?? fitted.center, zoom: roundZoom(options.zoom ?? fitted.zoom) };
  const base = await loadBase(options.base, view, settings, options.signal);
  const canvas = await renderWithCanvas({ view, backdrop: base, layers: contents.layers });
  const faults = faultsOf(contents);
  const origin = contents.layers.find((layer) => layer.origin)?.origin;
  const banners = options.bare
    ? []
    : [...(origin ? [describeOrigin(origin)] : []), ...faults.map(({ message }) => message)];
  const context = canvas.getContext('2d');
  for (const [row, text] of banners.entries()) {
    context.fillStyle = '#ffd23f';
    context.fillRect(0, row * 40, view.width, 40);
    Object.assign(context, { fillStyle: '#000', font: fontFor(text, 26, 'bold') });
    context.fillText(text, 16, row * 40 + 29, view.width - 32);
  }
  return {
    canvas,
    view,
    title: options.title ?? contents.layers.map(({ title }) => title).join(', '),
    status: statusOfContents(contents),
    warnings: distinct([...faults, ...contents.layers.flatMap((layer) => layer.warnings), ...base.warnings]),
  };
}
