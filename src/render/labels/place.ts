import { isTagged } from '../../engine/store/layer.ts';
import type { PaintJob } from '../canvas/painter.ts';
import { labelRoomOf } from '../scale.ts';
import type { Scene } from '../scene.ts';
import { placeCallouts } from './callouts.ts';
import { type Label, placeLayer } from './layout.ts';
import { Placer } from './placer.ts';
import { isMarkLayer } from './symbols.ts';

const INK_TOLERANCE_PIXELS = 4;

/**
 * Upper layers choose first, so the data's labels beat the backdrop's. Only the data's may cover features tagged
 * keep-clear ("ink"), and only as a last resort.
 */
export function placeLabels(
  { view, keepOut = [], labelScale: scale = 1 }: Scene,
  jobs: { backdrop: PaintJob[]; data: PaintJob[] },
): Label[] {
  const needPlacing = (all: PaintJob[]): PaintJob[] =>
    all
      .filter(({ style }) => style.layer.type === 'symbol' && !isMarkLayer(style))
      .filter(({ style }) => labelRoomOf(view) > 1 || !isTagged(style.layer, 'ridgetext:when-roomy'))
      .reverse();
  const [data, backdrop] = [needPlacing(jobs.data), scale > 0 ? needPlacing(jobs.backdrop) : []];
  if (data.length + backdrop.length === 0) return [];
  const placer = new Placer(view, keepOut);
  if (scale > 0)
    for (const job of jobs.data.filter(({ style }) => isTagged(style.layer, 'ridgetext:keep-clear')))
      markInk(job, placer);
  return [
    ...data.flatMap((job) =>
      isTagged(job.style.layer, 'ridgetext:callouts')
        ? placeCallouts(job, placer, scale, keepOut)
        : placeLayer(job, placer, { scale, mayHideInk: !isTagged(job.style.layer, 'ridgetext:minor-labels') }),
    ),
    ...backdrop.flatMap((job) => placeLayer(job, placer, { scale, mayHideInk: false })),
  ].reverse();
}

function markInk({ projected, indices }: PaintJob, placer: Placer): void {
  let [lastX, lastY] = [0, 0];
  const moveTo = (x: number, y: number): void => {
    placer.inkPoint(x, y);
    lastX = x;
    lastY = y;
  };
  const lineTo = (x: number, y: number): void => {
    placer.inkLine(lastX, lastY, x, y);
    moveTo(x, y);
  };
  for (const index of indices) {
    if (projected.features.shape(index) === 'Point') projected.eachVertex(index, moveTo);
    else projected.trace(index, { moveTo, lineTo }, INK_TOLERANCE_PIXELS);
  }
}
