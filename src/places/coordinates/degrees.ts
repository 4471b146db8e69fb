// Pairs angles into positions, and tells a position from two numbers that only stand side by side.

import type { LonLat } from '../../geo/box.ts';
import { countryAt } from '../countries.ts';
import { TRAILS } from '../trails/list.ts';
import { type Angle, anglesAt, matchAt, withPlainMarks } from './angle.ts';
import { type FoundPair, isFix, type TextSpan } from './span.ts';

interface Pair extends TextSpan {
  halves: [Angle, Angle];
  separator: string;
}

/** Where a position may start: not inside a word, a number, a time or a price, nor at the s of "it's". */
const START = /(?<![\p{L}\d$€£#]|\d[.:+-])(?:(?<!')[lnsewo]|[-+]?\d)/giu;
const SEPARATOR = /\s{0,4}(?:[,;/|&]|-(?= )|(?:and|by|y)\b)?\s{0,8}"?/iy;
const RUNS_ON = /[a-z\d]|[.:]\d/iy;

/** Two letters, such as "at", are too often something other than a trail. */
const TRAIL_INITIALS = TRAILS.map(({ key }) => key).filter((key) => key.length > 2);
const MILE_WORDS = `miles?|mi|mm|millas?|km|${TRAIL_INITIALS.join('|')}`;
const QUANTITY_BEFORE = new RegExp(
  String.raw`\b(?:${MILE_WORDS}|markers?|between|btwn?|entre|nobo|sobo|versions?|costs?)\W{0,3}$`,
  'i',
);
const QUANTITY_AFTER = new RegExp(
  String.raw`^\s?(?:[%$€]|(?:${MILE_WORDS}|ft|feet|acres|mph|lbs?|kg|dollars|bucks|usd|hours|hrs|[ap]m)\b)`,
  'i',
);
const POSITION_BEFORE =
  /\b(?:gps|coord[a-z]*|position|posici[oó]n|location|ubicaci[oó]n|lat\W?(?:long?|lng))(?: is)?\W{0,3}$/i;
const CONTEXT_CHARACTERS = 24;

export function findDegrees(original: string): FoundPair | undefined {
  const text = withPlainMarks(original);
  let resumeAt = 0;
  for (const { index } of text.matchAll(START)) {
    if (index < resumeAt) continue;
    for (const pair of pairsAt(text, index)) {
      const found = locate(pair);
      if (found && isMeantAsPosition(pair, found.point, text)) return found;
      // Skip the whole of a mistyped position, or its tail would be read as some other place.
      if (!found && pair.halves.every(hasMinutes) && pair.halves.some(hasAxisSignOrMark)) {
        resumeAt = pair.end;
        break;
      }
    }
  }
  return undefined;
}

/** Longest first. */
function pairsAt(text: string, start: number): Pair[] {
  return anglesAt(text, start)
    .flatMap((first) => {
      const separator = matchAt(SEPARATOR, text, first.end)?.[0] ?? '';
      return anglesAt(text, first.end + separator.length).map(
        (second): Pair => ({ start, end: second.end, halves: [first, second], separator }),
      );
    })
    .filter((pair) => halvesAgree(pair.halves) && !matchAt(RUNS_ON, text, pair.end))
    .sort((a, b) => b.end - a.end);
}

function halvesAgree(halves: [Angle, Angle]): boolean {
  const [first, second] = halves;
  if (first.axis && first.axis === second.axis) return false;
  if (halves.some(hasStandIn) && !standInsAgree(halves)) return false;
  if (first.parts.length !== second.parts.length && !halves.every(isMarked)) return false;
  const isJoined = halves.some(({ parts }) => parts.some((part) => part.isJoined));
  if (isJoined && !halves.every(({ axis }) => axis) && !(second.hasSign && halves.every(hasFraction))) return false;
  // In "heading S 47.4, -121.4" the minus shows that the letter belongs to the sentence.
  const isLoneLetter = !first.axis !== !second.axis && halves.some(({ hemisphere }) => hemisphere);
  if (!isLoneLetter || !halves.some(({ hasSign }) => hasSign)) return true;
  return (first.hemisphere === 'N' && !first.hasSign) || (second.hemisphere === 'W' && second.hasSign);
}

/** Almost anything can be a garbled degree sign, so both halves need the same one, and other signs of a position. */
function standInsAgree(halves: [Angle, Angle]): boolean {
  const [first, second] = halves.map(({ parts }) => parts[0].standIn?.[0]);
  const isPrecise = halves.every((half) => hasFraction(half) || half.parts[1]?.mark);
  return first === second && (halves.every(({ axis }) => axis) || (halves[1].hasSign && isPrecise));
}

/** The point as typed, unless that is impossible or abroad and a common slip explains it. */
function locate({ halves, start, end }: Pair): FoundPair | undefined {
  if (halves.some(({ parts }) => parts.slice(1).some(({ value }) => value >= 60))) return undefined;
  const [first, second] = halves;
  const isSwapped = !first.axis && !second.axis && looksSwapped(first.degrees, second.degrees);
  const [lon, lat] = isSwapped || first.axis === 'lon' || second.axis === 'lat' ? halves : [second, first];
  const point: LonLat = [lon.degrees, lat.degrees];
  if (!isFix(point)) return undefined;

  const mirror: LonLat = [-lon.degrees, lat.degrees];
  if (lon.degrees > 0 && !lon.hemisphere && !lon.hasSign && isInUsOrCanada(mirror) && !isInUsOrCanada(point)) {
    return { start, end, point: mirror, assumed: 'west' };
  }
  return { start, end, point, assumed: isSwapped ? 'swapped' : undefined };
}

function looksSwapped(first: number, second: number): boolean {
  return Math.abs(first) > 90 || (first < 0 && second > 0 && second <= 90 && isInUsOrCanada([first, second]));
}

function isMeantAsPosition({ halves, separator, start, end }: Pair, point: LonLat, text: string): boolean {
  const decimals = Math.min(...halves.map(({ parts }) => parts[parts.length - 1].decimals));
  const isNamed = halves.every(({ axis }) => axis);
  const isSigned = halves.some(({ hasSign }) => hasSign);
  const isSexagesimal = halves.every(hasMinutes);
  // "Winds 10~15 N 20~25 W" would be at sea.
  if (halves.some(hasStandIn)) return (isSexagesimal || decimals > 0) && isInUsOrCanada(point);
  if (isNamed && (decimals >= 2 || isSexagesimal || halves.every(isMarked))) return true;
  if (isSexagesimal && halves.every(({ parts }) => parts[0].mark)) return true;
  // "45.5-110.2" and "45.5 and 110.2" are ranges.
  if (!isNamed && decimals < 3 && !/^[\s,;/|]+$/.test(separator)) return false;

  const [before, after] = [text.slice(0, start), text.slice(end)];
  const isAlone = !/[\p{L}\d]/u.test(before) && !/[\p{L}\d]/u.test(after);
  const hasThousands = /^\d+,\d{3}\D+\d+,\d{3}$/.test(text.slice(start, end));
  const isSpecific = isNamed || isSigned || (decimals > 0 && !hasThousands);
  const leadIn = before.slice(-CONTEXT_CHARACTERS);
  if (isAlone || POSITION_BEFORE.test(leadIn)) return isSpecific || isInUsOrCanada(point);
  // "miles 2,400-2,450" is a range.
  if (hasThousands && !isInUsOrCanada(point)) return false;
  if (decimals >= 4 || (decimals === 3 && isSigned)) return true;

  if (QUANTITY_BEFORE.test(leadIn) || QUANTITY_AFTER.test(after)) {
    return (isNamed || (isSigned && separator.includes(','))) && isInUsOrCanada(point);
  }
  if (!isSexagesimal && isSpecific && decimals >= (isSigned ? 2 : 3)) return true;
  // What is left could be any two numbers, so it counts as a position only in the US or Canada.
  const hasSeconds = halves.every(({ parts }) => parts.length === 3);
  const isSignedPair = isSigned && (isSexagesimal || separator.includes(','));
  return (decimals > 0 || isNamed || isSignedPair || hasSeconds) && isInUsOrCanada(point);
}

function hasMinutes({ parts }: Angle): boolean {
  return parts.length > 1;
}

function hasStandIn({ parts }: Angle): boolean {
  return !!parts[0].standIn;
}

function hasFraction({ parts }: Angle): boolean {
  return parts[parts.length - 1].decimals > 0;
}

function isMarked({ parts }: Angle): boolean {
  return parts.every(({ mark }) => mark);
}

function hasAxisSignOrMark({ axis, hasSign, parts }: Angle): boolean {
  return Boolean(axis || hasSign || parts[0].mark);
}

function isInUsOrCanada(point: LonLat): boolean {
  return countryAt(point) !== undefined;
}
