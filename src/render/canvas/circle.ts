import type { Styled } from '../evaluate.ts';
import type { PaintJob } from './painter.ts';
import { drawMarks, markCache, type PointSymbol } from './stamp.ts';

export function paintCircle(job: PaintJob): void {
  drawMarks(job, circlesOf(job.style), (index, visit) => job.projected.eachVertex(index, visit));
}

function circlesOf(style: Styled): (index: number) => PointSymbol {
  const sizes = ['circle-radius', 'circle-opacity', 'circle-stroke-width', 'circle-stroke-opacity'].map((name) =>
    style.get(name),
  );
  const colors = ['circle-color', 'circle-stroke-color'].map((name) => style.text(name));
  return markCache([...sizes, ...colors], (index) => {
    const [radius, opacity, strokeWidth, strokeOpacity] = sizes.map((size) => Math.max(0, size(index)));
    const [fillStyle, strokeStyle] = colors.map((color) => color(index));
    return {
      reach: radius + strokeWidth,
      draw(context, x, y) {
        Object.assign(context, { fillStyle, globalAlpha: opacity });
        context.beginPath();
        context.arc(x, y, radius, 0, 2 * Math.PI);
        context.fill();
        if (strokeWidth === 0) return;
        // As in GL, the stroke lies outside the radius.
        Object.assign(context, { strokeStyle, globalAlpha: strokeOpacity, lineWidth: strokeWidth });
        context.beginPath();
        context.arc(x, y, radius + strokeWidth / 2, 0, 2 * Math.PI);
        context.stroke();
      },
    };
  });
}
