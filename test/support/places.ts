// Invented stand-ins for the services of places.
import { collection, feature } from './geo.ts';

let lastId = 0;

/** One of GNIS's rows. */
export const gnisRow = (gaz_name, gaz_featureclass, state_alpha, ...points) => ({
  attributes: { gaz_id: ++lastId, gaz_name, gaz_featureclass, state_alpha },
  geometry: { points },
});

const layerOf = ({ attributes }) => ({ Stream: 6, Lake: 7 })[attributes.gaz_featureclass] ?? 5;

/** A handler for GNIS. A layer's query gives all its rows, wherever they are. */
export function gnis(...rows) {
  return ({ path, query }) => {
    const contains = ({ attributes }) => attributes.gaz_name.toLowerCase().includes(query.searchText.toLowerCase());
    if (path.endsWith('/find')) return { results: rows.filter(contains) };
    const asked = rows.filter((row) => path.endsWith(`/${layerOf(row)}/query`));
    return collection(...asked.map(({ attributes, geometry }) => feature('MultiPoint', geometry.points, attributes)));
  };
}

export const forestTrailhead = (site_name, point) => feature('Point', point, { site_name, site_type: 'TRAILHEAD' });

/** A handler for PCTA's places, which leaves its other layers to `otherwise`. */
export function pctaPlaces(
  {
    roads = [feature('Point', [-121.089, 47.746], { Name: 'Hwy2', Description: 'Highway 2' })],
    trailheads = [feature('Point', [-121.087, 47.747], { Name: 'Stevens Pass North' })],
  } = {},
  otherwise = () => collection(),
) {
  return (request) => {
    if (request.path.includes('Halfmile')) return collection(...roads);
    return request.path.includes('Trailheads') ? collection(...trailheads) : otherwise(request);
  };
}
