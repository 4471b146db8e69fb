import { drawIcon } from '../icons.ts';
import type { Context } from '../native.ts';
import type { Label } from './layout.ts';

/** Noto Sans looks centred when its baseline is this far below the middle. */
const BASELINE_DROP = 0.35;

export function drawLabels(context: Context, labels: Label[]): void {
  for (const { icon, text } of labels) {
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
