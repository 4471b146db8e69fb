// Writes the replay folder in samples/. The fires are invented, and the trail is a sketch through known
// points on Washington Section J. A fixed seed gives the same files every time.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { samplePlaces } from './sample-places.js';

const folder = process.argv[2] ?? 'samples';
const NOW = Date.parse('2026-08-14T21:00:00Z');
const HOUR = 3_600_000;
const MILES_PER_DEGREE = { lon: 46.7, lat: 69.1 };
const [FIRST_MILE, LAST_MILE] = [2396, 2467];

/** Snoqualmie Pass to Stevens Pass, by the lakes and passes between, to about half a mile. */
const KNOWN_POINTS = [
  [-121.415, 47.427],
  [-121.385, 47.447],
  [-121.368, 47.465],
  [-121.335, 47.478],
  [-121.302, 47.468],
  [-121.278, 47.453],
  [-121.255, 47.47],
  [-121.262, 47.494],
  [-121.228, 47.492],
  [-121.19, 47.496],
  [-121.21, 47.516],
  [-121.172, 47.502],
  [-121.148, 47.52],
  [-121.132, 47.55],
  [-121.152, 47.575],
  [-121.14, 47.596],
  [-121.163, 47.625],
  [-121.147, 47.657],
  [-121.118, 47.668],
  [-121.098, 47.695],
  [-121.066, 47.712],
  [-121.07, 47.732],
  [-121.089, 47.746],
];

/** `reach` is the radius in miles; `wind` is the direction of the long axis, in degrees from east. */
const FIRES = [
  {
    name: 'Alder Gap',
    at: [-121.13, 47.548],
    reach: 1.75,
    wind: -15,
    contained: 15,
    mappedHoursAgo: 9,
    daysOld: 11,
    spots: 2,
  },
  {
    name: 'Marmot Ridge',
    at: [-120.975, 47.655],
    reach: 2.3,
    wind: -35,
    contained: 60,
    mappedHoursAgo: 20,
    daysOld: 26,
    spots: 1,
    island: true,
  },
  {
    name: 'Tin Cup',
    at: [-121.385, 47.665],
    reach: 0.8,
    wind: 60,
    contained: null,
    mappedHoursAgo: 5,
    daysOld: 3,
    spots: 1,
  },
  {
    name: 'Pine Flat RX',
    at: [-121.04, 47.43],
    reach: 0.6,
    wind: 0,
    contained: null,
    mappedHoursAgo: 30,
    daysOld: 2,
    spots: 0,
    category: 'RX',
  },
];

let state = 2026;
function random() {
  state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
  return state / 2 ** 32;
}

const between = (low, high) => low + random() * (high - low);
const rounded = (point) => point.map((degrees) => Number(degrees.toFixed(5)));
const moved = ([lon, lat], east, north) => [lon + east / MILES_PER_DEGREE.lon, lat + north / MILES_PER_DEGREE.lat];
const miles = (a, b) => Math.hypot((a[0] - b[0]) * MILES_PER_DEGREE.lon, (a[1] - b[1]) * MILES_PER_DEGREE.lat);
const feature = (type, coordinates, properties) => ({ type: 'Feature', properties, geometry: { type, coordinates } });

/** Pushes each midpoint sideways, again and again, which gives the ragged edge of fires and trails. */
function roughen(line, rounds, roughness) {
  if (rounds === 0) return line;
  const finer = line.flatMap((point, at) => {
    const next = line[at + 1];
    if (!next) return [point];
    const [east, north] = [(next[0] - point[0]) * MILES_PER_DEGREE.lon, (next[1] - point[1]) * MILES_PER_DEGREE.lat];
    const push = between(-roughness, roughness);
    return [point, moved(point, east / 2 - north * push, north / 2 + east * push)];
  });
  return roughen(finer, rounds - 1, roughness);
}

