// How much a fire has grown, and towards which side.

import { DAY } from '../../../base/time.ts';
import { Fact } from '../../../engine/facts/fact.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { radiusOfAcres } from '../../../geo/area.ts';
import { centerOf, type LonLat } from '../../../geo/box.ts';
import { course } from '../../../geo/measure.ts';
import { nestRings } from '../../../geo/rings.ts';
import type { Series, Stage } from './series.ts';

export interface Growth {
  acres: number;
  /** Null with only one outline. */
  acresGrown: number | null;
  /** The direction of the growth. Null when the fire grew on several sides. */
  bearing: number | null;
  /** The time between the two outlines compared. Null if they are undated. */
  span: number | null;
  outlinesSince: number;
  time?: number;
}

/** Two outlines of the same ground can differ by this share of its area, which is not growth. */
const NOISE = 0.02;
/**
 * Growth has a direction only if the middle of the new ground is at least this share of the fire's radius from the old
 * middle.
 */
const ONE_SIDED = 0.4;

/**
 * Growth since the latest outline that is a day older than the newest or, without dates, since the last smaller one.
 */
export function growthOf(series: Series): Growth {
  const { stages } = series;
  const newest = stages[stages.length - 1];
  const { acres, time } = newest;
  const earlier = stages.slice(0, -1);
  const dated = earlier.filter((stage) => time && stage.time);
  const from =
    dated.findLast((stage) => Number(stage.time) <= Number(time) - DAY) ??
    dated[0] ??
    earlier.findLast((stage) => stage.acres < acres * (1 - NOISE)) ??
    earlier[0];
  if (!from) return { acres, acresGrown: null, bearing: null, span: null, outlinesSince: 0, time };
  const acresGrown = acres - from.acres > (acres * NOISE) / 2 ? acres - from.acres : 0;
  return {
    acres,
    acresGrown,
    bearing: acresGrown > 0 ? sideOf(series, from, newest) : null,
    span: time && from.time ? time - from.time : null,
    outlinesSince: stages.length - 1 - stages.indexOf(from),
    time,
  };
}

function sideOf({ features }: Series, from: Stage, to: Stage): number | null {
  const origin = centerOf(features.box(to.index));
  const [before, after] = [from, to].map(({ index }) => centroidOf(features.parts(index), origin));
  const { miles, bearing } = course(before, after);
  // The fire's centroid moves towards the new ground's by the new ground's share of the area, so scale that move back
  // up.
  const toNewGround = (miles * to.acres) / (to.acres - from.acres);
  return toNewGround >= ONE_SIDED * radiusOfAcres(to.acres) ? bearing : null;
}

/** Summed about a nearby origin, to keep floating-point precision. */
function centroidOf(rings: Float64Array[], [lon, lat]: LonLat): LonLat {
  let [twiceArea, x, y] = [0, 0, 0];
  for (const ring of nestRings(rings).flat()) {
    for (let at = 2; at < ring.length; at += 2) {
      const [x1, y1, x2, y2] = [ring[at - 2] - lon, ring[at - 1] - lat, ring[at] - lon, ring[at + 1] - lat];
      const cross = x1 * y2 - x2 * y1;
      twiceArea += cross;
      x += (x1 + x2) * cross;
      y += (y1 + y2) * cross;
    }
  }
  return twiceArea === 0 ? [lon, lat] : [lon + x / (3 * twiceArea), lat + y / (3 * twiceArea)];
}

/** `growth` is unset for a fire with no outline at all. */
export function growthFact(name: string, growth: Growth | undefined, now: number): Fact {
  return new Fact('answer', (words) => growthSentence(words.fire(inSentence(name, 36)), growth, now, words));
}

function growthSentence(fire: string, growth: Growth | undefined, now: number, words: Words): string {
  if (!growth || growth.acresGrown === null) return words.growthUnknown(fire);
  const { acres, acresGrown, bearing, span, outlinesSince, time } = growth;
  const period = span === null ? words.overOutlines(outlinesSince) : words.inTheLast(span);
  const age = time ? words.updated(words.ago(now - time)) : words.ageUnknown;
  if (acresGrown === 0) return words.hardlyGrew(fire, period, words.area(acres), age);
  return words.grewBy(
    fire,
    words.area(acresGrown),
    period,
    bearing === null ? undefined : words.side(bearing),
    words.area(acres),
    age,
  );
}
