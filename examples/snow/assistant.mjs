// A whole assistant for another subject. Its zones, ratings and routes are invented.
// With no key: ridgetext test examples/snow/conversation.yaml
// With one:    ridgetext chat --assistant examples/snow/assistant.mjs
import { defineAssistant, defineSource, defineTool, z } from 'ridgetext';

const collection = (type, rows) => ({
  type: 'FeatureCollection',
  features: rows.map(([properties, coordinates]) => ({ type: 'Feature', properties, geometry: { type, coordinates } })),
});
const ring = (...corners) => [[...corners, corners[0]]];

// biome-ignore format: one feature a line
const ZONES = collection('Polygon', [
  [{ name: 'North Bowl', rating: 4 }, ring([-121.46, 47.452], [-121.44, 47.458], [-121.43, 47.448], [-121.45, 47.44])],
  [{ name: 'East Gully', rating: 3 }, ring([-121.42, 47.446], [-121.4, 47.45], [-121.396, 47.436], [-121.415, 47.433])],
  [{ name: 'Old Glades', rating: 1 }, ring([-121.46, 47.425], [-121.44, 47.43], [-121.435, 47.418], [-121.455, 47.414])],
]);
// biome-ignore format: one feature a line
const ROUTES = collection('LineString', [
  [{ name: 'Skyline Traverse' }, [[-121.47, 47.444], [-121.44, 47.45], [-121.424, 47.441], [-121.39, 47.442]]],
  [{ name: 'Valley Loop' }, [[-121.428, 47.412], [-121.422, 47.424], [-121.4, 47.426], [-121.395, 47.414]]],
]);

// A source's GeoJSON stays in the store. The model gets its id and one sentence.
const zones = defineSource({
  name: 'retrieve_zones_layer',
  description: 'Queue the avalanche zones. Each has a name, and a rating from 1 (low) to 5 (extreme).',
  input: z.object({}),
  label: 'Avalanche zones',
  retrieve: async () => ({ geojson: ZONES, credit: 'invented' }),
});

const routes = defineSource({
  name: 'retrieve_routes_layer',
  description: 'Queue the ski routes. Each has a name.',
  input: z.object({}),
  label: 'Ski routes',
  retrieve: async () => ({ geojson: ROUTES, credit: 'invented' }),
});

// A tool reads a stored layer by its id, and states facts for the model to cite.
const worst = defineTool({
  name: 'worst_rating',
  description: 'The highest rating in a layer of zones.',
  input: z.object({ layerId: z.string() }),
  async run({ layerId }, { layer, fact }) {
    const { features } = await layer(layerId);
    const [{ name, rating }] = features.map(({ properties }) => properties).sort((a, b) => b.rating - a.rating);
    return { worst: fact(`The highest rating is ${rating} of 5, in ${name}.`) };
  },
});

export default defineAssistant({
  name: 'SnowText',
  prompt: 'You answer skiers about avalanche danger. Send a map with any answer about routes.',
  help: 'Ask which routes cross avalanche zones, or where the danger is highest.',
  tools: [zones, routes, worst],
});