function ring(center, reach, wind) {
  const turn = (wind * Math.PI) / 180;
  const corners = Array.from({ length: 11 }, (_, at) => {
    const [angle, radius] = [(-at / 11) * 2 * Math.PI, reach * between(0.65, 1.15)];
    const [along, across] = [Math.cos(angle) * radius * 1.35, Math.sin(angle) * radius * 0.8];
    return moved(
      center,
      along * Math.cos(turn) - across * Math.sin(turn),
      along * Math.sin(turn) + across * Math.cos(turn),
    );
  });
  return roughen([...corners, corners[0]], reach > 0.5 ? 4 : 2, 0.3).map(rounded);
}

function downwind({ at, reach, wind }, reaches, spread) {
  const angle = ((wind + between(-spread, spread)) * Math.PI) / 180;
  return moved(at, Math.cos(angle) * reach * reaches, Math.sin(angle) * reach * reaches);
}

function acresOf(outline) {
  const twice = outline
    .slice(1)
    .reduce((sum, [lon, lat], at) => sum + (lon - outline[at][0]) * (lat + outline[at][1]), 0);
  return (twice / 2) * MILES_PER_DEGREE.lon * MILES_PER_DEGREE.lat * 640;
}

/** As the real feed often does, this puts spot fires and unburned islands in one Polygon. */
function perimeter(fire, number) {
  const rings = [ring(fire.at, fire.reach, fire.wind)];
  for (let spot = 0; spot < fire.spots; spot++)
    rings.push(ring(downwind(fire, 1.85 + spot * 0.3, 25), fire.reach * 0.09, fire.wind));
  if (fire.island) rings.push(ring(fire.at, fire.reach * 0.17, fire.wind + 70).reverse());
  return feature('Polygon', rings, {
    attr_IncidentName: fire.name,
    attr_UniqueFireIdentifier: `SAMPLE-${number + 1}`,
    attr_IncidentTypeCategory: fire.category ?? 'WF',
    attr_IncidentSize: Math.round(rings.reduce((acres, outline) => acres + acresOf(outline), 0)),
    attr_PercentContained: fire.contained,
    attr_FireDiscoveryDateTime: NOW - fire.daysOld * 24 * HOUR,
    attr_POOState: 'US-WA',
    poly_PolygonDateTime: NOW - fire.mappedHoursAgo * HOUR,
  });
}

/** Official miles are spread evenly along the sketch, which is shorter than the real trail. */
function markers(line) {
  const along = [0];
  for (let at = 1; at < line.length; at++) along.push(along[at - 1] + miles(line[at - 1], line[at]));
  return Array.from({ length: LAST_MILE - FIRST_MILE + 1 }, (_, step) => {
    const wanted = (along.at(-1) * step) / (LAST_MILE - FIRST_MILE);
    return feature('Point', line[along.findIndex((mile) => mile >= wanted - 1e-9)], { Mile: FIRST_MILE + step });
  });
}

function detections() {
  const rows = FIRES.slice(0, 3).flatMap((fire) =>
    [3, 14, 37].flatMap((hoursAgo, band) =>
      Array.from({ length: Math.round(fire.reach * (fire.contained > 50 ? 1.2 : 3)) }, () => {
        const [lon, lat] = rounded(downwind(fire, between(1, 1.3) - band * 0.45, 35 + band * 40));
        const [date, time] = new Date(NOW - hoursAgo * HOUR).toISOString().split('T');
        return [lat, lon, date, time.slice(0, 5).replace(':', ''), 'N20', 'nominal', between(2, 60).toFixed(1)].join();
      }),
    ),
  );
  return ['latitude,longitude,acq_date,acq_time,satellite,confidence,frp', ...rows, ''].join('\n');
}

/** Agencies draw their boundaries in straight lines. */
const area = (corners, properties) => feature('Polygon', [[...corners, corners[0]]], properties);

function closure() {
  const corners = [
    [-121.19, 47.507],
    [-121.06, 47.497],
    [-121.045, 47.56],
    [-121.09, 47.605],
    [-121.195, 47.6],
  ];
  return area(corners, { name: 'Alder Gap area', url: 'https://example.org/alder-gap', endsAt: '2026-09-30' });
}

