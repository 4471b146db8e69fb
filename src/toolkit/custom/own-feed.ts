// The feed of a user's own source: its `retrieve`, cached, saved in snapshots and probed.

import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import { messageOf, NamedError, SourceError, sourceFailed } from '../../base/errors.ts';
import { DAY, MINUTE } from '../../base/time.ts';
import { fallingShort, notCovered, reportOn, unanswered } from '../../engine/feeds/cached.ts';
import type { Feed, Probe, Search } from '../../engine/feeds/feed.ts';
import { withFeatures } from '../../engine/store/cache.ts';
import type { PlaceRef } from '../../engine/store/layer.ts';
import { Collector } from '../../formats/collector.ts';
import { collectGeoJson, isGeoJson } from '../../formats/geojson.ts';
import { boxAt } from '../../geo/box.ts';
import { findPlace } from '../../places/find-place.ts';
import { contextFor, inputFor, type SourceDefinition } from './definition.ts';
import { limitsOfSaved, OWN_FILE, type OwnData, optionsOf } from './own-file.ts';

const FRESH_MINUTES = 5;
const PROBED_PLACE: PlaceRef = { name: '47.43,-121.41', box: boxAt([-121.41, 47.43]) };

export function ownFeed<Input>(definition: SourceDefinition<Input>, type: string): Feed<OwnData> {
  const { label, freshMinutes = FRESH_MINUTES } = definition;
  const policy = { source: label, freshFor: freshMinutes * MINUTE, keepFor: freshMinutes * MINUTE + DAY };
  return {
    name: label,
    file: `${type}.own.geojson`,
    format: OWN_FILE,
    isLiveUnlessSaved: true,
    limitsOf: limitsOfSaved,
    probe: probeOf(definition),
    async fetch(services, search) {
      const { asked, signal } = search;
      const place = { name: asked?.placeName ?? label, box: search.place };
      const isOurQuestion = search.input === undefined;
      const { input, problem } = isOurQuestion
        ? inputAbout(definition, place, asked?.radiusMiles)
        : { input: search.input as Input, problem: undefined };
      if (problem) return notCovered(this, problem);
      const locate = async (words: string): Promise<PlaceRef> =>
        !asked || (isOurQuestion && words === place.name) ? place : findPlace(words, asked.lookup);
      try {
        const copy = await services.cache.through(
          answerCacheKey(definition, input, search),
          policy,
          withFeatures<OwnData>(),
          async () => ({
            ...(await retrieve(definition, input as Input, { http: services.http, locate, signal })),
            savedFor: { ...place, options: optionsOf(input) },
          }),
        );
        const { value: data } = copy;
        const source = reportOn({ name: label, credit: data.credit }, copy, services.now());
        return { data, sources: [data.lost ? fallingShort(source, data.lost) : source], warnings: data.warnings };
      } catch (error) {
        // If we built the input, the source's refusal of it is the source's failure, and not the user's mistake.
        if (!(error instanceof SourceError || (isOurQuestion && error instanceof NamedError))) throw error;
        const { source } = unanswered({ name: label }, 'unavailable', error.message);
        return { data: OWN_FILE.empty(), sources: [source], warnings: [] };
      }
    },
  };
}

function inputAbout<Input>(
  definition: SourceDefinition<Input>,
  { name }: PlaceRef,
  radiusMiles?: number,
): { input?: Input; problem?: string } {
  const { data, error } = definition.input.safeParse(inputFor(definition, { location: name, radiusMiles }));
  const [issue] = error?.issues ?? [];
  return {
    input: data,
    problem: issue && `${definition.label} was not asked: ${issue.path.join('.')}: ${issue.message}.`,
  };
}

function probeOf<Input>(definition: SourceDefinition<Input>): Probe {
  const { input, problem } = inputAbout(definition, PROBED_PLACE);
  return {
    name: definition.label,
    whyNot: problem,
    ask: ({ http }, signal) => retrieve(definition, input as Input, { http, locate: async () => PROBED_PLACE, signal }),
  };
}

/** The cache key covers the source's code, its input, and whatever decides which place a name means. */
function answerCacheKey<Input>(
  { name, label, retrieve }: SourceDefinition<Input>,
  input: unknown,
  { place, asked }: Search,
): string {
  const { memory, feeds } = asked?.lookup ?? {};
  const about = [label, String(retrieve), input, place, memory?.near, memory?.trail, feeds?.covers];
  const text = inspect(about, { depth: null, maxArrayLength: null, maxStringLength: null });
  return `own:${name}:${createHash('sha256').update(text).digest('hex')}`;
}

async function retrieve<Input>(
  definition: SourceDefinition<Input>,
  input: Input,
  access: Parameters<typeof contextFor>[1],
): Promise<OwnData> {
  const { label } = definition;
  try {
    const { geojson, facts, text, credit } = (await definition.retrieve(input, contextFor(label, access))) ?? {};
    if (!isGeoJson(geojson)) throw new Error('its retrieve must return { geojson }');
    const collector = new Collector(label);
    collectGeoJson(geojson, collector);
    const { features, warnings, isIncomplete } = collector.finish();
    const lost = isIncomplete ? warnings[0].message : undefined;
    return { features, warnings, lost, facts, text: text === undefined ? undefined : String(text), credit };
  } catch (error) {
    if (error instanceof NamedError) throw error;
    throw sourceFailed(`${label} could not be loaded${access.http.quote(messageOf(error))}.`);
  }
}
