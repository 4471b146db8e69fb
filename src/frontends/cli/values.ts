// Parsers for option values.
import { InvalidArgumentError, Option } from 'commander';
import { LIMITS } from '../../base/limits.ts';
import { oneLine } from '../../base/text.ts';
import type { Box } from '../../geo/box.ts';
import type { Size } from '../../geo/view.ts';

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text.trim())) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

export const parseRadius = numberBetween(0.01, LIMITS.radiusMiles);

export function parseSize(text: string): Size {
  const [width, height = width] =
    /^(\d+)(?:[x×](\d+))?$/i.exec(text.trim())?.slice(1).filter(Boolean).map(Number) ?? [];
  if ([width, height].every((side) => side >= LIMITS.smallestImageSide && side <= LIMITS.imageSide))
    return { width, height };
  throw new InvalidArgumentError(
    `Give WIDTHxHEIGHT, each from ${LIMITS.smallestImageSide} to ${LIMITS.imageSide}, such as 1200x800.`,
  );
}

/** West above east means across the date line. */
export function parseBox(text: string): Box {
  const edges = text.split(',').map((edge) => (edge.trim() ? Number(edge) : Number.NaN));
  const [west, south, east, north] = edges;
  const isOnGlobe = Math.abs(west) <= 180 && Math.abs(east) <= 360 && Math.abs(south) <= 90 && Math.abs(north) <= 90;
  // No map of fires goes more than half way round the world the back way: that is a slip.
  const isOrdered = south < north && (west < east || west - east > 180);
  if (edges.length === 4 && isOnGlobe && isOrdered) return [west, south, east < west ? east + 360 : east, north];
  throw new InvalidArgumentError('Give WEST,SOUTH,EAST,NORTH in degrees, such as -121.6,47.3,-121.0,47.8.');
}

/** Each choice with the spellings that mean it. */
export function oneOf<T extends string>(choices: Record<T, RegExp>): (text: string) => T {
  return (text) => {
    const names = Object.keys(choices) as T[];
    const chosen = names.find((name) => choices[name].test(text.trim()));
    if (chosen) return chosen;
    throw new InvalidArgumentError(`Choose ${names.join(' or ')}.`);
  };
}

export function toolSetOption(): Option {
  return new Option('--tools <set>', 'the tools to offer; maps unless given').choices(['maps', 'data']);
}

export function commaList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/[\s,]+/).filter(Boolean)];
}

/** For a command that is printed to be pasted. */
export function shellWord(text: string): string {
  return /^[\w+:./@][\w+:./@-]*$/.test(text) ? text : `'${oneLine(text).replaceAll("'", `'\\''`)}'`;
}
