// Invented geometry and feed records.
import { Collector } from '../../src/formats/collector.ts';
import { collectGeoJson } from '../../src/formats/geojson.ts';
import { serve } from './server.ts';

export const NOW = Date.parse('2026-08-14T21:00:00Z');
export const HOUR = 3_600_000;

export const feature = (type, coordinates, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
});
export const collection = (...features) => ({ type: 'FeatureCollection', features });

/** A line from lon, lat, lon, lat... */
export const pairs = (...flat) => Array.from({ length: flat.length / 2 }, (_, at) => flat.slice(at * 2, at * 2 + 2));
export const line = (...flat) => feature('LineString', pairs(...flat));

/** Anticlockwise. */
export const square = (lon, lat, half) =>
  pairs(
    lon - half,
    lat - half,
    lon + half,
    lat - half,
    lon + half,
    lat + half,
    lon - half,
    lat + half,
    lon - half,
    lat - half,
  );

export function toFeatures(...features) {
  const collector = new Collector('test');
  collectGeoJson(collection(...features), collector);
  return collector.finish().features;
}

export const perimeter = (name, rings, fields = {}) =>
  feature('Polygon', rings, {
    attr_IncidentName: name,
    attr_UniqueFireIdentifier: `2026-${name}`,
    attr_IncidentTypeCategory: 'WF',
    attr_IncidentSize: 1200,
    attr_PercentContained: 10,
    poly_PolygonDateTime: NOW - 9 * HOUR,
    ...fields,
  });

export const incident = (name, point, fields = {}) =>
  feature('Point', point, {
    IncidentName: name,
    UniqueFireIdentifier: `2026-${name}`,
    IncidentTypeCategory: 'WF',
    ModifiedOnDateTime_dt: NOW - HOUR,
    ...fields,
  });

export const ALDER = perimeter('Alder', [square(-121.3, 47.5, 0.02)]);
export const HERE = '47.428,-121.4135';

/** A stand-in for NIFC. Each layer is a body, or a function of the request. */
export function serveWfigs({ perimeters = collection(), incidents = collection() } = {}) {
  return serve((request, response) => {
    const layer = request.path.includes('Perimeters') ? perimeters : incidents;
    return typeof layer === 'function' ? layer(request, response) : layer;
  });
}

/** Writes a replay folder into a sandbox, and makes it the sandbox's data. */
export function replay(box, files, scenario = {}) {
  box.write('replay/scenario.json', {
    name: 'Test',
    now: new Date(NOW),
    fictional: true,
    covers: [-123, 46, -120, 49],
    ...scenario,
  });
  for (const [name, contents] of Object.entries(files)) box.write(`replay/${name}`, contents);
  box.env.RIDGETEXT_DATA = 'replay';
  return box;
}
