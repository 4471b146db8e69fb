// The Pacific Crest Trail. Landmarks are at PCTA's 2026 miles, to within half a mile.
import type { KnownTrail, Landmark } from './known-trail.ts';

const root = 'https://services5.arcgis.com/ZldHa25efPFpMmfB/arcgis/rest/services';

const STATES = { CA: 'California', OR: 'Oregon', WA: 'Washington' };

/** Each section starts where the one before it ends. Letters repeat between states. */
const SECTION_ENDS: [
  state: keyof typeof STATES,
  letter: string,
  name: string,
  mile: number,
  lat: number,
  lon: number,
][] = [
  ['CA', 'A', 'Warner Springs', 109, 33.273, -116.645],
  ['CA', 'B', 'San Gorgonio Pass', 210, 33.925, -116.695],
  ['CA', 'C', 'Cajon Pass', 342, 34.306, -117.466],
  ['CA', 'D', 'Agua Dulce', 454, 34.496, -118.326],
  ['CA', 'E', 'Tehachapi Pass', 566, 35.1, -118.293],
  ['CA', 'F', 'Walker Pass', 653, 35.663, -118.027],
  ['CA', 'G', 'Whitney Junction', 768, 36.559, -118.362],
  ['CA', 'H', 'Tuolumne Meadows', 944, 37.877, -119.353],
  ['CA', 'I', 'Sonora Pass', 1018, 38.328, -119.637],
  ['CA', 'J', 'Echo Lake', 1094, 38.835, -120.044],
  ['CA', 'K', 'Donner Pass', 1158, 39.317, -120.326],
  ['CA', 'L', 'Sierra City', 1197, 39.576, -120.613],
  ['CA', 'M', 'Belden', 1289, 40.007, -121.249],
  ['CA', 'N', 'Burney Falls', 1420, 41.011, -121.653],
  ['CA', 'O', 'Castle Crags', 1503, 41.163, -122.298],
  ['CA', 'P', 'Etna Summit', 1601, 41.396, -122.996],
  ['CA', 'Q', 'Seiad Valley', 1658, 41.844, -123.21],
  ['CA', 'R', 'Siskiyou Summit', 1720, 42.066, -122.603],
  ['OR', 'B', 'Highway 140', 1775, 42.396, -122.292],
  ['OR', 'C', 'Highway 138', 1849, 43.089, -122.092],
  ['OR', 'D', 'Willamette Pass', 1909, 43.597, -122.034],
  ['OR', 'E', 'McKenzie Pass', 1985, 44.26, -121.805],
  ['OR', 'F', 'Barlow Pass', 2095, 45.284, -121.681],
  ['OR', 'G', 'Cascade Locks', 2150, 45.662, -121.898],
  ['WA', 'H', 'White Pass', 2298, 46.644, -121.379],
  ['WA', 'I', 'Snoqualmie Pass', 2396, 47.427, -121.415],
  ['WA', 'J', 'Stevens Pass', 2467, 47.746, -121.089],
  ['WA', 'K', 'Rainy Pass', 2594, 48.515, -120.734],
  ['WA', 'L', 'Manning Park', 2665, 49.063, -120.788],
];

const LANDMARKS: Landmark[] = [
  landmark('Campo', 0, 32.5897, -116.467),
  ...SECTION_ENDS.map(([, , ...place]) => landmark(...place)),
];

export const PCT = {
  key: 'pct',
  name: 'Pacific Crest Trail',
  official: {
    agency: 'PCTA',
    credit: 'PCTA (CC BY 4.0)',
    line: { root, service: 'PCTA_Centerline' },
    markers: {
      root,
      service: 'PCT_Mile_Markers_2026',
      mileField: 'Mile',
      // Each year's name has been spelt a little differently.
      yearly: /^PCTA?_?Mile_?Markers?_?(\d{4})$/i,
    },
    osmRelation: 1225378,
  },
  count: { miles: 2656, from: 'Mexico', to: 'Canada', towards: 'north' },
  states: STATES,
  landmarks: LANDMARKS,
  sections: SECTION_ENDS.map(([state, letter], at) => ({
    name: `PCT ${STATES[state]} Section ${letter}`,
    state,
    letter,
    start: LANDMARKS[at],
    end: LANDMARKS[at + 1],
  })),
} satisfies KnownTrail;

/** Sections do not end at state lines, but along this trail latitude tells the states apart. */
function landmark(name: string, mile: number, lat: number, lon: number): Landmark {
  const region = lat > 49 ? 'BC' : lat > 45.7 ? 'WA' : lat > 42 ? 'OR' : 'CA';
  // PCTA's line stops at the border.
  return { name, mile, point: [lon, lat], region, ...(region === 'BC' && { milesPastLine: 8 }) };
}
