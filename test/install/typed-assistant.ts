// A user's module, which must compile under strict. Each expected error shows that a type is not `any`.
import { createApp, defineAssistant, defineSource, defineTool, type Report, UserError, z } from 'ridgetext';

const zones = defineSource({
  name: 'retrieve_zones_layer',
  description: 'Queue the avalanche zones.',
  input: z.object({ location: z.string(), days: z.number().default(1) }),
  label: 'Avalanche zones',
  async retrieve(input, { findPlace, getJson }) {
    // @ts-expect-error
    input.region;
    const { name, bbox } = await findPlace(input.location);
    const geojson = await getJson('https://example.org/zones', { bbox: bbox.join(), days: input.days.toFixed() });
    return { geojson, text: `These are the zones around ${name}.` };
  },
});

const rating = defineTool({
  name: 'first_rating',
  description: 'The rating of the first zone in a layer.',
  input: z.object({ layerId: z.string() }),
  async run({ layerId }, { layer, fact }) {
    // @ts-expect-error
    layerId.toFixed();
    const { features } = await layer(layerId);
    if (features[0].geometry.type !== 'Polygon') throw new UserError('no-zone', 'No zone.', { hint: 'Queue some.' });
    return { rating: fact(`The rating is ${Math.round(features[0].properties.rating)}.`) };
  },
});

const assistant = defineAssistant({ name: 'SnowText', prompt: 'Snow.', help: 'Ask.', tools: [zones, rating] });
const app = await createApp({ assistant });
await createApp({ assistant: 'snow.mjs', tools: [rating] });
await app.render({ from: 'last', without: ['zones'], bbox: [-122, 47, -121, 48] });
// @ts-expect-error
await app.render({ batch: 'jobs.jsonl' });
// @ts-expect-error
await app.report({ heading: 'west' });
export const report: Report = await app.report({ trail: ['PCT', 'CDT'] });
