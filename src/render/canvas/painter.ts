import type { Styled } from '../evaluate.ts';
import type { Context } from '../native.ts';
import type { Projected } from './projected.ts';

/** One style layer's work: which features to draw, where they are and how they look. */
export interface PaintJob {
  context: Context;
  style: Styled;
  projected: Projected;
  indices: number[];
}

/** Setting canvas state costs more than comparing it, and most features look like the one before. */
export function whenChanged<T>(apply: (value: T) => void): (value: T) => void {
  let last: T | undefined;
  return (value) => {
    if (value !== last) apply(value);
    last = value;
  };
}
