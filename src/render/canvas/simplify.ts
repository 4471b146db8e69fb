/** Simplifying in runs of this many numbers keeps the worst case linear. */
const RUN = 512;

/**
 * Draws on from the first of some pixels (x, y, x, y...), leaving out those within the tolerance of the line
 * drawn. This is Douglas-Peucker: each vertex costs a native call and a stroke's join, so fewer is faster.
 */
export function traceSimplified(
  pen: { lineTo(x: number, y: number): void },
  pixels: Float64Array,
  tolerance: number,
): void {
  const last = pixels.length - 2;
  const ends: number[] = [];
  for (let from = 0; from < last; ) {
    const to = ends.pop() ?? Math.min(last, from + RUN);
    const furthest = furthestFrom(pixels, from, to, tolerance);
    if (furthest > 0) ends.push(to, furthest);
    else {
      pen.lineTo(pixels[to], pixels[to + 1]);
      from = to;
    }
  }
}

/** The vertex between two others that lies furthest from the segment joining them, or 0 if none is past the tolerance. */
function furthestFrom(pixels: Float64Array, from: number, to: number, tolerance: number): number {
  const dx = pixels[to] - pixels[from];
  const dy = pixels[to + 1] - pixels[from + 1];
  const lengthSquared = dx * dx + dy * dy || 1;
  let most = tolerance * tolerance;
  let furthest = 0;
  for (let at = from + 2; at < to; at += 2) {
    const x = pixels[at] - pixels[from];
    const y = pixels[at + 1] - pixels[from + 1];
    const along = Math.max(0, Math.min(1, (x * dx + y * dy) / lengthSquared));
    const squared = (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);
    if (squared > most) {
      most = squared;
      furthest = at;
    }
  }
  return furthest;
}
