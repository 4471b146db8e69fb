// The strips across the top and bottom of a map. Sizes are for a 1080 px image, and are scaled as a whole.
import type { Size } from '../../geo/view.ts';
import type { Context } from '../native.ts';
import { type LegendItem, SWATCH } from './legend.ts';
import { PAPER, type TextStyle, textWidth, wrapToWidth, write } from './type.ts';

export const GUTTER = 24;

export interface Band {
  height: number;
  color: string;
  /** Paints its contents, with the origin at its top left. */
  paint(context: Context): void;
}

export function textBand(
  context: Context,
  text: string,
  width: number,
  look: TextStyle & { background?: string; mostLines: number; padding: [top: number, bottom: number] },
): Band {
  const lines = wrapToWidth(context, text, look, width - GUTTER * 2, look.mostLines);
  const lineHeight = Math.round(look.size * 1.25);
  const [top, bottom] = look.padding;
  return {
    height: lines.length > 0 ? top + lines.length * lineHeight + bottom : 0,
    color: look.background ?? PAPER,
    paint(target) {
      for (const [row, line] of lines.entries()) write(target, line, GUTTER, top + (row + 0.5) * lineHeight, look);
    },
  };
}

/** Leaves `space` free at the left of a band, and makes the band at least as tall as that space. */
export function beside(space: Size, band: Band): Band {
  const height = Math.max(band.height, space.height);
  return {
    ...band,
    height,
    paint(target) {
      target.translate(space.width, (height - band.height) / 2);
      band.paint(target);
    },
  };
}

const LEGEND_TEXT: TextStyle = { size: 22 };
const ROW_HEIGHT = 34;
/** Enough for every symbol of our own at once. Only a heap of users' files, each with classes, has more. */
const MOST_ROWS = 8;

/** Items flow left to right, and wrap. */
export function legendBand(context: Context, items: LegendItem[], width: number, leastHeight = 0): Band {
  let [x, row] = [GUTTER, 0];
  const laidOut = items.map((item) => {
    const [label = ''] = wrapToWidth(
      context,
      item.label,
      LEGEND_TEXT,
      Math.min(460, width - GUTTER * 2 - SWATCH.width),
      1,
    );
    const length = SWATCH.width + 8 + textWidth(context, label, LEGEND_TEXT);
    if (x > GUTTER && x + length > width - GUTTER) [x, row] = [GUTTER, row + 1];
    const placed = { ...item, label, x, row };
    x += length + 18;
    return placed;
  });
  const shown = laidOut.filter((item) => item.row < MOST_ROWS);
  return {
    height: Math.max(leastHeight, shown.length > 0 ? 10 + Math.min(MOST_ROWS, row + 1) * ROW_HEIGHT : 0),
    color: PAPER,
    paint(target) {
      for (const item of shown) {
        const middle = 10 + (item.row + 0.5) * ROW_HEIGHT;
        target.save();
        target.translate(item.x, middle - SWATCH.height / 2);
        item.paintSwatch(target);
        target.restore();
        write(target, item.label, item.x + SWATCH.width + 8, middle, LEGEND_TEXT);
      }
    },
  };
}
