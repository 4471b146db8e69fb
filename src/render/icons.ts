import { RADIANS } from '../geo/measure.ts';
import type { Context } from './native.ts';

/** At an icon-size of 1. */
export const ICON_PIXELS = 24;

/** Outlines on a square from -1 to 1. They take their colour from the style, as GL's SDF icons do. */
const OUTLINES: Record<string, (context: Context, stretch: number) => void> = {
  dot: (context) => context.arc(0, 0, 1, 0, 2 * Math.PI),
  square: (context) => context.rect(-0.85, -0.85, 1.7, 1.7),
  // A plate stretches to its text without stretching its corners.
  plate: (context, stretch) => context.roundRect(-stretch, -1, 2 * stretch, 2, 0.4),
  diamond: (context) => polygon(context, [0, -1, 1, 0, 0, 1, -1, 0]),
  triangle: (context) => polygon(context, [0, -1, 1, 0.8, -1, 0.8]),
  arrow: (context) => polygon(context, [0, -1, 0.8, 0.85, 0, 0.4, -0.8, 0.85]),
  cross: (context) =>
    polygon(
      context,
      [-0.6, -1, 0, -0.4, 0.6, -1, 1, -0.6, 0.4, 0, 1, 0.6, 0.6, 1, 0, 0.4, -0.6, 1, -1, 0.6, -0.4, 0, -1, -0.6],
    ),
  flame(context) {
    context.moveTo(0.05, -1);
    context.bezierCurveTo(0.25, -0.45, 0.78, -0.2, 0.78, 0.3);
    context.bezierCurveTo(0.78, 1.23, -0.78, 1.23, -0.78, 0.3);
    context.quadraticCurveTo(-0.78, -0.1, -0.5, -0.45);
    context.lineTo(-0.28, -0.12);
    context.quadraticCurveTo(-0.3, -0.65, 0.05, -1);
  },
};

export const ICON_NAMES = Object.keys(OUTLINES);

export interface Icon {
  name: string;
  width: number;
  height: number;
  color: string;
  haloColor: string;
  haloWidth: number;
  opacity: number;
  /** Degrees clockwise. */
  rotation: number;
}

function polygon(context: Context, corners: number[]): void {
  for (let at = 0; at < corners.length; at += 2) context[at === 0 ? 'moveTo' : 'lineTo'](corners[at], corners[at + 1]);
}

export function drawIcon(context: Context, icon: Icon, x: number, y: number): void {
  const { name, width, height, color, haloColor, haloWidth, opacity, rotation } = icon;
  if (!Object.hasOwn(OUTLINES, name)) return;
  context.save();
  context.translate(x, y);
  if (rotation) context.rotate(rotation * RADIANS);
  const scale = height / 2;
  context.scale(scale, scale);
  Object.assign(context, { globalAlpha: opacity, fillStyle: color, strokeStyle: haloColor, lineJoin: 'round' });
  context.beginPath();
  OUTLINES[name](context, width / height);
  context.closePath();
  if (haloWidth > 0) {
    context.lineWidth = (haloWidth * 2) / scale;
    context.stroke();
  }
  context.fill();
  context.restore();
}
