// The feed of a user's own source: its `retrieve`, cached, saved in snapshots and probed.
import { createHash } from 'node:crypto';
import { messageOf, NamedError, SourceError, sourceFailed, type Warning } from '../../errors.ts';
import { Collector } from '../../formats/collector.ts';
import { collectGeoJson, isGeoJson } from '../../formats/geojson.ts';
import { boxAt, expand, toGeoJsonBox } from '../../geo/box.ts';
import { noFeatures } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { toGeoJson } from '../../geo/geojson.ts';
import { findPlace } from '../../places/find-place.ts';
import { withFeatures } from '../../store/cache.ts';
import type { Subject } from '../../store/layer.ts';
import { DAY, MINUTE } from '../../time.ts';
import { reportOn, unanswered } from '../feeds/cached.ts';
import type { Feed, FileFormat, Search, Services } from '../feeds/feed.ts';
import { GEOJSON_FILE } from '../feeds/geojson-file.ts';
import { inputFor, type SourceContext, type SourceDefinition } from './definition.ts';

export interface OwnData {
  features: Features;
  facts?: Record<string, unknown>;
  credit?: string;
  /** The place that it was retrieved for. */
  placeName?: string;
  warnings: Warning[];
}

const FRESH_MINUTES = 5;
const PROBED_PLACE: Subject = { name: '47.43,-121.41', box: boxAt([-121.41, 47.43]) };

const OWN_FILE: FileFormat<OwnData> = {
  empty: () => ({ features: noFeatures(), warnings: [] }),
  async load(bytes, label, now) {
    const { data: features, lost } = await GEOJSON_FILE.load(bytes, label, now);
    const { facts, savedFor } = JSON.parse(new TextDecoder().decode(bytes));
    return { data: { features, facts: facts && { ...facts, savedFor }, placeName: savedFor, warnings: [] }, lost };
  },
  save: ({ features, facts, placeName }) =>
    `${JSON.stringify({ ...toGeoJson(features), facts, savedFor: placeName })}\n`,
  // Its facts are about all of its features, and only the source knows how far it looks.
  select: (data) => data,
};

export function ownFeed<Input>(definition: SourceDefinition<Input>, type: string): Feed<OwnData> {
  const { name, label, freshMinutes = FRESH_MINUTES } = definition;
  const policy = { freshFor: freshMinutes * MINUTE, keepFor: freshMinutes * MINUTE + DAY };
  return {
    name: label,
    file: `${type}.own.geojson`,
    format: OWN_FILE,
    isLiveUnlessSaved: true,
    probe: { name: label, ask: (services, signal) => retrieveAround(definition, services, PROBED_PLACE, { signal }) },
    async fetch(services, search) {
      const { place, asked } = search;
      const subject = { name: asked?.placeName ?? label, box: place };
      // With the function's text in the key, editing a source does not bring back its old answers.
      const about = JSON.stringify([subject, asked?.input ?? asked?.radiusMiles, String(definition.retrieve)]);
      const key = `own:${name}:${createHash('sha256').update(about).digest('hex')}`;
      try {
        const copy = await services.cache.through(key, policy, withFeatures<OwnData>(), () =>
          asked?.input === undefined
            ? retrieveAround(definition, services, subject, search)
            : retrieve(definition, asked.input as Input, services, subject, search),
        );
        const { value: data } = copy;
        const source = reportOn({ name: label, credit: data.credit }, copy, services.now());
        return { data, sources: [source], warnings: data.warnings };
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        const { source } = unanswered({ name: label }, 'unavailable', error.message);
        return { data: OWN_FILE.empty(), sources: [source], warnings: [] };
      }
    },
  };
}

type Asking = Pick<Search, 'asked' | 'signal'>;

/** Here we make up the input, so its refusal is the source's failure and not the user's. */
async function retrieveAround<Input>(
  definition: SourceDefinition<Input>,
  services: Services,
  place: Subject,
  asking: Asking,
): Promise<OwnData> {
  const given = inputFor(definition, { location: place.name, radiusMiles: asking.asked?.radiusMiles });
  const { data: input, success } = definition.input.safeParse(given);
  if (!success) throw sourceFailed(`${definition.label} needs more than a location, so only its tool can ask it.`);
  return retrieve(definition, input, services, place, asking).catch((error) => {
    throw error instanceof NamedError ? sourceFailed(error.message) : error;
  });
}

async function retrieve<Input>(
  definition: SourceDefinition<Input>,
  input: Input,
  { http }: Services,
  place: Subject,
  { asked, signal }: Asking,
): Promise<OwnData> {
  const { label } = definition;
  const context: SourceContext = {
    signal,
    async findPlace(words, radiusMiles = 0) {
      const { name, box } =
        asked && (asked.input || words !== place.name) ? await findPlace(words, asked.lookup) : place;
      return { name, bbox: toGeoJsonBox(expand(box, radiusMiles)) };
    },
    getJson: (url, query) => http.json({ label, url, query, signal }),
  };
  try {
    const { geojson, facts, credit } = await definition.retrieve(input, context);
    if (!isGeoJson(geojson)) throw new Error('it gave no GeoJSON');
    const collector = new Collector(label);
    collectGeoJson(geojson, collector);
    const { features, warnings } = collector.finish();
    return { features, warnings, facts, credit, placeName: place.name };
  } catch (error) {
    if (error instanceof NamedError) throw error;
    throw sourceFailed(`${label} could not be loaded${http.quote(messageOf(error))}.`);
  }
}
