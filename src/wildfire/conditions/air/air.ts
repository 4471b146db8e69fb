// Air quality: the nearest reading, which is often far away, and so always comes with its place, distance and age.

import { z } from 'zod';
import { describeOrigin, hasAnswered, type SourceReport, sourceWarnings } from '../../../base/status.ts';
import { round, truncate } from '../../../base/text.ts';
import { describeAge } from '../../../base/time.ts';
import { Fact, fixedFact } from '../../../engine/facts/fact.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { statusOf } from '../../../engine/store/layer.ts';
import type { RetrievalContext } from '../../../engine/tools/tool.ts';
import { boxAt, type LonLat } from '../../../geo/box.ts';
import { noFeatures } from '../../../geo/builder.ts';
import { course } from '../../../geo/measure.ts';
import { describePoint } from '../../../places/coordinates/coordinates.ts';
import { findPlace, type Place } from '../../../places/find-place.ts';
import { location } from '../../../toolkit/inputs.ts';
import type { FactSource } from '../../../toolkit/source.ts';
import { middleOfPlace } from '../../../toolkit/source.ts';
import { requireAnswerUnlessSkipped, skippedField, skippedWarnings } from '../../feeds/search.ts';
import { compassPoint, PLAIN_ENGLISH } from '../../languages/words.ts';
import { AIRNOW, FURTHEST_READING_MILES } from './airnow.ts';
import type { AirReading } from './airnow-files.ts';

export interface Air {
  nearest?: AirReading & { miles: number; bearing: number | null };
  sources: SourceReport[];
  /** The place that the distance is from. Unset for the hiker. */
  from?: string;
  isInvented: boolean;
  /** The time that the reading's age counts from. */
  now: number;
}

/** Where each of EPA's categories begins. */
const CATEGORIES = [0, 51, 101, 151, 201, 301];

export function categoryOf(aqi: number, { airCategories } = PLAIN_ENGLISH): string {
  return airCategories[CATEGORIES.findLastIndex((least) => aqi >= least)];
}

export async function airAt(place: Place, { feeds, signal, now }: RetrievalContext): Promise<Air> {
  const point = place.point ?? middleOfPlace(place);
  const { data, sources } = await feeds.fetch(AIRNOW, { place: boxAt(point), box: boxAt(point), point, signal });
  const nearest = nearestTo(point, data);
  const none = {
    status: 'no-coverage',
    problem: `AirNow has no reading within ${FURTHEST_READING_MILES} miles.`,
  } as const;
  return {
    nearest,
    sources: sources.map((source) => (nearest || !hasAnswered(source) ? source : { ...source, ...none })),
    from: place.isHiker ? undefined : place.point ? place.name : nameOfMiddle(place, point),
    isInvented: feeds.origin?.label === 'SAMPLE',
    now: feeds.origin?.now ?? now(),
  };
}

function nearestTo(point: LonLat, readings: AirReading[]): Air['nearest'] {
  const [nearest] = readings
    .map((reading) => ({ ...reading, ...course(point, reading.point) }))
    // Two monitors at one site may differ.
    .sort((a, b) => a.miles - b.miles || b.observedAt.localeCompare(a.observedAt) || b.aqi - a.aqi);
  return nearest?.miles <= FURTHEST_READING_MILES
    ? { ...nearest, bearing: nearest.miles > 0 ? nearest.bearing : null }
    : undefined;
}

function nameOfMiddle({ onTrail }: Place, point: LonLat): string {
  if (!onTrail) return describePoint(point);
  const { trail, shortName } = onTrail;
  return `${shortName} mi ${round(trail.toTrailMile(trail.route.miles / 2), 0)}`;
}

export const AIR_NOT_CHECKED = fixedFact('answer', 'airNotChecked');

/** AirNow's terms ask that a reading be called preliminary and credited, so it is never told without that. */
export function airFact({ nearest, from, isInvented, now }: Air): Fact {
  if (!nearest) return AIR_NOT_CHECKED;
  const { aqi, place, miles, bearing, observedAt, agency } = nearest;
  return new Fact(
    'answer',
    (words) => {
      const where = words.away(words.reach(miles, bearing), from === undefined ? words.you : inSentence(from));
      const credits = [agency && inSentence(agency, 60), !isInvented && 'EPA AirNow'].filter(Boolean).join('/');
      return words.air(
        aqi,
        categoryOf(aqi, words),
        inSentence(place, 40),
        where,
        words.ago(now - Date.parse(observedAt)),
        credits,
      );
    },
    { key: `air at ${place}` },
  );
}

export const AIR: FactSource<{ location: string }> = {
  name: 'get_air_quality',
  description: 'The nearest measured smoke pollution (PM2.5 AQI) to a place, with its distance and age.',
  input: z.strictObject({ location }),
  feeds: [AIRNOW],
  async answer({ location }, context) {
    const place = await findPlace(location, context);
    const air = await airAt(place, context);
    const { nearest, sources, now } = air;
    requireAnswerUnlessSkipped('air quality', place, { features: noFeatures(), sources, warnings: [] });
    const ref = airFact(air);
    const { origin } = context.feeds;
    const reading = nearest && {
      aqi: nearest.aqi,
      category: categoryOf(nearest.aqi),
      place: nearest.place,
      distanceMiles: round(nearest.miles, 1),
      direction: compassPoint(nearest.bearing),
      observedAt: nearest.observedAt,
      observedAgo: describeAge(now - Date.parse(nearest.observedAt)),
      note: 'Preliminary data. Air near a fire can be far worse.',
    };
    return {
      result: {
        from: truncate(air.from ?? place.name, 50),
        ...(reading ?? { aqi: null, ...skippedField(sources) }),
        ...(origin && { data: describeOrigin(origin) }),
        ref,
      },
      details: {
        status: statusOf({ sources }),
        warnings: [...sourceWarnings({ sources }), ...skippedWarnings(sources)],
        facts: [ref],
      },
    };
  },
};
