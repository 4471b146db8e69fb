// Places callouts: names that must clearly belong to one shape. Each keeps clear of the layer's other features.

import type { PaintJob } from '../canvas/painter.ts';
import { drawableText, fontFor } from '../fonts.ts';
import { labelRoomOf } from '../scale.ts';
import type { Rect } from '../scene.ts';
import { CalloutSite, type NameSize } from './callout-places.ts';
import { Footprints } from './footprints.ts';
import { type Label, measureLabel } from './layout.ts';
import type { Placer } from './placer.ts';
import { rectAround, stepsAlong } from './rects.ts';
import { type Text, textsOf } from './symbols.ts';

/** The properties of a feature in a layer tagged CALLOUTS. Features choose their places in order. */
export type Callout = {
  name: string;
  /** Smaller lines, under the name. */
  note?: string;
  /** A minor shape is named only if it is large and there is a good place for the name. */
  isMinor?: boolean;
  /** Whether the feature is an arrow at the image's edge, which points to something off the map. */
  isPointer?: boolean;
  /** The radius in pixels of the symbol that is drawn for the shape when it is small. */
  radius: number;
};

const CELL_PIXELS = 6;
/** A shape that covers this share of the map is named first, whatever its rank. */
const DOMINANT_SHARE = 0.07;
/** Limits on minor names: the least size of a shape, how many are named, and the worst place accepted. */
const MINOR = { leastCells: 16, most: 10, mostCost: 13 };
const NOTE_SIZE = 0.76;

export function placeCallouts(job: PaintJob, placer: Placer, scale: number, keepOut: Rect[]): Label[] {
  const { context, style, projected, indices } = job;
  const callouts = projected.features.properties as Callout[];
  const side = Math.max(2, Math.round(CELL_PIXELS * scale));
  const footprints = new Footprints(projected, indices, side, (index) => callouts[index].radius);
  const all = footprints.counter();
  const textOf = textsOf(style, scale);
  const labels: Label[] = [];

  for (const { index, seen, isMinor } of shapesToName(
    indices,
    callouts,
    footprints,
    keepOut,
    labelRoomOf(projected.projection.view),
  )) {
    const text = textOf(index);
    if (!text) continue;
    const lines = [text, ...noteUnder(text, callouts[index].note)];
    const sizes = lines.map((line) => measureLabel(context, line));
    const name: NameSize = {
      width: Math.max(...sizes.map(({ width }) => width)),
      height: sizes.reduce((sum, { height }) => sum + height, 0),
      em: text.size,
    };
    const site = new CalloutSite(footprints, index, seen, all);
    const place = site.bestPlace(name, placer);
    if (!place || (isMinor && place.cost > MINOR.mostCost)) continue;

    const { rect, leader } = place;
    placer.take(rect);
    // The leader line is reserved except for its tip, so that close neighbours' leaders can still reach them.
    for (const at of leader ? stepsAlong(...leader, side).slice(0, -4) : []) placer.take(rectAround(...at, side, side));
    const [towards] = footprints.pixelOf(seen[seen.length >> 1]);
    let { top } = rect;
    for (const [at, { width, height }] of sizes.entries()) {
      // Each line hugs the side that the shape is on.
      const left = Math.max(rect.left, Math.min(rect.right - width, (leader?.[0][0] ?? towards) - width / 2));
      const centred = (rect.left + rect.right - width) / 2;
      const from = leader || towards < rect.left || towards > rect.right ? left : centred;
      labels.push({
        text: { look: lines[at], rect: { left: from, top, right: from + width, bottom: top + height } },
        callout: { index, rect, leader: at === 0 ? leader : undefined },
      });
      top += height;
    }
  }
  // Reserves each small shape, which a later label could hide whole. Done last, as this would block leader lines.
  for (const { callout } of labels) {
    const at = callout && footprints.symbols.get(callout.index);
    if (at) placer.take(rectAround(...at, side * 2, side * 2));
  }
  return labels;
}

/** The shapes to name, in the order in which they choose places, each with its visible cells. */
function shapesToName(
  indices: number[],
  callouts: Callout[],
  footprints: Footprints,
  keepOut: Rect[],
  room: number,
): { index: number; seen: number[]; isMinor: boolean }[] {
  const { side, columns, rows } = footprints;
  const open = new Uint8Array(columns * rows).fill(1);
  for (const { left, top, right, bottom } of keepOut) {
    const [from, to] = [left, right].map((edge) => Math.min(columns, Math.round(edge / side)));
    for (let row = Math.max(0, Math.round(top / side)); row < bottom / side - 0.5; row++)
      open.fill(0, row * columns + from, row * columns + to);
  }
  const openCells = open.reduce((count, each) => count + each, 0);
  const shapes = indices
    .filter((index) => !callouts[index].isMinor || footprints.cellsOf(index).length >= MINOR.leastCells)
    .map((index) => {
      const seen = footprints.cellsOf(index).filter((cell) => open[cell]);
      const isDominant = seen.length >= openCells * DOMINANT_SHARE;
      return { index, seen, isDominant, isMinor: !isDominant && !!callouts[index].isMinor };
    })
    .filter(({ seen }) => seen.length > 0);
  const minor = shapes.filter(({ isMinor }) => isMinor).sort((a, b) => b.seen.length - a.seen.length);
  return [
    ...shapes.filter(({ isDominant }) => isDominant),
    ...shapes.filter(({ isDominant, isMinor }) => !isDominant && !isMinor),
    ...minor.slice(0, Math.round(MINOR.most * room)),
  ];
}

function noteUnder(name: Text, note = ''): Text[] {
  const size = Math.round(name.size * NOTE_SIZE);
  const lines = note.split('\n').map(drawableText).filter(Boolean);
  return lines.map((words) => ({ ...name, words, size, font: fontFor(words, size, 'bold'), color: '#1c1c1e' }));
}