function zones() {
  const date = new Date(NOW - 26 * HOUR);
  return [
    area(
      [
        [-120.93, 47.6],
        [-120.83, 47.585],
        [-120.82, 47.65],
        [-120.92, 47.67],
      ],
      { status: 'Evacuation Order', zone: 'SAMPLE-1', notes: 'Marmot Ridge Fire. Leave now', date },
    ),
    area(
      [
        [-120.83, 47.585],
        [-120.75, 47.57],
        [-120.74, 47.635],
        [-120.82, 47.65],
      ],
      { status: 'Evacuation Warning', zone: 'SAMPLE-2', notes: 'Marmot Ridge Fire. Be ready to leave', date },
    ),
  ];
}

function airReadings() {
  const rows = [
    ['SiteName', 'Latitude', 'Longitude', 'ValidDate', 'ValidTime', 'PM25_AQI', 'DataSource'],
    ['Fir Flat', 47.49, -121.77, '08/14/2026', '20:00', 58, 'invented sample'],
    ['Larch Bench', 47.6, -120.72, '08/14/2026', '20:00', 162, 'invented sample'],
  ];
  return rows.map((row) => `"${row.join('","')}"\n`).join('');
}

/** A fire's outline on earlier days: its own, drawn in towards where it began. */
function growth({ properties, geometry }) {
  const [shell] = geometry.type === 'Polygon' ? geometry.coordinates : geometry.coordinates[0];
  const origin = moved(FIRES[0].at, -1.1, 0.3);
  const { attr_IncidentName, attr_UniqueFireIdentifier, poly_PolygonDateTime } = properties;
  return [0.25, 0.45, 0.65, 0.85, 1].map((share, at, all) => ({
    type: 'Feature',
    properties: {
      attr_IncidentName,
      attr_UniqueFireIdentifier,
      BurnPeriod: at + 1,
      poly_DateCurrent: poly_PolygonDateTime - (all.length - 1 - at) * 24 * HOUR,
    },
    geometry:
      share === 1
        ? geometry
        : {
            type: 'Polygon',
            coordinates: [
              shell.map((point) => rounded(origin.map((from, axis) => from + (point[axis] - from) * share))),
            ],
          },
  }));
}

function write(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

function writeFeatures(name, features) {
  write(
    name,
    `{"type":"FeatureCollection","name":"SAMPLE (invented)","features":[\n${features.map((each) => JSON.stringify(each)).join(',\n')}\n]}\n`,
  );
}

const trail = roughen(KNOWN_POINTS, 4, 0.33).map(rounded);
const scenario = {
  name: 'SAMPLE: invented fires near PCT Washington Section J',
  now: new Date(NOW),
  fictional: true,
  covers: [-122.3, 46.9, -120.2, 48.3],
};
write('scenario.json', `${JSON.stringify(scenario)}\n`);
writeFeatures('trails/pct.geojson', [
  feature('LineString', trail, { name: 'SAMPLE sketch of PCT Washington Section J' }),
]);
writeFeatures('trails/pct.markers.geojson', markers(trail));
writeFeatures('places.geojson', samplePlaces(markers(trail)));
const perimeters = FIRES.map(perimeter);
writeFeatures('perimeters.geojson', perimeters);
writeFeatures('growth.geojson', growth(perimeters[0]));
writeFeatures('incidents.geojson', [
  feature('Point', [-121.235, 47.715], {
    IncidentName: 'Lookout',
    UniqueFireIdentifier: 'SAMPLE-5',
    IncidentTypeCategory: 'WF',
    IncidentSize: 0.5,
    PercentContained: null,
    FireDiscoveryDateTime: NOW - 2 * HOUR,
    ModifiedOnDateTime_dt: NOW - HOUR,
    POOState: 'US-WA',
  }),
]);
write('hotspots.csv', detections());
writeFeatures('closures.geojson', [closure()]);
writeFeatures('evacuations.geojson', zones());
write('air.dat', airReadings());
