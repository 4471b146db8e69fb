// Who lists closures, and what their records mean.

import { DAY, MINUTE } from '../../../base/time.ts';
import type { Properties } from '../../../geo/features.ts';
import { type FieldReader, fieldsIn, linkOf, textOf, timeOf } from '../agencies/fields.ts';
import type { OrderKind, OrderList } from '../agencies/lists.ts';

/** One shape of an order, which may have hundreds. */
export type ClosedShape = {
  /** The same for all the shapes of one order. */
  order: string | null;
  name: string | null;
  url: string | null;
  startsAt: string | null;
  /** It may be in the past, for an order that is still listed. */
  endsAt: string | null;
  agency?: string | null;
};

const LONGEST_NAME = 80;

/** Any other status leaves a closure in force. "Closed" and "Open" may be said of the order or of the land. */
const LIFTED = /^(inactive|expired|ended|lifted|rescinded|revoked|terminated|cancell?ed|reopened)$/i;

export function endDateField(field: FieldReader): unknown {
  return field('ClosureEndDate', 'endsAt', 'ends', 'end', 'end date', 'until', 'expires');
}

/** Both agencies keep lifted closures in their lists, and so may an export of one. */
function readClosure(fields: Properties): ClosedShape | undefined {
  const field = fieldsIn(fields);
  const isLifted = LIFTED.test(String(field('ClosureStatus')).trim()) || /^(no|false)$/i.test(String(field('Active')));
  if (isLifted) return undefined;
  const name = textOf(
    field('ClosureOrderName', 'name', 'title', 'closure', 'FireName', 'ClosureOrderNumber'),
    LONGEST_NAME,
  );
  return {
    order: textOf(field('ClosureOrderNumber', 'order', 'order number'), LONGEST_NAME) ?? name,
    name,
    url: linkOf(field('ClosureURLlink', 'Website2', 'url', 'link', 'website')),
    startsAt: timeOf(field('ClosureStartDate', 'startsAt', 'starts', 'start', 'start date')),
    endsAt: timeOf(endDateField(field)),
  };
}

const REGION_6 = 'https://services1.arcgis.com/gGHDlz6USftL5Pau/arcgis/rest/services/R06_FireClosureOrders_PublicView';

const FOREST_SERVICE: OrderList<ClosedShape> = {
  agency: 'USFS',
  credit: 'USDA Forest Service',
  service: 'USFS_R6',
  // Sites, then trails and roads, then areas.
  urls: [0, 1, 2].map((layer) => `${REGION_6}/FeatureServer/${layer}`),
  where: "ClosureStatus='Active'",
  fields: 'ClosureOrderName,ClosureOrderNumber,FireName,ClosureStatus,ClosureStartDate,ClosureEndDate,ClosureURLlink',
  states: ['Oregon', 'Washington'],
  probedAt: [-121.41, 47.43],
  knownBy: 'ClosureOrderNumber',
  read: readClosure,
};

const COALITION = 'https://services8.arcgis.com/WyuHwdftppQLa5KO/arcgis/rest/services';

const CDT_COALITION: OrderList<ClosedShape> = {
  agency: 'CDTC',
  credit: 'Continental Divide Trail Coalition',
  service: 'CDTC',
  urls: [
    'CDT_Alerts_view/FeatureServer/1',
    'CDT_Alerts_view/FeatureServer/2',
    'Area_Closures_view/FeatureServer/1',
  ].map((layer) => `${COALITION}/${layer}`),
  states: ['New Mexico', 'Colorado', 'Wyoming', 'Idaho', 'Montana'],
  onlyTrail: 'cdt',
  probedAt: [-106.8, 37.48],
  knownBy: 'Active',
  // A record of type "alert", as for a bear or a dry spring, closes nothing.
  read: (fields) => (/^alert$/i.test(String(fields.Type)) ? undefined : readClosure(fields)),
};

export const CLOSURE_LISTS: OrderKind<ClosedShape> = {
  topic: 'closures',
  lists: [FOREST_SERVICE, CDT_COALITION],
  cache: { freshFor: 30 * MINUTE, keepFor: 7 * DAY },
  readPlain: readClosure,
};
