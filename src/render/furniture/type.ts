// Measuring, wrapping and drawing the text of captions and legends.
import { drawableText, type Face, fontFor } from '../fonts.ts';
import type { Context } from '../native.ts';

export const INK = '#1c1c1e';
export const PAPER = 'rgba(255,255,255,0.94)';

export interface TextStyle {
  size: number;
  face?: Face;
  color?: string;
}

export function textWidth(context: Context, text: string, { size, face }: TextStyle): number {
  context.font = fontFor(text, size, face);
  return context.measureText(text).width;
}

/** Writes one line, with `y` at its middle. */
export function write(
  context: Context,
  text: string,
  x: number,
  y: number,
  { size, face, color = INK }: TextStyle,
): void {
  Object.assign(context, { font: fontFor(text, size, face), fillStyle: color });
  context.fillText(text, x, y + size * 0.35);
}

/** Breaks text into lines that fit. What is left after the last is cut, with an ellipsis. */
export function wrapToWidth(
  context: Context,
  text: string,
  type: TextStyle,
  width: number,
  mostLines: number,
): string[] {
  const fits = (line: string): boolean => textWidth(context, line, type) <= width;
  const lines: string[] = [];
  let rest = drawableText(text).slice(0, Math.max(600, mostLines * 200));
  while (rest && lines.length < mostLines) {
    const whole = textWidth(context, rest, type);
    if (whole <= width) return [...lines, rest];
    const ending = lines.length === mostLines - 1 ? '…' : '';
    let end = Math.min(rest.length, Math.ceil((rest.length * width * 1.15) / whole));
    do {
      const space = rest.lastIndexOf(' ', end - 1);
      end = space > 0 ? space : end - 1;
    } while (end > 1 && !fits(rest.slice(0, end) + ending));
    lines.push(rest.slice(0, Math.max(1, end)) + ending);
    rest = rest.slice(Math.max(1, end)).trim();
  }
  return lines;
}
