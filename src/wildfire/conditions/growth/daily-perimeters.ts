// NIFC's daily perimeters: every outline that a fire has had.

import { hasAnswered } from '../../../base/status.ts';
import { DAY, MINUTE } from '../../../base/time.ts';
import { ask } from '../../../engine/feeds/cached.ts';
import { queryArcGis, requireFeatureList } from '../../../engine/feeds/clients/arcgis.ts';
import type { Feed, Services } from '../../../engine/feeds/feed.ts';
import { GEOJSON_FILE } from '../../../engine/feeds/geojson-file.ts';
import { listAt } from '../../../formats/geojson.ts';
import { concatFeatures, filterFeatures } from '../../../geo/builder.ts';
import type { Features } from '../../../geo/features.ts';
import { type Fire, readFire } from '../../hazards/fire/fire.ts';
import { PERIMETERS, urlOf } from '../../hazards/fire/wfigs.ts';

export type FireIds = Pick<Fire, 'id' | 'irwinId' | 'name'>;

const SOURCE = { name: 'NIFC daily perimeters', credit: 'NIFC' };
const REQUEST = { label: 'NIFC', service: 'WFIGS', url: urlOf('WFIGS_Daily_Perimeters_Public') };
const POLICY = { freshFor: 15 * MINUTE, keepFor: 3 * DAY };
/** A fire can have over a hundred outlines, each of them large. The newest are all fetched, and the rest thinned. */
const MOST = { outlines: 40, newest: 16, fires: 5 };

export const DAILY_PERIMETERS: Feed = {
  ...SOURCE,
  file: 'growth.geojson',
  format: GEOJSON_FILE,
  probe: {
    ...REQUEST,
    name: SOURCE.name,
    ask: (services, signal) => rowIds(services, "attr_UniqueFireIdentifier='none'", signal),
  },
  /** Fetches the outlines of the fire that was asked for or, for a snapshot, of the largest fires in the box. */
  async fetch(services, search) {
    const current = await PERIMETERS.fetch(services, search);
    const asked = (search.input as { fire?: FireIds } | undefined)?.fire;
    const listed = current.data.properties.map((properties) => readFire(properties, true));
    const fires = asked ? [asked] : listed.sort((a, b) => (b.acres ?? 0) - (a.acres ?? 0)).slice(0, MOST.fires);
    const where = whereClause(fires);
    if (!where || !current.sources.some(hasAnswered))
      return {
        ...current,
        data: GEOJSON_FILE.empty(),
        sources: current.sources.map((each) => ({ ...each, ...SOURCE })),
      };
    const answers = await Promise.all(
      fires
        .map((fire) => whereClause([fire]))
        .filter(Boolean)
        .map((clause) =>
          ask(services, SOURCE, { key: `daily ${clause}`, ...POLICY }, () =>
            outlinesWhere(services, clause, search.signal),
          ),
        ),
    );
    const sources = [(answers.find(({ source }) => source.status !== 'ok') ?? answers[0]).source];
    return {
      data: concatFeatures(answers.map(({ features }) => features)),
      sources,
      searched: search.box,
      warnings: [],
    };
  },
};

/** Only an id made of letters, digits and hyphens goes into a query. Rows spell the IRWIN id with braces and without. */
function whereClause(fires: FireIds[]): string {
  const isPlain = (id: string | null): id is string => /^[\w-]+$/.test(id ?? '');
  return fires
    .flatMap(({ id, irwinId }) => [
      ...(isPlain(id) ? [`attr_UniqueFireIdentifier='${id}'`] : []),
      ...(isPlain(irwinId)
        ? ['poly_IRWINID', 'attr_IrwinID'].map((field) => `${field} IN ('${irwinId}','{${irwinId}}')`)
        : []),
    ])
    .join(' OR ');
}

async function outlinesWhere(services: Services, where: string, signal?: AbortSignal): Promise<Features> {
  const ids = await rowIds(services, where, signal);
  const older = ids.slice(0, -MOST.newest);
  const every = Math.ceil(older.length / (MOST.outlines - MOST.newest));
  const chosen = [...older.filter((_, at) => at % every === 0), ...ids.slice(-MOST.newest)];
  const thinned = ids.length > MOST.outlines ? `OBJECTID IN (${chosen})` : where;
  return queryArcGis(services.http, { ...REQUEST, where: thinned, signal });
}

/** The ids of the matching rows, oldest first, fetched without their geometry. */
async function rowIds({ http }: Services, where: string, signal?: AbortSignal): Promise<number[]> {
  const query = { where, outFields: 'OBJECTID', returnGeometry: 'false', orderByFields: 'BurnPeriod', f: 'geojson' };
  const { features } = requireFeatureList(http, REQUEST.label, await http.json({ ...REQUEST, query, signal }));
  return listAt(features)
    .map((row) => Number(Object(row).properties?.OBJECTID ?? Object(row).id))
    .filter(Number.isInteger);
}

/**
 * One fire's outlines, matched by either id or else by name: a third of the rows lack one id, and a hand-made file may
 * have neither.
 */
export function outlinesOf(features: Features, { id, irwinId, name }: FireIds): Features {
  return filterFeatures(features, (index) => {
    const own = readFire(features.properties[index], true);
    const isComparable = (id && own.id) || (irwinId && own.irwinId);
    return isComparable ? (!!id && own.id === id) || (!!irwinId && own.irwinId === irwinId) : own.name === name;
  });
}
