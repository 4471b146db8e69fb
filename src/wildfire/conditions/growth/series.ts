// One fire's outlines, in order, without the specks, shrunken copies and neighbours that the feed mixes in.
import { acresWithin } from '../../../geo/area.ts';
import { type Box, shareWithin } from '../../../geo/box.ts';
import type { Features, Properties } from '../../../geo/features.ts';
import { readFire, toIsoTime } from '../../hazards/fire/fire.ts';

export interface Stage {
  index: number;
  /** Its place among all the outlines, from 1. */
  number: number;
  /** Measured from the outline, as the feed's stated size lags behind. */
  acres: number;
  /** Unset where its date cannot be trusted. */
  time?: number;
}

export interface Series {
  features: Features;
  /** Oldest first. */
  stages: Stage[];
  outlineCount: number;
}

/** A fire only grows. An outline with less than this share of an earlier one is a fault. */
const LEAST_SHARE = 0.5;

function fieldNamed(properties: Properties, name: RegExp): unknown {
  return properties[Object.keys(properties).find((key) => name.test(key)) ?? ''];
}

/** An outline's BurnPeriod, which counts edits and not days. NaN if it has none. */
export function burnPeriodOf(properties: Properties): number {
  return Number(fieldNamed(properties, /^BurnPeriod$/i) ?? Number.NaN);
}

/** When the outline's row was last edited. The time that it claims to be mapped is often missing, stuck or months off. */
function editTimeOf(properties: Properties): number | undefined {
  const time = toIsoTime(fieldNamed(properties, /^(poly_)?DateCurrent$/i));
  return time ? Date.parse(time) : undefined;
}

export function seriesOf(features: Features): Series {
  const inOrder = ordered(features);
  const times = trustedTimes(inOrder.map((index) => features.properties[index]));
  const all = inOrder.map((index, at) => ({
    index,
    number: at + 1,
    acres: acresWithin(features.parts(index)),
    time: times[at],
  }));
  const own = withoutNeighbours(all, ({ index }) => features.box(index));
  const stages: Stage[] = [];
  for (const [at, stage] of own.entries()) {
    const largest = Math.max(0, ...stages.map(({ acres }) => acres));
    const later = Math.max(0, ...own.slice(at + 1).map(({ acres }) => acres));
    // An outline far larger than those before and after it is of a whole complex of fires.
    const isSpike = later < stage.acres * LEAST_SHARE && later >= largest * 0.8 && largest > 0;
    if (stage.acres >= largest * LEAST_SHARE && !isSpike) stages.push(stage);
  }
  return { features, stages, outlineCount: all.length };
}

/** The outlines' indices, by BurnPeriod, or else by edit time, or else in the file's order. */
function ordered(features: Features): number[] {
  const outlines = features.indices('Polygon');
  const keys = [burnPeriodOf, editTimeOf]
    .map((keyOf) => new Map(outlines.map((index) => [index, Number(keyOf(features.properties[index]))])))
    .find((each) => [...each.values()].every(Number.isFinite));
  return keys ? outlines.toSorted((a, b) => Number(keys.get(a)) - Number(keys.get(b))) : outlines;
}

/**
 * Each outline's time, where it can be trusted. An edit time must be in order with its neighbours. Other dates are used
 * only if all of them rise.
 */
function trustedTimes(outlines: Properties[]): (number | undefined)[] {
  const edits = outlines.map(editTimeOf);
  if (edits.some(Boolean)) {
    const known = (some: (number | undefined)[]): number[] => some.filter((time) => time !== undefined);
    const isInOrder = (time: number, at: number): boolean =>
      (known(edits.slice(0, at)).at(-1) ?? 0) <= time && time <= (known(edits.slice(at + 1))[0] ?? Infinity);
    return edits.map((time, at) => (time && isInOrder(time, at) ? time : undefined));
  }
  const dates = outlines.map((properties) => Date.parse(readFire(properties, true).mappedAt ?? ''));
  return dates.every((time, at) => time > (dates[at - 1] ?? 0)) ? dates : [];
}

/** Drops the outlines of neighbouring fires, taking this fire to be where most of the outlines overlap. */
function withoutNeighbours(stages: Stage[], boxOf: (stage: Stage) => Box): Stage[] {
  const boxes = stages.map(boxOf);
  const isTogether = (a: Box, b: Box): boolean => Math.max(shareWithin(a, b), shareWithin(b, a)) >= LEAST_SHARE;
  const company = boxes.map((box) => boxes.filter((other) => isTogether(box, other)).length);
  const anchor = boxes[company.lastIndexOf(Math.max(...company))];
  return stages.filter((_, at) => isTogether(boxes[at], anchor));
}

/** The stages worth drawing: each visibly larger than the last, and always the newest. */
export function distinctStages({ stages }: Series, most: number): Stage[] {
  for (let step = 1.02; ; step *= 1.02) {
    const kept: Stage[] = [];
    for (const stage of stages) if (stage.acres >= (kept.at(-1)?.acres ?? 0) * step) kept.push(stage);
    const newest = stages[stages.length - 1];
    if (kept.length > 1 && newest.acres < kept[kept.length - 1].acres * 1.02) kept.pop();
    const all = [...new Set([...kept, newest])];
    if (all.length <= most) return all;
  }
}
