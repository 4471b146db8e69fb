// The trailheads among the Forest Service's recreation sites.
import { queryArcGis } from '../../engine/feeds/clients/arcgis.ts';
import { pointsOf, textIn, tidyName } from './fields.ts';
import type { PlaceService } from './service.ts';

const URL = 'https://apps.fs.usda.gov/arcx/rest/services/EDW/EDW_RecInfraRecreationSites_02/MapServer/0/query';
const TRAILHEADS = "SITE_TYPE = 'TRAILHEAD'";

export const FOREST_TRAILHEADS: PlaceService = {
  name: 'USFS trailheads',
  credit: 'US Forest Service',
  service: 'USFS',
  url: URL,
  async fetch({ http }, wanted, signal) {
    // The service's names may have an apostrophe or an abbreviation, so only one word's stem is searched for.
    const narrowed =
      'box' in wanted
        ? { where: TRAILHEADS, box: wanted.box }
        : { where: `${TRAILHEADS} AND UPPER(SITE_NAME) LIKE '%${searchWord(wanted.name)}%'` };
    const request = { label: 'The Forest Service', service: this.service, url: URL, signal };
    const features = await queryArcGis(http, { ...request, ...narrowed, allowsUnplaced: true });
    return features.properties.flatMap((fields, at) => {
      const name = textIn(fields, /^site_name$/i, /^public_site_name$/i);
      return name ? { name: tidyName(name), kind: 'trailhead', points: pointsOf(features, at) } : [];
    });
  },
};

function searchWord(name: string): string {
  const words = name.toUpperCase().split(/[ -]/);
  const word = words.find((each) => !/^(MOUNT|SAINT|FORT|LAKE|NORTH|SOUTH|EAST|WEST)$/.test(each)) ?? words[0];
  return word.replace(/S$/, '');
}
