// The shapes of the zones that alerts are issued for.
import pLimit from 'p-limit';
import { ignoreNamed, SourceError, sourceFailed } from '../../../base/errors.ts';
import { DAY } from '../../../base/time.ts';
import { toFeatures } from '../../../engine/feeds/clients/pages.ts';
import type { Services } from '../../../engine/feeds/feed.ts';
import { withFeatures } from '../../../engine/store/cache.ts';
import { isObject } from '../../../formats/geojson.ts';
import type { Features } from '../../../geo/features.ts';
import { nwsRequest, pathOf } from '../../feeds/nws.ts';

const ZONE_POLICY = { freshFor: 30 * DAY, keepFor: 400 * DAY };
const MOST_ZONES = 150;
const ZONES_AT_ONCE = 6;

/**
 * Each zone's shape, by its link. A hiker is waiting, so it gives up after several failures in a row, or when the
 * turn's time is up.
 */
export async function zoneShapes(
  services: Services,
  links: string[],
  signal?: AbortSignal,
): Promise<Map<string, Features>> {
  const shapes = new Map<string, Features>();
  const giveUp = new AbortController();
  const either = AbortSignal.any([giveUp.signal, ...(signal ? [signal] : [])]);
  let failuresInARow = 0;
  const fetchOne = async (link: string): Promise<void> => {
    try {
      either.throwIfAborted();
      shapes.set(link, await zoneShape(services, pathOf(link, 'zones'), either));
      failuresInARow = 0;
    } catch (error) {
      if (giveUp.signal.aborted) return;
      if (!(error instanceof SourceError)) throw error;
      if (++failuresInARow >= ZONES_AT_ONCE) giveUp.abort();
    }
  };
  const fetchAll = (): Promise<unknown> =>
    pLimit(ZONES_AT_ONCE).map([...new Set(links)].slice(0, MOST_ZONES), fetchOne);
  await services.cache.inTime({ source: 'NWS zones' }, fetchAll).catch(ignoreNamed);
  return new Map(shapes);
}

async function zoneShape({ http, cache }: Services, path: string, signal?: AbortSignal): Promise<Features> {
  const { value } = await cache.through(
    `nws:${path}`,
    ZONE_POLICY,
    withFeatures<{ features: Features }>(),
    async () => {
      const body = await http.json({ ...nwsRequest(path), retries: 1, signal });
      const features = shapeOf(isObject(body) && body.geometry);
      if (!features) throw sourceFailed('NWS sent a zone with no shape.');
      return { features };
    },
  );
  return value.features;
}

export function shapeOf(geometry: unknown): Features | undefined {
  try {
    const shape = toFeatures([{ type: 'Feature', geometry }], 'NWS');
    return shape.indices('Polygon').length > 0 ? shape : undefined;
  } catch (error) {
    if (error instanceof SourceError) return undefined;
    throw error;
  }
}
