import { type Box, encloses, intersection, overlaps } from '../../../geo/box.ts';
import type { CachePolicy } from '../../store/cache.ts';
import { askOfArea, notCovered, pastCoverage, snapOutwards, within } from '../cached.ts';
import type { Feed } from '../feed.ts';
import { GEOJSON_FILE } from '../geojson-file.ts';
import { searchProbe } from '../probe.ts';
import { type ArcGisQuery, queryArcGis } from './arcgis.ts';

interface ArcGisLayer extends Pick<Feed, 'name' | 'file'>, Pick<ArcGisQuery, 'url' | 'orderBy'> {
  credit: string;
  /** As in RIDGETEXT_URL_<service>. */
  service: string;
  cache: CachePolicy & { key: string };
  /** Where it has data, and what to say of a place elsewhere. */
  coverage?: { box: Box; otherwise: string };
}

/** The feed of one ArcGIS feature layer, which is how most agencies publish. */
export function arcGisFeed({ name, credit, file, cache, coverage, ...query }: ArcGisLayer): Feed {
  const feed: Feed = {
    name,
    credit,
    file,
    format: GEOJSON_FILE,
    probe: searchProbe({ name, service: query.service, url: query.url }, (...asked) => feed.fetch(...asked)),
    async fetch(services, { place, box, signal }) {
      if (coverage && !overlaps(coverage.box, place)) return notCovered(this, coverage.otherwise);
      const area = snapOutwards(box);
      const { features, source } = await askOfArea(services, { name, credit }, { ...cache, area }, () =>
        queryArcGis(services.http, { ...query, label: credit, box: area, signal }),
      );
      const isCovered = !coverage || encloses(coverage.box, box);
      return {
        data: within(features, box),
        sources: [source],
        searched: isCovered ? box : intersection(box, coverage.box),
        warnings: isCovered ? [] : [pastCoverage(credit)],
      };
    },
  };
  return feed;
}
