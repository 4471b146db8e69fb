// Who lists evacuation zones, and what their records mean.
import { DAY, MINUTE } from '../../../base/time.ts';
import { fieldsIn, textOf, timeOf } from '../agencies/fields.ts';
import type { OrderKind, OrderList } from '../agencies/lists.ts';

/** Gravest first. */
export const ZONE_LEVELS = ['order', 'warning', 'other'] as const;

export type Zone = {
  level: (typeof ZONE_LEVELS)[number];
  /** The level as the agency words it. */
  wording: string | null;
  zone: string | null;
  /** Set when it has no name of its own. `zone` is then its county, if anything. */
  isUnnamed?: boolean;
  /** The agency's own text. Nothing else says why: a zone may be for a flood of years ago. */
  notes: string | null;
  datedAt: string | null;
  agency?: string | null;
};

/** Matches only a whole status, so that a zone that is "Partially Lifted" is still reported. */
const LIFTED = /^(all clear|((evacuation|order|warning|advisory)[ /])*lifted)$/i;

/** Whether its wording is known to mean less than a warning. */
export function isAdvisory({ wording }: Zone): boolean {
  return /^((evacuation )?advisory|level 1 be ready)$/i.test(wording ?? '');
}

const LONGEST = { wording: 40, zone: 60, notes: 900 };

/** Wording that we do not know is passed on as it is. */
function zoneOf(wording: unknown, zone: unknown, notes: unknown, date: unknown, county?: unknown): Zone {
  const words = textOf(wording, LONGEST.wording);
  const [, order, warning] = /^(?:evacuation )?(?:(order)|(warning|alert))$/i.exec(words ?? '') ?? [];
  return {
    level: order ? 'order' : warning ? 'warning' : 'other',
    wording: words,
    zone: textOf(zone || county, LONGEST.zone),
    ...(!zone && { isUnnamed: true }),
    notes: textOf(notes, LONGEST.notes),
    datedAt: timeOf(date),
  };
}

function joined(...parts: unknown[]): string {
  return [...new Set(parts)].filter(Boolean).join(': ');
}

const CAL_OES: OrderList<Zone> = {
  agency: 'Cal OES',
  credit: 'Cal OES',
  service: 'CALOES',
  urls: [
    'https://services.arcgis.com/BLN4oKB0N1YSgvY8/arcgis/rest/services/CA_EVACUATIONS_CalOESHosted_view/FeatureServer/0',
  ],
  states: ['California'],
  probedAt: [-120.33, 39.32],
  knownBy: 'ZONE_ID',
  // Its other date, EditDate, is only when the state last copied the counties' lists.
  read: ({ STATUS, ZONE_NAME, ZONE_ID, COUNTY, EVENT_TYPE, CRITICAL_INFO, PUBLIC_INFO, NOTES, EDIT_DATE }) =>
    zoneOf(STATUS, ZONE_NAME || ZONE_ID, joined(EVENT_TYPE, CRITICAL_INFO, PUBLIC_INFO, NOTES), EDIT_DATE, COUNTY),
};

const OREGON_LEVELS: Record<string, Pick<Zone, 'level' | 'wording'>> = {
  1: { level: 'other', wording: 'Level 1 Be Ready' },
  2: { level: 'warning', wording: 'Level 2 Be Set' },
  3: { level: 'order', wording: 'Level 3 Go Now' },
};

const OREGON: OrderList<Zone> = {
  agency: 'Oregon OEM',
  credit: 'Oregon Department of Emergency Management',
  service: 'OREGON_OEM',
  urls: [
    'https://services.arcgis.com/uUvqNMGPm7axC2dD/arcgis/rest/services/Fire_Evacuation_Areas_Public/FeatureServer/0',
  ],
  // Never ask for every field: the layer holds its staff's names, e-mail addresses and phone numbers.
  fields: 'Fire_Evacuation_Level,County,Evac_Area_Name,Fire_Name,HazardType,created_date',
  states: ['Oregon'],
  probedAt: [-121.8, 44.26],
  knownBy: 'Fire_Evacuation_Level',
  // Its last_edited_date moves every 15 minutes, whether or not the order has changed.
  read: ({ Fire_Evacuation_Level: level, Evac_Area_Name, County, HazardType, Fire_Name, created_date }) => ({
    ...zoneOf(
      level && `Level ${level}`,
      Evac_Area_Name,
      joined(HazardType === 'Other' ? null : HazardType, Fire_Name),
      created_date,
      County,
    ),
    ...OREGON_LEVELS[Number(level)],
  }),
};

const BRITISH_COLUMBIA: OrderList<Zone> = {
  agency: 'BC',
  credit: 'Province of British Columbia',
  service: 'BC_EVAC',
  urls: [
    'https://services6.arcgis.com/ubm4tcTYICKBpist/ArcGIS/rest/services/Evacuation_Orders_and_Alerts/FeatureServer/0',
  ],
  fields: 'EVENT_NAME,EVENT_TYPE,ORDER_ALERT_NAME,ORDER_ALERT_STATUS,ISSUING_AGENCY,DATE_MODIFIED',
  states: ['British Columbia'],
  probedAt: [-120.5, 49.46],
  knownBy: 'ORDER_ALERT_STATUS',
  read: ({ ORDER_ALERT_STATUS: status, ORDER_ALERT_NAME, EVENT_TYPE, EVENT_NAME, DATE_MODIFIED }) =>
    zoneOf(status, ORDER_ALERT_NAME, joined(EVENT_TYPE, EVENT_NAME), DATE_MODIFIED),
};

export const EVACUATION_LISTS: OrderKind<Zone> = {
  topic: 'evacuations',
  lists: [CAL_OES, OREGON, BRITISH_COLUMBIA],
  cache: { freshFor: 5 * MINUTE, keepFor: 3 * DAY },
  readPlain(fields) {
    const field = fieldsIn(fields);
    return zoneOf(
      field('status', 'level'),
      field('zone', 'zone name', 'name'),
      field('notes'),
      field('date', 'edit date'),
    );
  },
  isLifted: ({ wording }) => LIFTED.test(wording ?? ''),
};
