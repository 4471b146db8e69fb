// An embedder's source, as one of our retrieving tools.
import { z } from 'zod';
import type { Source, SourceContext } from '../../../bin/library.d.mts';
import { messageOf, NamedError, SourceError, UserError } from '../../errors.ts';
import { Collector } from '../../formats/collector.ts';
import { collectGeoJson, isGeoJson } from '../../formats/geojson.ts';
import { expand, toGeoJsonBox } from '../../geo/box.ts';
import { Fact } from '../../languages/fact.ts';
import { inSentence } from '../../languages/words.ts';
import { findPlace } from '../../places/find-place.ts';
import type { StyleLayer } from '../../store/layer.ts';
import { toIso } from '../../time.ts';
import type { RetrievalContext, Retrieved, Retriever } from '../../tools/tool.ts';
import { overlayLook } from './file-layers.ts';
import { checkedStyle } from './style.ts';

/** Layers of these types are measured, and so must come from our own tools. */
const OUR_TYPES = /^(wildfires|hotspots|heatmap|trail|satellite)$/;

const having = (method: string, what: string): z.ZodType =>
  z.custom((value) => typeof Object(value)[method] === 'function', `must be ${what}`);
const DEFINITION = z.object({
  name: z.string(),
  description: z.string(),
  label: z.string().min(1),
  input: having('safeParse', 'a schema such as z.object({ location: z.string() })'),
  retrieve: having('call', 'a function'),
});

export function sourceTool<Input>(source: Source<Input>): Retriever<Input> & { style: StyleLayer[] } {
  const [issue] = DEFINITION.safeParse(source).error?.issues ?? [];
  if (issue) {
    throw new UserError('bad-usage', `defineSource: ${issue.path.join('.')}: ${issue.message}.`, {
      hint: 'examples/water-source.mjs shows a whole source.',
    });
  }
  const { name, description, input, label } = source;
  const type = /^(?:retrieve_)?([\w-]{1,100}?)(?:_layer)?$/.exec(name)?.[1];
  if (!type || OUR_TYPES.test(type)) {
    throw new UserError('bad-usage', `A source cannot be called ${name}.`, {
      hint: 'Name it like retrieve_water_layer.',
    });
  }
  const look = { ...overlayLook(label, source.style && checkedStyle(source.style, name)), type };

  async function retrieve(given: Input, context: RetrievalContext): Promise<Retrieved> {
    const { geojson, facts, credit } = await source.retrieve(given, sourceContext(label, context));
    if (!isGeoJson(geojson)) throw new Error('it gave no GeoJSON');
    const collector = new Collector(label);
    collectGeoJson(geojson, collector);
    const { features, warnings } = collector.finish();
    const retrievedAt = context.now();
    const sources = [{ name: label, credit, status: 'ok' as const, asOf: toIso(retrievedAt) }];
    const layer = { ...look, title: label, features, sources, warnings, retrievedAt };
    return {
      layer,
      summary: facts && { ...facts, ref: new Fact('ifCited', () => describe(label, features.count, facts)) },
    };
  }

  return {
    style: look.style,
    name,
    description,
    input,
    layerType: type,
    retrieve: (given, context) =>
      retrieve(given, context).catch((error) => {
        if (error instanceof NamedError) throw error;
        const message = `${label} could not be loaded${context.services.http.quote(messageOf(error))}.`;
        throw new SourceError('source-unavailable', message, { hint: 'Try again in a few minutes.', cause: error });
      }),
  };
}

/** A source has no sentences of its own, so its figures are given as they stand. */
function describe(label: string, count: number, facts: Record<string, unknown>): string {
  const details = Object.entries(facts).map(
    ([name, value]) => `, ${name} ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return `${inSentence(`${label}: ${count}${details.join('')}`, 150)}.`;
}

function sourceContext(label: string, context: RetrievalContext): SourceContext {
  const { signal, services } = context;
  return {
    signal,
    async findPlace(words, radiusMiles = 0) {
      const { name, box } = await findPlace(words, context);
      return { name, bbox: toGeoJsonBox(expand(box, radiusMiles)) };
    },
    getJson: (url, query) => services.http.json({ label, url, query, signal }),
  };
}
