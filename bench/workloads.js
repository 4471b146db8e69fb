// What is drawn. S, L and P are invented, from a fixed seed. R is real, and is read where it lies.
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const CENTER = { lon: -121.3, lat: 47.5 };

export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const position = (lon, lat) => [Number(lon.toFixed(6)), Number(lat.toFixed(6))];
const feature = (type, coordinates, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
});
const somewhere = (random) => [CENTER.lon + (random() - 0.5) * 2.6, CENTER.lat + (random() - 0.5) * 1.7];

/** Ragged outlines, from a third of a mile to five miles across. */
export function fires(count, vertices, random = seeded(1)) {
  return Array.from({ length: count }, (_, index) => {
    const [lon, lat] = somewhere(random);
    const size = 0.003 + random() ** 2 * 0.035;
    const phase = random() * 7;
    const ring = Array.from({ length: vertices - 1 }, (_, step) => {
      const angle = (step / (vertices - 1)) * 2 * Math.PI;
      const reach = size * (1 + 0.25 * Math.sin(3 * angle + phase) + 0.1 * Math.sin(11 * angle) + 0.04 * random());
      return position(lon + 1.48 * reach * Math.cos(angle), lat + reach * Math.sin(angle));
    });
    const properties = {
      attr_IncidentName: `Fire ${index}`,
      attr_IncidentSize: Math.round(size ** 2 * 1e7),
      attr_PercentContained: index % 100,
    };
    return feature('Polygon', [[...ring, ring[0]]], properties);
  });
}

export function trail(vertices) {
  const line = Array.from({ length: vertices }, (_, step) => {
    const along = step / vertices;
    const wander = 0.35 * Math.sin(along * 9) + 0.05 * Math.sin(along * 110) + 0.004 * Math.sin(along * 2300);
    return position(CENTER.lon + wander, CENTER.lat + (along - 0.5) * 1.6 + 0.01 * Math.cos(along * 170));
  });
  return [feature('LineString', line, { name: 'Trail' })];
}

function points(count, random = seeded(2)) {
  return Array.from({ length: count }, () => feature('Point', position(...somewhere(random))));
}

export function writeCollection(path, features) {
  writeFileSync(path, JSON.stringify({ type: 'FeatureCollection', features }));
  return path;
}

/** Each has its files, bottom layer first, and one view for every program. */
export function makeWorkloads(folder) {
  const write = (name, features) => writeCollection(join(folder, `${name}.geojson`), features);
  const view = { ...CENTER, zoom: 8 };
  const shortTrail = write('trail', trail(2000));
  const real = ['fires/wfigs-daily-wa-or-ca-2020-2025.geojson', 'trails/pct-full.geojson'].map((name) =>
    resolve(process.env.RIDGETEXT_TEST_DATA ?? '../shared/data', name),
  );
  return [
    { name: 'S', view, files: [write('small', fires(847, 18)), shortTrail] },
    { name: 'L', view, files: [write('large', fires(2000, 500)), write('long-trail', trail(200_000))] },
    { name: 'P', view, files: [write('points', points(100_000)), shortTrail] },
    ...(real.every(existsSync) ? [{ name: 'R', view: { lon: -120, lat: 41.3, zoom: 5 }, files: real }] : []),
  ];
}
