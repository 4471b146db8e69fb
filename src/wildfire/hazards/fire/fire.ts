import { round } from '../../../base/text.ts';
import { DAY, isWithin, toIso } from '../../../base/time.ts';
import { cleanName } from '../../../formats/collector.ts';
import { toTime } from '../../../formats/values/dates.ts';
import type { Features, Properties } from '../../../geo/features.ts';
import { type FireField, fieldsOf, isFireField } from './fields.ts';

/** The worst first. */
export const STAGES_OF_CONTROL = ['out-of-control', 'being-held', 'under-control'] as const;
export type StageOfControl = (typeof STAGES_OF_CONTROL)[number];

/** What we know of a fire, whichever schema it came in. Null is unknown, never zero. */
export type Fire = {
  name: string;
  id: string | null;
  irwinId: string | null;
  category: 'wildfire' | 'prescribed' | 'complex';
  /** As reported. */
  acres: number | null;
  containedPercent: number | null;
  /** What Canada's agencies report instead of a percentage. */
  stageOfControl?: StageOfControl;
  /** When the outline was drawn; for a point, when its record last changed. */
  mappedAt: string | null;
  discoveredAt: string | null;
  /** When its size and containment were last reported. */
  reportedAt: string | null;
  state: string | null;
};

export const UNNAMED_FIRE = 'Unnamed';

/** Without the hundred or so fields that a feed adds. */
export function withoutFeedFields(fire: Fire): Fire {
  const {
    name,
    id,
    irwinId,
    category,
    acres,
    containedPercent,
    stageOfControl,
    mappedAt,
    discoveredAt,
    reportedAt,
    state,
  } = fire;
  return {
    name,
    id,
    irwinId,
    category,
    acres,
    containedPercent,
    stageOfControl,
    mappedAt,
    discoveredAt,
    reportedAt,
    state,
  };
}

/** Falls back to the name for a fire with neither id. */
export function idOfFire({ id, irwinId, name }: Fire): string {
  return id ?? irwinId ?? name;
}

/**
 * Whether a fire is listed as prescribed, contained or under control. That is not out: fresh heat shows that it still
 * burns.
 */
export function isListedAsQuiet({ category, containedPercent, stageOfControl }: Fire): boolean {
  return category === 'prescribed' || containedPercent === 100 || stageOfControl === 'under-control';
}

/**
 * Whether a fire was found within the last day, when it is most likely to be growing and least likely to be well
 * mapped.
 */
export function isNewFire({ discoveredAt, category }: Pick<Fire, 'discoveredAt' | 'category'>, now: number): boolean {
  return category !== 'prescribed' && discoveredAt !== null && isWithin(DAY, Date.parse(discoveredAt), now);
}

/** Prefixed names that any GIS may give a polygon's columns, and so are no sign of a fire. */
const GENERIC_FIELD = /^(attr|poly)_(id|area|perim\w*|name|type|num|no)$/i;

export function hasFireFields(properties: Properties): boolean {
  return (
    Object.keys(properties).some((key) => /^(attr|poly|irwin)_/i.test(key) && !GENERIC_FIELD.test(key)) ||
    isListedFire(properties)
  );
}

/**
 * Whether this is a row of a list of fires. An evacuation zone may name its fire too, but gives no size or containment.
 */
export function isListedFire(properties: Properties): boolean {
  if (!Object.keys(properties).some(isFireField)) return false;
  const { acres, containedPercent } = readFire(properties, false);
  return acres !== null || containedPercent !== null;
}

/** Adds a Fire's fields to each feature, and keeps the feed's own for export. */
export function asFires(features: Features): Features {
  // Spreading two objects into one is ten times slower.
  return features.withProperties((properties, index) =>
    Object.assign({}, properties, readFire(properties, features.shape(index) === 'Polygon')),
  );
}

export const ACRES_PER_HECTARE = 2.471054;

const UNITS: [field: FireField, spelling: RegExp, acres: number][] = [
  ['acres', /^ac(res?)?\.?$/i, 1],
  ['hectares', /^(ha|hect[aá]rea?s?)\.?$/i, ACRES_PER_HECTARE],
  ['squareKm', /^(km[2²]|sq\.? ?km)$/i, ACRES_PER_HECTARE * 100],
  ['squareMiles', /^(mi[2²]|sq\.? ?mi(les)?)$/i, 640],
];

