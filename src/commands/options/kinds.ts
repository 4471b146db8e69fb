// The kinds of value that an option takes. They are not zod's, as every command loads them and zod is slow to load.

import { LIMITS } from '../../base/limits.ts';
import { listOf } from '../../base/text.ts';
import type { Size } from '../../geo/view.ts';

export interface OptionKind<Value> {
  /** Judges every value, whether it came from a flag, a batch's job or a call. */
  accepts(value: unknown): value is Value;
  /** What to give instead of one that it refuses. */
  hint: string;
  /** Reads a flag's text, and leaves the judging to `accepts`. Unset, the text is the value. */
  parse?(text: string): unknown;
  /** For a value that is written differently in a flag. */
  flagHint?: string;
  /** The flag may be repeated, and each use adds to the list. */
  isList?: boolean;
}

export const SWITCH: OptionKind<boolean> = {
  accepts: (value) => typeof value === 'boolean',
  hint: 'Give true or false.',
};

export const TEXT: OptionKind<string> = { accepts: (value) => typeof value === 'string', hint: 'Give a string.' };

export const TEXTS: OptionKind<string[]> = {
  accepts: (value): value is string[] => Array.isArray(value) && value.every(TEXT.accepts),
  hint: 'Give a list of strings.',
  parse: (text) => [text],
  isList: true,
};

export const SOME_TEXTS: OptionKind<string[]> = {
  ...TEXTS,
  accepts: (value): value is string[] => TEXTS.accepts(value) && value.length > 0,
  hint: 'Give a list of one or more strings.',
};

export const TEXT_OR_TEXTS: OptionKind<string | string[]> = {
  ...TEXTS,
  accepts: (value) => TEXT.accepts(value) || SOME_TEXTS.accepts(value),
  hint: 'Give a string, or a list of one or more.',
};

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

export const FILE_OR_JSON: OptionKind<string | object> = {
  accepts: (value) => TEXT.accepts(value) || isObject(value),
  hint: "Give a file's path, or its JSON.",
};

export const FILES_OR_JSON: OptionKind<(string | object)[]> = {
  ...TEXTS,
  accepts: (value): value is (string | object)[] => Array.isArray(value) && value.every(FILE_OR_JSON.accepts),
  hint: 'Give a list of paths, or of GeoJSON objects.',
};

export const COMMA_LIST: OptionKind<string[]> = { ...TEXTS, parse: (text) => text.split(/[\s,]+/).filter(Boolean) };

const toNumber = (text: string): number => (text.trim() ? Number(text) : Number.NaN);

export function numberBetween(least: number, most: number): OptionKind<number> {
  return {
    accepts: (value): value is number => typeof value === 'number' && value >= least && value <= most,
    hint: `Give a number from ${least} to ${most}.`,
    parse: toNumber,
  };
}

export const COUNT: OptionKind<number> = {
  accepts: (value): value is number => Number.isInteger(value) && Number(value) >= 1,
  hint: 'Give a whole number, 1 or more.',
  parse: (text) => /^[1-9]\d*$/.test(text.trim()) && Number(text),
};

export const RADIUS = numberBetween(0.01, LIMITS.radiusMiles);

/** Each choice with the spellings that mean it in a flag. */
export function oneOf<Choice extends string>(choices: Record<Choice, RegExp>): OptionKind<Choice> {
  const names = Object.keys(choices) as Choice[];
  return {
    accepts: (value): value is Choice => names.includes(value as Choice),
    hint: `Choose ${listOf(names, 'or')}.`,
    parse: (text) => names.find((name) => choices[name].test(text.trim())),
  };
}

const SIDE = numberBetween(LIMITS.smallestImageSide, LIMITS.imageSide);
const SIDES = `each from ${LIMITS.smallestImageSide} to ${LIMITS.imageSide}`;

/** At 300 dpi. */
const PAPERS: Record<string, string> = { letter: '2550x3300', tabloid: '3300x5100', a4: '2480x3508', a3: '3508x4961' };

export const SIZE: OptionKind<Size> = {
  accepts(value): value is Size {
    const { width, height } = Object(value);
    return [width, height].every((side) => Number.isInteger(side) && SIDE.accepts(side));
  },
  hint: `Give whole pixels, ${SIDES}, such as {"width":1200,"height":800}.`,
  parse(text) {
    const [, width, height = width] =
      /^(\d+)(?:[x×](\d+))?$/i.exec(PAPERS[text.trim().toLowerCase()] ?? text.trim()) ?? [];
    return { width: Number(width), height: Number(height) };
  },
  flagHint: `Give WIDTHxHEIGHT, ${SIDES}, such as 1200x800; or ${Object.keys(PAPERS).join(', ')}.`,
};

type Edges = [west: number, south: number, east: number, north: number];

/** West above east means across the date line. */
export const BOX: OptionKind<Edges> = {
  accepts(value): value is Edges {
    if (!Array.isArray(value) || value.length !== 4 || !value.every(Number.isFinite)) return false;
    const [west, south, east, north] = value;
    const isOnGlobe = Math.abs(west) <= 180 && Math.abs(east) <= 360 && Math.abs(south) <= 90 && Math.abs(north) <= 90;
    // A box across the date line that spans over half the world is taken for swapped edges, and refused.
    return isOnGlobe && south < north && (west < east || west - east > 180);
  },
  hint: 'Give [west, south, east, north] in degrees, such as [-121.6,47.3,-121.0,47.8].',
  parse: (text) => text.split(',').map(toNumber),
  flagHint: 'Give WEST,SOUTH,EAST,NORTH in degrees, such as -121.6,47.3,-121.0,47.8.',
};
