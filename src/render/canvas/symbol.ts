import { centerOf } from '../../geo/box.ts';
import type { Styled } from '../evaluate.ts';
import { drawIcon } from '../icons.ts';
import { ICON_PROPERTIES, iconsOf, isMarkLayer } from '../labels/symbols.ts';
import type { PaintJob } from './painter.ts';
import { drawMarks, markCache, type PointSymbol } from './stamp.ts';

/** Paints icons that need no placing. All other symbols are labels, drawn last. */
export function paintSymbol(job: PaintJob): void {
  const { style, projected } = job;
  if (!isMarkLayer(style)) return;
  drawMarks(job, iconMarksOf(style), (index, visit) => {
    if (projected.features.shape(index) === 'Point') projected.eachVertex(index, visit);
    else visit(...projected.toPixel(index, centerOf(projected.features.box(index))));
  });
}

function iconMarksOf(style: Styled): (index: number) => PointSymbol {
  const iconOf = iconsOf(style);
  return markCache(
    ICON_PROPERTIES.map((name) => style.get(name)),
    (index) => {
      const icon = iconOf(index);
      return {
        reach: icon ? icon.width / 2 + icon.haloWidth : 0,
        draw: (context, x, y) => icon && drawIcon(context, icon, x, y),
      };
    },
  );
}
