import type { Pixel } from '../../geo/view.ts';
import { drawIcon } from '../icons.ts';
import type { Context } from '../native.ts';
import type { Label } from './layout.ts';

/** Noto Sans looks centred when its baseline is this far below the middle. */
const BASELINE_DROP = 0.35;

export function drawLabels(context: Context, labels: Label[]): void {
  for (const { icon, text, callout } of labels) {
    if (text && callout?.leader) drawLeader(context, callout.leader, text.look.size);
    if (icon) drawIcon(context, icon.look, ...icon.at);
    if (!text) continue;
    const { words, font, size, letterSpacing, color, haloColor, haloWidth, opacity } = text.look;
    const [x, y] = [text.rect.left + haloWidth, (text.rect.top + text.rect.bottom) / 2 + size * BASELINE_DROP];
    context.save();
    Object.assign(context, { font, letterSpacing: `${letterSpacing}px`, fillStyle: color, globalAlpha: opacity });
    if (haloWidth > 0) {
      Object.assign(context, { strokeStyle: haloColor, lineWidth: haloWidth * 2, lineJoin: 'round' });
      context.strokeText(words, x, y);
    }
    context.fillText(words, x, y);
    context.restore();
  }
}

/** Thin and black, with a dot at its end, so that it is not taken for a trail or an edge. */
function drawLeader(context: Context, [from, to]: [Pixel, Pixel], em: number): void {
  context.save();
  for (const [color, width] of [
    ['#ffffff', em * 0.17],
    ['#1c1c1e', em * 0.075],
  ] as const) {
    Object.assign(context, { strokeStyle: color, fillStyle: color, lineWidth: width });
    context.beginPath();
    context.moveTo(...from);
    context.lineTo(...to);
    context.stroke();
    context.beginPath();
    context.arc(...to, em * 0.08 + width / 2, 0, 2 * Math.PI);
    context.fill();
  }
  context.restore();
}
