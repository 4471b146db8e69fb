import { truncate } from '../../../base/text.ts';
import type { Fetched, Search } from '../../../engine/feeds/feed.ts';
import type { Feeds } from '../../../engine/feeds/feeds.ts';
import { concatFeatures } from '../../../geo/builder.ts';
import type { Features } from '../../../geo/features.ts';
import type { LayerDefinition } from '../../feeds/layer-source.ts';
import type { SearchResult } from '../../feeds/search.ts';
import { mergeOutcomes, skippedWarnings } from '../../feeds/search.ts';
import { lacksCanadasList, withBorders } from './coverage.ts';
import { asCanadianIncidents, CANADIAN_INCIDENTS } from './cwfif.ts';
import { asCanadianOutlines, CANADIAN_PERIMETERS } from './cwfis.ts';
import type { Fire } from './fire.ts';
import { idOfFire } from './fire.ts';
import { joinCanadianFires } from './join-canadian.ts';
import { WILDFIRE_LOOK, withOutlineZoom } from './look.ts';
import { describeFire } from './sentences.ts';
import { INCIDENTS, mergeFires, PERIMETERS } from './wfigs.ts';

/** The fields that are stored, to recall a fire after it leaves the list. A feed's row has a hundred more. */
const RECALLED_FIELDS =
  'name id irwinId category acres containedPercent stageOfControl mappedAt discoveredAt state agency outlineZoom'.split(
    ' ',
  );

export const FIRE_FEEDS = [PERIMETERS, INCIDENTS, CANADIAN_INCIDENTS, CANADIAN_PERIMETERS];

export const FIRE_SOURCE: LayerDefinition<Features> = {
  name: 'retrieve_wildfire_layer',
  description: 'Queue current fires around a place.',
  kinds: ['wildfire', 'wildfires', 'fires'],
  help: 'fire perimeters, and fires with no outline yet',
  noun: 'fires',
  title: 'Fires',
  isRequired: true,
  feeds: FIRE_FEEDS,
  read(...given) {
    const fires = readFires(...given);
    return { ...fires, features: withOutlineZoom(fires.features) };
  },
  listing: {
    idOf: (features, index) => idOfFire(features.properties[index] as Fire),
    fieldsOf: (properties) => Object.fromEntries(RECALLED_FIELDS.map((field) => [field, properties[field]])),
  },
  look: WILDFIRE_LOOK,
  describeOne: describeFire,
  describe: ({ features, sources }) => ({
    largest: largestNames(features.properties as Fire[]),
    ...(lacksCanadasList(sources) && { warning: "Canada's list of fires was not checked, only its outlines." }),
  }),
};

export function readFires(fetched: Fetched[], search: Search, { onlyUsAndCanada }: Feeds, now: number): SearchResult {
  const [perimeters, incidents, list, outlines] = fetched;
  // A snapshot of Canada alone has no US files, and has not left anything out.
  const isInData = ({ sources }: Fetched): boolean => sources.some(({ status }) => status !== 'not-checked');
  const outcome = mergeOutcomes([list, outlines].some(isInData) ? fetched.filter(isInData) : [perimeters, incidents]);
  const canadian = joinCanadianFires(asCanadianOutlines(outlines.data), asCanadianIncidents(list.data), search.box);
  const fires = {
    ...outcome,
    meetsBorder: outcome.sources.some(({ country }) => country === 'CA'),
    features: concatFeatures([mergeFires(perimeters.data, incidents.data, now), canadian]),
    warnings: [...outcome.warnings, ...(isInData(outlines) ? skippedWarnings(list.sources) : [])],
  };
  return onlyUsAndCanada ? withBorders(fires, search) : fires;
}

function largestNames(fires: Fire[]): string[] {
  return fires
    .toSorted((a, b) => (b.acres ?? 0) - (a.acres ?? 0))
    .slice(0, 2)
    .map(({ name }) => truncate(name, 24));
}
