// Adds a source of water points, and maps them with the trail. Run it: node examples/water-source.mjs
import { createApp, defineSource, z } from 'ridgetext';

// Invented. A real source would call `getJson(url)` instead.
const SPRINGS = [
  [-121.36, 47.455],
  [-121.23, 47.485],
  [-121.145, 47.6],
  [-121.11, 47.7],
  [-122.1, 44.2],
];

const water = defineSource({
  name: 'retrieve_water_layer',
  description: 'Queue springs and streams where hikers can find water.',
  input: z.object({ location: z.string() }),
  label: 'Water',
  style: [{ type: 'circle', paint: { 'circle-color': '#1565c0', 'circle-radius': 11 } }],
  async retrieve({ location }, { findPlace }) {
    const { name, bbox } = await findPlace(location, 5);
    const [west, south, east, north] = bbox;
    const coordinates = SPRINGS.filter(([lon, lat]) => lon > west && lon < east && lat > south && lat < north);
    return { geojson: { type: 'MultiPoint', coordinates }, facts: { place: name, springs: coordinates.length } };
  },
});

// With ANTHROPIC_API_KEY set, `app.respond('water on the PCT?')` would let Claude choose the tool.
const app = await createApp({ sample: true, tools: [water] });
const session = 'water-example';
console.log(await app.callTool('retrieve_trail_layer', { trailName: 'PCT' }, { session }));
console.log(await app.callTool('retrieve_water_layer', { location: 'PCT' }, { session }));
console.log((await app.render({ session })).path);
await app.close();
