// A bad season behind stand-ins for NIFC, FIRMS and PCTA: 1,077 real fires, 38,085 real detections, and a line of 1.2
// million points. As ArcGIS does, they page, search by box, and honour maxAllowableOffset and geometryPrecision.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import simplify from 'simplify-js';

/** The detections are moved from 2020 to this year, when all the fires had been mapped. */
export const SEASON_NOW = '2026-10-03T23:00:00Z';
const LINE_POINTS = 1_200_000;
const CHUNK_BYTES = 16_000;

/** Far from the trail, but an empty list would be an outage. */
const CANADIAN_FIRES = JSON.stringify({
  features: [
    {
      type: 'Feature',
      geometry: null,
      properties: {
        agency_code: 'BC',
        agency_fire_id: 'G1',
        national_fire_id: 'G1',
        latitude: 59.5,
        longitude: -122,
        record_start: '2026-10-01T00:00:00Z',
        record_end: '2099-01-01T00:00:00Z',
      },
    },
  ],
});

export const dataPath = (name) => resolve(process.env.RIDGETEXT_TEST_DATA ?? '../shared/data', name);
const featuresIn = (name) => JSON.parse(readFileSync(dataPath(name))).features;

/** The real line, with points added that wander a few metres from it, as a surveyed one does. */
function surveyedLine() {
  const parts = featuresIn('trails/pct-full.geojson').flatMap(({ geometry: { type, coordinates } }) =>
    type === 'LineString' ? [coordinates] : coordinates,
  );
  const steps = Math.ceil(LINE_POINTS / parts.flat().length);
  const between = ([x, y], [nextX, nextY], step) => {
    const wander = 0.00004 * Math.sin((step / steps) * 2 * Math.PI);
    return [x + ((nextX - x) * step) / steps + wander, y + ((nextY - y) * step) / steps - wander];
  };
  const coordinates = parts.map((part) =>
    part.flatMap((point, at) =>
      part[at + 1] ? Array.from({ length: steps }, (_, step) => between(point, part[at + 1], step)) : [point],
    ),
  );
  return [{ type: 'Feature', properties: {}, geometry: { type: 'MultiLineString', coordinates } }];
}

function generalized(coordinates, offset, digits) {
  if (typeof coordinates[0] === 'number')
    return digits ? coordinates.map((each) => Number(each.toFixed(digits))) : coordinates;
  const isLine = typeof coordinates[0]?.[0] === 'number' && offset > 0;
  const kept = isLine
    ? simplify(
        coordinates.map(([x, y]) => ({ x, y })),
        offset,
        true,
      ).map(({ x, y }) => [x, y])
    : coordinates;
  // A ring that is smaller than the offset comes as four points in one place.
  const isCollapsed = isLine && kept.length < 4 && String(kept[0]) === String(kept.at(-1));
  return (isCollapsed ? Array(4).fill(kept[0]) : kept).map((each) => generalized(each, offset, digits));
}

function layer(features) {
  const boxes = features.map(({ geometry }) =>
    [geometry.coordinates]
      .flat(4)
      .reduce(
        (box, value, at) =>
          box.with(at % 2, Math.min(box[at % 2], value)).with((at % 2) + 2, Math.max(box[(at % 2) + 2], value)),
        [180, 90, -180, -90],
      ),
  );
  const versions = new Map();
  return ({
    geometry = '-180,-90,180,90',
    maxAllowableOffset = 0,
    geometryPrecision = 0,
    outFields = '*',
    resultOffset = 0,
    resultRecordCount = 2000,
  }) => {
    const key = `${maxAllowableOffset} ${geometryPrecision} ${outFields}`;
    if (!versions.has(key)) {
      const shaped = ({ type, coordinates }) => ({
        type,
        coordinates: generalized(coordinates, +maxAllowableOffset, +geometryPrecision),
      });
      const chosen = (fields) =>
        outFields === '*' ? fields : Object.fromEntries(outFields.split(',').map((name) => [name, fields[name]]));
      versions.set(
        key,
        features.map((feature) =>
          JSON.stringify({ ...feature, properties: chosen(feature.properties), geometry: shaped(feature.geometry) }),
        ),
      );
    }
    const [west, south, east, north] = geometry.split(',').map(Number);
    const found = versions
      .get(key)
      .filter(
        (_, at) => boxes[at][0] <= east && boxes[at][2] >= west && boxes[at][1] <= north && boxes[at][3] >= south,
      );
    const end = +resultOffset + +resultRecordCount;
    return `{"type":"FeatureCollection","properties":{"exceededTransferLimit":${end < found.length}},"features":[${found.slice(+resultOffset, end)}]}`;
  };
}

/** `bytesPerSecond` is shared by every reply, as one link is. `requests` holds each one's path and size. */
export async function serveSeason() {
  const [header, ...rows] = readFileSync(dataPath('hotspots/firms-viirs-snpp-us-7d-2020-10-03.csv'), 'utf8')
    .replaceAll(',2020-', ',2026-')
    .trim()
    .split('\n');
  const lastDays = rows.filter((row) => /,2026-10-0[123],/.test(row));
  const detections = (path, half) =>
    [header, ...(path.includes('7d') ? rows : lastDays).filter((_, at) => at % 2 === half)].join('\n');
  const layers = {
    Centerline: layer(surveyedLine()),
    Mile_Markers: layer(featuresIn('trails/pcta-half-mile-markers.geojson')),
    Perimeters: layer(featuresIn('fires/wfigs-daily-wa-or-ca-2020-2025.geojson')),
    query: layer([]),
  };
  function bodyFor({ pathname, searchParams }) {
    if (pathname.includes('Canada')) return [header, lastDays.at(-1)].join('\n');
    if (pathname.endsWith('.csv')) return detections(pathname, Number(pathname.includes('J2')));
    if (searchParams.toString().includes('activefires')) return CANADIAN_FIRES;
    const name = Object.keys(layers).find((each) => pathname.includes(each));
    return name
      ? layers[name](Object.fromEntries(searchParams))
      : '{"type":"FeatureCollection","features":[],"services":[]}';
  }
  let freeAt = 0;
  const season = { bytesPerSecond: Infinity, requests: [] };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    const body = Buffer.from(bodyFor(url));
    season.requests.push({ path: url.pathname, bytes: body.length });
    for (let at = 0; at < body.length && !response.destroyed; at += CHUNK_BYTES) {
      freeAt = Math.max(freeAt, performance.now() - 20) + (CHUNK_BYTES / season.bytesPerSecond) * 1000;
      if (freeAt > performance.now()) await sleep(freeAt - performance.now());
      response.write(body.subarray(at, at + CHUNK_BYTES));
    }
    response.end();
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const url = `http://127.0.0.1:${server.address().port}`;
  const settings = ['WFIGS', 'FIRMS', 'PCTA', 'CWFIS', 'CWFIF'].map((name) => [`RIDGETEXT_URL_${name}`, url]);
  return Object.assign(season, {
    env: { ...Object.fromEntries(settings), RIDGETEXT_NOW: SEASON_NOW },
    close: () => server.close().closeAllConnections(),
  });
}
