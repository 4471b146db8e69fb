// The field names that agencies use for a fire's name, size and so on. Case, spaces and underscores are ignored.
import type { Properties } from '../../../geo/features.ts';

/** Best first. WFIGS prefixes an incident's fields with `attr_`, or before 2023 `irwin_`; those are left off. */
const NAMES = {
  name: 'IncidentName poly_IncidentName FireName Incident IncidName Name Title Label Nom Nombre FireNumber FireNum',
  id: 'UniqueFireIdentifier UnqeFireID',
  irwinId: 'IrwinID poly_IrwinID',
  category: 'IncidentTypeCategory Category IncidentType IncidType FireType Type',
  acres:
    'IncidentSize DailyAcres Acres AcresBurned BurnedAcres TotalAcres EstimatedTotalAcres CurrentAcres ReportedAcres ' +
    'FireAcres SizeAcres FireSizeAcres AreaAcres Acreage GISAcres BurnBndAc',
  hectares:
    'Hectares Ha SizeHa SizeHectares FireSizeHa FireSizeHectares FireSzHa AreaHa AreaHectares HectaresBurned ' +
    'BurnedHa BurntHa TotalHa PolyHa CalcHa SuperficieHa SupHa Hectareas',
  squareKm: 'AreaKm2 AreaSqKm SizeKm2 SqKm Km2',
  squareMiles: 'AreaSqMi SqMiles SquareMiles',
  /** Acres to one agency and hectares to the next, so only read with a unit. */
  size: 'Size FireSize CurrentSize Area BurnedArea AreaBurned Superficie',
  unit: 'SizeUnit SizeUnits AreaUnit AreaUnits Unit Units',
  contained:
    'PercentContained ContainedPercent PercentContainment ContainmentPercent PctContained PercCont PctCont ' +
    'Containment Contained',
  drawn:
    'poly_PolygonDateTime poly_DateCurrent poly_CreateDate PolygonDateTime PerimeterDateTime PerimeterDate ' +
    'PerDatTime DateCurrent DateCur ReportDate TrackDate CaptureDate MapDate MappedAt',
  modified: 'ModifiedOnDateTime_dt ModifiedOnDateTime',
  updated:
    'Updated UpdatedAt LastUpdated LastUpdate LastUpdateTime LastUpdatedDateTime DateUpdated UpdateDate LastDate',
  discovered:
    'FireDiscoveryDateTime DiscoveryDateTime DiscoveryDate DiscoveredAt Discovered Started StartDate AlarmDate ' +
    'IgnitionDate IgDate FireDate',
  state: 'POOState',
};

export type FireField = keyof typeof NAMES;

/**
 * A Shapefile cuts names to ten letters, and numbers those that then clash. After a prefix so little is left that
 * only the value tells a size from a type, or a date from a cause. Nothing tells the incident's name from its
 * commander's, so only the outline's own name is taken.
 */
const TRUNCATED_WFIGS: [key: RegExp, field: FireField, fits?: (value: unknown) => boolean][] = [
  [/^poly_incid$/, 'name'],
  [/^(attr_inc(id|_\d)|irwin_dail)$/, 'acres', (value) => typeof value === 'number'],
  [/^(attr_inc(id|_\d)|irwin_in(ci|_\d))$/, 'category', (value) => /^(WF|RX|CX)$/.test(String(value))],
  [/^(attr_perce|irwin_perc)$/, 'contained'],
  [/^(attr_uniqu|irwin_uniq)$/, 'id'],
  [/^(attr_irwin|irwin_irwi|poly_irwin)$/, 'irwinId'],
  [/^(attr_poost|irwin_poos)$/, 'state'],
  [/^(attr_mod(if|_\d)|irwin_mo(di|_\d))$/, 'modified'],
  [/^(attr_fir(ed|_\d)|irwin_fi(re|_\d))$/, 'discovered'],
];
const TRUNCATED_LENGTH = 10;
const PREFIX = /^(attr|irwin)_(?!id$)/;

interface FieldMeaning {
  field: FireField;
  /** Lower is better. */
  rank: number;
  fits?: (value: unknown) => boolean;
}

const normalised = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

const KNOWN = Object.entries(NAMES).flatMap(([field, names]) =>
  names.split(' ').map((name, rank) => ({ name: normalised(name), field: field as FireField, rank })),
);

/** Cached by field name, as a feed has a hundred fields and repeats them for each fire. */
const meanings = new Map<string, FieldMeaning[]>();
const MOST_REMEMBERED = 5000;

function meaningsOf(given: string): FieldMeaning[] {
  const key = given.toLowerCase();
  const bare = normalised(key.replace(PREFIX, ''));
  const whole = KNOWN.filter(({ name }) => name === bare);
  if (whole.length > 0 || key.length !== TRUNCATED_LENGTH) return whole;
  const ofWfigs = TRUNCATED_WFIGS.filter(([pattern]) => pattern.test(key));
  if (ofWfigs.length > 0 || PREFIX.test(key)) return ofWfigs.map(([, field, fits]) => ({ field, rank: 1, fits }));
  const cut = bare.length < 7 ? [] : KNOWN.filter(({ name }) => name.startsWith(bare));
  return cut.every(({ field }) => field === cut[0].field) ? cut.slice(0, 1) : [];
}

/** The candidate values for each field, best first. */
export function fieldsOf(properties: Properties): Partial<Record<FireField, unknown[]>> {
  const found: { meaning: FieldMeaning; value: unknown }[] = [];
  if (meanings.size > MOST_REMEMBERED) meanings.clear();
  for (const key in properties) {
    const value = properties[key];
    if (value === null || value === '') continue;
    let known = meanings.get(key);
    if (!known) {
      known = meaningsOf(key);
      meanings.set(key, known);
    }
    for (const meaning of known) if (meaning.fits?.(value) ?? true) found.push({ meaning, value });
  }
  const fields: Partial<Record<FireField, unknown[]>> = {};
  for (const { meaning, value } of found.sort((a, b) => a.meaning.rank - b.meaning.rank)) {
    fields[meaning.field] ??= [];
    fields[meaning.field]?.push(value);
  }
  return fields;
}

/** Whether only a fire would have this field. A park has a name, acres and a date too. */
export function isFireField(key: string): boolean {
  return /^(fire[_ ]?name|acres[_ ]?burn(ed)?|percent[_ ]?con(tained)?|percent_co|fire_size_hectares|fire_sz_ha)$/i.test(
    key,
  );
}
