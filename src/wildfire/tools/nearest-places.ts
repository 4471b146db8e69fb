import { z } from 'zod';
import { UserError } from '../../base/errors.ts';
import type { ToolResult } from '../../base/result.ts';
import { mostThatFit } from '../../base/result.ts';
import { round, truncate } from '../../base/text.ts';
import { Fact, fixedFact, withTexts } from '../../engine/facts/fact.ts';
import { inSentence } from '../../engine/facts/words.ts';
import { type ActionContext, action } from '../../engine/tools/tool.ts';
import { centerOf } from '../../geo/box.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { findPlace } from '../../places/find-place.ts';
import { nearestTowns } from '../../places/nearest-towns.ts';
import type { Trail } from '../../places/trails/trail.ts';
import { location } from '../../toolkit/inputs.ts';
import { storedLayer } from '../../toolkit/query-layer.ts';
import { subjectOf } from '../assess/subject.ts';
import { compassPoint } from '../languages/words.ts';

const TOWNS_TOLD = 5;
const TOWNS_SENT = 3;
const NOT_A_WAY_OUT = fixedFact('scope', 'notAWayOut');

/** The gazetteer holds only the US and Canada, so a town further off than this is not the nearest one. */
const FURTHEST_MILES = 150;

export const nearestPlaces = action({
  name: 'nearest_places',
  description:
    'The towns nearest to a layer (a trail, fires) or a place, by straight-line distance. Not a route, and never a way out.',
  input: z
    .strictObject({ layerId: z.string().max(40).optional(), location: location.optional() })
    .refine(({ layerId, location }) => !layerId !== !location, 'give either layerId or location'),
  effect: 'reads',
  async run(input, context) {
    const { name, features, trail } = await measuredFrom(input, context);
    const towns = nearestTowns(features, TOWNS_TOLD).filter(({ miles }) => miles <= FURTHEST_MILES);
    if (towns.length === 0) {
      throw new UserError('place-not-found', `I know no town near ${name}.`, {
        hint:
          features.count > 0 ? 'Only towns in the US and Canada are known.' : 'That layer is empty; give a location.',
      });
    }
    const places = towns.map((town, at) => {
      const trailMile = trail && round(trail.toTrailMile(trail.route.locate(town.from).mile), 1);
      const featureName = trail ? undefined : features.properties[town.index].name;
      const from = featureName === undefined ? undefined : truncate(String(featureName), 24);
      const ref = new Fact(at === 0 ? 'answer' : at < TOWNS_SENT ? 'further' : 'more', (words) => {
        const origin = trailMile === undefined ? inSentence(from ?? name) : words.trailMile(String(trailMile));
        return words.town(inSentence(town.name), words.away(words.reach(town.miles, town.bearing), origin));
      });
      const direction = compassPoint(town.bearing);
      return { ref, name: truncate(town.name, 44), distanceMiles: round(town.miles, 3), direction, trailMile, from };
    });
    const telling = (count: number): ToolResult => ({
      from: truncate(name, 50),
      ...(trail && { mileage: trail.mileage }),
      places: places.slice(0, count),
    });
    return {
      result: telling(mostThatFit(places.length, (count) => withTexts(telling(count), context.words))),
      details: { facts: [...places.map(({ ref }) => ref), NOT_A_WAY_OUT] },
    };
  },
});

async function measuredFrom(
  { layerId, location = '' }: { layerId?: string; location?: string },
  context: ActionContext,
): Promise<{ name: string; features: Features; trail?: Trail }> {
  const { workspace, memory, signal } = context;
  if (layerId) {
    const layer = await storedLayer(layerId, context);
    const { trail } = subjectOf([layer]);
    return { name: layer.title, features: trail?.route.line ?? layer.features, trail };
  }
  const { name, point, box, onTrail } = await findPlace(location, { feeds: await workspace.feeds(), memory, signal });
  if (onTrail && !point) return { name, features: onTrail.trail.route.line, trail: onTrail.trail };
  return { name, features: new FeaturesBuilder().addPoint(point ?? centerOf(box)).build() };
}
