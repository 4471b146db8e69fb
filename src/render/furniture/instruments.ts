// The scale bar and the north arrow.
import { groupDigits } from '../../base/text.ts';
import type { Context } from '../native.ts';
import type { Rect } from '../scene.ts';
import { INK, PAPER, textWidth, write } from './type.ts';

export interface Instrument {
  rect: Rect;
  paint(context: Context): void;
}

const LONGEST_BAR = 220;
const FEET_PER_MILE = 5280;

/** The longest round distance that fits the bar. */
export function roundDistance(milesPerPixel: number): { label: string; pixels: number } {
  const isShort = milesPerPixel * LONGEST_BAR < 0.5;
  const unitsPerPixel = milesPerPixel * (isShort ? FEET_PER_MILE : 1);
  const most = unitsPerPixel * LONGEST_BAR;
  const decade = 10 ** Math.floor(Math.log10(most));
  const units = decade * ([5, 2].find((step) => decade * step <= most) ?? 1);
  return {
    label: `${units < 1 ? units.toPrecision(1) : groupDigits(units)} ${isShort ? 'ft' : 'mi'}`,
    pixels: units / unitsPerPixel,
  };
}

export function scaleBar(context: Context, milesPerPixel: number, left: number, bottom: number): Instrument {
  const { label, pixels } = roundDistance(milesPerPixel);
  const type = { size: 24, face: 'bold' } as const;
  const rect = { left, top: bottom - 40, right: left + pixels + textWidth(context, label, type) + 36, bottom };
  return {
    rect,
    paint(target) {
      plate(target, rect);
      const [x, y] = [left + 12, bottom - 25];
      Object.assign(target, { fillStyle: INK, strokeStyle: INK, lineWidth: 2 });
      target.fillRect(x, y, pixels / 2, 10);
      target.strokeRect(x, y, pixels, 10);
      write(target, label, x + pixels + 12, y + 5, type);
    },
  };
}

/** `bearing` is the compass direction at the top of the image. */
export function northArrow(right: number, bottom: number, bearing: number): Instrument {
  const radius = 34;
  const rect = { left: right - radius * 2, top: bottom - radius * 2, right, bottom };
  return {
    rect,
    paint(target) {
      plate(target, rect, radius);
      target.translate(right - radius, bottom - radius);
      target.rotate((-bearing * Math.PI) / 180);
      target.fillStyle = INK;
      target.beginPath();
      for (const [x, y] of [
        [0, -29],
        [11, -1],
        [0, -7],
        [-11, -1],
      ])
        target.lineTo(x, y);
      target.fill();
      const type = { size: 24, face: 'bold' } as const;
      write(target, 'N', -textWidth(target, 'N', type) / 2, 14, type);
    },
  };
}

function plate(context: Context, { left, top, right, bottom }: Rect, radius = 8): void {
  context.fillStyle = PAPER;
  context.beginPath();
  context.roundRect(left, top, right - left, bottom - top, radius);
  context.fill();
}
