import { cleanName } from '../../formats/collector.ts';
import { toTime } from '../../formats/values/dates.ts';
import type { Features, Properties } from '../../geo/features.ts';
import { DAY, toIso } from '../../time.ts';

/** The worst first. */
export const STAGES_OF_CONTROL = ['out-of-control', 'being-held', 'under-control'] as const;
export type StageOfControl = (typeof STAGES_OF_CONTROL)[number];

/** What we know of a fire, whichever schema it came in. Null is unknown, never zero. */
export type Fire = {
  name: string;
  id: string | null;
  irwinId: string | null;
  category: 'wildfire' | 'prescribed' | 'complex';
  acres: number | null;
  containedPercent: number | null;
  /** What Canada's agencies report instead. */
  stageOfControl?: StageOfControl;
  /** When the outline was drawn; for a point, when its record last changed. */
  mappedAt: string | null;
  discoveredAt: string | null;
  /** When its size and containment were last reported. */
  reportedAt: string | null;
  state: string | null;
};

export const UNNAMED_FIRE = 'Unnamed';

/** Found within the last day, and so most likely to be growing and least likely to be well mapped. */
export function isNewFire({ discoveredAt, category }: Pick<Fire, 'discoveredAt' | 'category'>, now: number): boolean {
  return category !== 'prescribed' && discoveredAt !== null && now - Date.parse(discoveredAt) < DAY;
}

/** What any GIS may call a polygon's own columns. */
const GENERIC_FIELD = /^(attr|poly)_(id|area|perim\w*|name|type|num|no)$/i;

export function hasFireFields(properties: Properties): boolean {
  return Object.keys(properties).some((key) => /^(attr|poly|irwin)_/i.test(key) && !GENERIC_FIELD.test(key));
}

/** Adds a Fire's fields to each feature, and keeps the feed's own for export. */
export function asFires(features: Features): Features {
  // Spreading two objects into one is ten times slower.
  return features.withProperties((properties, index) =>
    Object.assign({}, properties, readFire(properties, features.shape(index) === 'Polygon')),
  );
}

/** Perimeters prefix incident fields with `attr_`, or before 2023 `irwin_`; points do not. A Shapefile cuts names to ten letters. */
function readFire(properties: Properties, isOutline: boolean): Fire {
  const fields = new Map<string, unknown>();
  for (const key in properties) {
    if (properties[key] !== null && properties[key] !== '')
      fields.set(key.toLowerCase().replace(/^(attr|irwin)_/, ''), properties[key]);
  }
  function first<T>(read: (value: unknown) => T | undefined, ...names: string[]): T | null {
    for (const name of names) {
      const value = fields.has(name) ? read(fields.get(name)) : undefined;
      if (value !== undefined) return value;
    }
    return null;
  }

  const type = first(cleanName, 'incidenttypecategory', 'category');
  const mapped = isOutline
    ? ['poly_polygondatetime', 'poly_datecurrent', 'poly_createdate', 'poly_datec', 'report_date']
    : ['modifiedondatetime_dt', 'firediscoverydatetime'];
  const contained = first(toAmount, 'percentcontained', 'containedpercent');
  return {
    name: tidyName(
      first(cleanName, 'incidentname', 'poly_incidentname', 'poly_incid', 'fire_name', 'name') ?? UNNAMED_FIRE,
    ),
    id: first(cleanName, 'uniquefireidentifier'),
    irwinId: first(cleanName, 'irwinid', 'poly_irwinid')?.replace(/[{}]/g, '').toUpperCase() ?? null,
    category: type === 'RX' ? 'prescribed' : type === 'CX' ? 'complex' : 'wildfire',
    acres: first(toAmount, 'incidentsize', 'dailyacres', 'acres'),
    containedPercent: contained !== null && contained <= 100 ? contained : null,
    mappedAt: first(toIsoTime, ...mapped, 'mappedat'),
    discoveredAt: first(toIsoTime, 'firediscoverydatetime'),
    reportedAt: first(toIsoTime, 'modifiedondatetime_dt'),
    state: first(cleanName, 'poostate')?.replace(/^US-/, '') ?? null,
  };
}

/** Dispatchers often type in capitals. */
function tidyName(name: string): string {
  if (/\p{Ll}/u.test(name)) return name;
  return name.replace(/\p{Lu}[\p{Lu}']+/gu, (word) => (word === 'RX' ? word : word[0] + word.slice(1).toLowerCase()));
}

export function toAmount(value: unknown): number | undefined {
  const amount = typeof value === 'string' && value.trim() ? Number(value.replace(/,(?=\d{3}\b)/g, '')) : value;
  return typeof amount === 'number' && amount >= 0 && Number.isFinite(amount) ? amount : undefined;
}

/** Epoch milliseconds, or a date in words or figures. The feeds are in UTC, so a time with no zone is too. */
export function toIsoTime(value: unknown): string | undefined {
  const text = typeof value === 'string' ? value.trim() : '';
  const time = typeof value === 'number' ? value : /^\d{12,13}$/.test(text) ? Number(text) : (toTime(text) ?? 0);
  return time > 0 && time < Date.UTC(2200, 0) ? toIso(time) : undefined;
}
