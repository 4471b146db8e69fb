// The source of a fire's growth: it finds the fire, and fetches its earlier outlines.

import { z } from 'zod';
import { UserError } from '../../../base/errors.ts';
import { DEFAULT_RADIUS_MILES } from '../../../base/limits.ts';
import { hasAnswered } from '../../../base/status.ts';
import { quoted, truncate } from '../../../base/text.ts';
import { HOUR } from '../../../base/time.ts';
import type { Layer } from '../../../engine/store/layer.ts';
import type { RetrievalContext, Retrieved } from '../../../engine/tools/tool.ts';
import { acresWithin } from '../../../geo/area.ts';
import { concatFeatures, FeaturesBuilder, noFeatures } from '../../../geo/builder.ts';
import type { Features } from '../../../geo/features.ts';
import { gapMiles } from '../../../geo/gap.ts';
import { findFire, namesFire } from '../../../places/find-fire.ts';
import { findPlace, type Place } from '../../../places/find-place.ts';
import type { Around, LayerSource } from '../../../toolkit/source.ts';
import { searchOf } from '../../../toolkit/source.ts';
import { searchLayer } from '../../feeds/layer-source.ts';
import { requireAnswer, requireAnswerUnlessSkipped, skippedWarnings } from '../../feeds/search.ts';
import type { Fire } from '../../hazards/fire/fire.ts';
import { FIRE_SOURCE } from '../../hazards/fire/source.ts';
import { compassPoint } from '../../languages/words.ts';
import { DAILY_PERIMETERS, outlinesOf } from './daily-perimeters.ts';
import { growthFact, growthOf } from './fact.ts';
import { GROWTH_TYPE, growthFeatures, growthLook } from './look.ts';
import { burnPeriodOf, type Series, seriesOf } from './series.ts';

interface FoundGrowth {
  layer: Layer;
  fire?: Fire;
  series?: Series;
}

export const GROWTH: LayerSource<{ fire: string }> = {
  name: 'retrieve_growth_layer',
  description: 'How much a fire has grown, and towards which side. Queues its outlines by age.',
  input: z.strictObject({
    fire: z.string().trim().min(1).max(300).describe('As "Bear Fire", or a place for the nearest'),
  }),
  kinds: ['growth'],
  help: "a fire's outlines by age; for a place, the nearest fire's",
  layerType: GROWTH_TYPE,
  ignoresCase: true,
  feeds: [DAILY_PERIMETERS],
  inputFor: ({ location }) => ({ fire: location }),
  layerAround: async (around, context) => (await find(around, context)).layer,
  retrieve,
};

async function retrieve({ fire: words }: { fire: string }, context: RetrievalContext): Promise<Retrieved> {
  const place = await findFireOrPlace(words, context);
  const { layer, fire, series } = await find({ place, radiusMiles: DEFAULT_RADIUS_MILES }, context);
  (fire ? requireAnswerUnlessSkipped : requireAnswer)('growth', place, layer);
  if (!fire)
    throw new UserError(
      'fire-not-found',
      `No wildfire is listed within ${DEFAULT_RADIUS_MILES} mi of ${quoted(place.name)}, though new ones can be missing.`,
      {
        hint: 'Name the fire, as in "Bear Fire".',
      },
    );
  const growth = series?.stages.length ? growthOf(series) : undefined;
  const { acres, acresGrown = null, bearing = null, span = null } = growth ?? {};
  const summary = {
    fire: truncate(fire.name, 40),
    acres: acres === undefined ? null : Math.round(acres),
    acresGrown: acresGrown && Math.round(acresGrown),
    towards: compassPoint(bearing) ?? null,
    inHours: span && Math.round(span / HOUR),
    ref: growthFact(fire.name, growth, context.feeds.origin?.now ?? context.now()),
  };
  return { layer, summary };
}

/** A bare name is tried as a fire first, and then as a place. */
async function findFireOrPlace(words: string, context: RetrievalContext): Promise<Place> {
  if (namesFire(words)) return findFire(words, context);
  const fire = /^\p{L}[\p{L} ]*$/u.test(words)
    ? await findFire(`${words} Fire`, context).catch(unlessUnknown)
    : undefined;
  return fire ?? findPlace(words, context);
}

function unlessUnknown(error: unknown): undefined {
  if (!(error instanceof UserError && error.code === 'fire-not-found')) throw error;
}

async function find(around: Around, context: RetrievalContext): Promise<FoundGrowth> {
  const { place } = around;
  const today = (await searchLayer(FIRE_SOURCE, around, context)).layer;
  const [index] = today.features
    .indices()
    .filter((at) =>
      place.fire
        ? today.features.properties[at].name === place.fire
        : today.features.properties[at].category !== 'prescribed',
    )
    .sort((a, b) => gapMiles(place.box, today.features.box(a)) - gapMiles(place.box, today.features.box(b)));
  const common = { origin: today.origin, retrievedAt: today.retrievedAt };
  if (index === undefined)
    return {
      layer: {
        ...growthLook(noFeatures()),
        ...common,
        title: `Growth near ${place.name}`,
        features: noFeatures(),
        sources: today.sources,
        warnings: [],
      },
    };

  const fire = today.features.properties[index] as Fire;
  const search = searchOf({ place: { name: fire.name, box: today.features.box(index) }, radiusMiles: 1 }, context);
  const { data, sources } = await context.feeds.fetch(DAILY_PERIMETERS, {
    ...search,
    input: { fire },
  });
  const series = sources.some(hasAnswered)
    ? seriesOf(withToday(outlinesOf(data, fire), today.features, index))
    : undefined;
  const features = series ? growthFeatures(series) : noFeatures();
  const layer = {
    ...growthLook(features),
    ...common,
    title: `Growth of ${fire.name}`,
    features,
    sources,
    warnings: skippedWarnings(sources),
  };
  return { layer, fire, series };
}

/** Adds the current outline if it is the largest yet, as the daily layer can lag behind. */
function withToday(daily: Features, today: Features, index: number): Features {
  if (today.shape(index) !== 'Polygon') return daily;
  const largest = Math.max(0, ...daily.indices('Polygon').map((at) => acresWithin(daily.parts(at))));
  if (acresWithin(today.parts(index)) <= largest * 1.01) return daily;
  const periods = daily.properties.map(burnPeriodOf);
  const properties = { ...today.properties[index], BurnPeriod: Math.max(0, ...periods) + 1 };
  return concatFeatures([daily, new FeaturesBuilder().copy(today, index, properties).build()]);
}