export function readFire(properties: Properties, isOutline: boolean): Fire {
  const fields = fieldsOf(properties);
  function first<T>(read: (value: unknown) => T | undefined, ...wanted: FireField[]): T | null {
    for (const field of wanted) {
      for (const given of fields[field] ?? []) {
        const value = read(given);
        if (value !== undefined) return value;
      }
    }
    return null;
  }

  const type = first(cleanName, 'category') ?? '';
  const statedUnit = first((unit) => acresPerUnit(String(unit)), 'unit') ?? undefined;
  let acres: number | null = null;
  for (const [field, , perUnit] of UNITS) acres ??= first((size) => toAcres(size, perUnit), field);
  return {
    name: tidyName(first(cleanName, 'name') ?? UNNAMED_FIRE),
    id: first(cleanName, 'id'),
    irwinId: first(cleanName, 'irwinId')?.replace(/[{}]/g, '').toUpperCase() ?? null,
    category: /^(RX$|prescribed)/i.test(type) ? 'prescribed' : /^(CX|complex)$/i.test(type) ? 'complex' : 'wildfire',
    acres: acres ?? first((size) => toAcres(size, statedUnit), 'size'),
    containedPercent: first(toPercent, 'contained'),
    // An incident's record changes far more often than its outline is drawn.
    mappedAt: isOutline
      ? first(toFieldTime, 'drawn', 'updated')
      : first(toFieldTime, 'modified', 'updated', 'drawn', 'discovered'),
    discoveredAt: first(toFieldTime, 'discovered'),
    reportedAt: first(toFieldTime, 'modified', 'updated'),
    state: first(cleanName, 'state')?.replace(/^US-/, '') ?? null,
  };
}

function acresPerUnit(unit: string): number | undefined {
  return UNITS.find(([, spelling]) => spelling.test(unit))?.[2];
}

/** A unit written after the number beats the field's own. */
function toAcres(value: unknown, perUnit?: number): number | undefined {
  const [, digits, unit] = (typeof value === 'string' && /^([\d.,]+) ?(\p{L}.*)$/u.exec(value.trim())) || [];
  const [amount, scale] = unit ? [toNonNegative(digits), acresPerUnit(unit)] : [toNonNegative(value), perUnit];
  if (amount === undefined || scale === undefined) return undefined;
  return scale === 1 ? amount : round(amount * scale, 2);
}

function toPercent(value: unknown): number | undefined {
  const percent = toNonNegative(typeof value === 'string' ? value.replace('%', '') : value);
  return percent !== undefined && percent <= 100 ? percent : undefined;
}

/** Reads what `toIsoTime` does, and 20250907, 202509070540 and epoch seconds. A smaller number is a year or a code. */
function toFieldTime(value: unknown): string | undefined {
  // Nearly every date in a feed is epoch milliseconds, and one of 13 digits can be nothing else.
  if (typeof value === 'number' && value >= 1e12 && value < 1e13) return toIsoTime(value);
  const text = String(value).trim();
  if (!/^\d+(\.\d+)?$/.test(text)) return toIsoTime(value);
  const packed = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)(?:\d\d)?)?$/.exec(text);
  if (packed) return toIsoTime(`${packed[1]}-${packed[2]}-${packed[3]}T${packed[4] ?? '00'}:${packed[5] ?? '00'}Z`);
  const number = Number(text);
  return number < 1e9 ? undefined : toIsoTime(number < 1e10 ? number * 1000 : number);
}

/** Dispatchers often type in capitals. */
function tidyName(name: string): string {
  if (/\p{Ll}/u.test(name)) return name;
  return name.replace(/\p{Lu}[\p{Lu}']+/gu, (word) => (word === 'RX' ? word : word[0] + word.slice(1).toLowerCase()));
}

export function toNonNegative(value: unknown): number | undefined {
  const amount = typeof value === 'string' && value.trim() ? Number(value.replace(/,(?=\d{3}\b)/g, '')) : value;
  return typeof amount === 'number' && amount >= 0 && Number.isFinite(amount) ? amount : undefined;
}

/** Epoch milliseconds, or a date in words or figures. The feeds are in UTC, so a time with no zone is too. */
export function toIsoTime(value: unknown): string | undefined {
  const text = typeof value === 'string' ? value.trim() : '';
  const time = typeof value === 'number' ? value : /^\d{12,13}$/.test(text) ? Number(text) : (toTime(text) ?? 0);
  return time > 0 && time < Date.UTC(2200, 0) ? toIso(time) : undefined;
}
