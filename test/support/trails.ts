// Stand-ins for the keepers of the CDT and the AT, which answer as ArcGIS does.
import { collection, feature } from './geo.ts';

/** A layer that pages, filters by one field, and refuses a field that it lacks. */
export function arcGisLayer(features) {
  return ({ query }) => {
    const [, field, value] = /^(\w+)='(.*)'$/.exec(query.where) ?? [];
    const named = [field, query.orderByFields, ...query.outFields.split(',')].filter((name) => name && name !== '*');
    if (named.some((name) => !(name in features[0].properties))) return { error: { code: 400 } };
    const rows = features.filter(({ properties }) => !field || properties[field] === value);
    const [start, size] = [query.resultOffset, query.resultRecordCount].map(Number);
    return { ...collection(...rows.slice(start, start + size)), exceededTransferLimit: start + size < rows.length };
  };
}

const keeper = (line, markers) => (request) =>
  arcGisLayer(/ANST_Centerline|Divide_Trail/.test(request.path) ? line : markers)(request);

/** Markers are `[lon, lat, mile]`. */
export const atcLayers = (pieces, markers) => [
  pieces.map((piece, at) => feature('LineString', piece, { OBJECTID: at + 1 })),
  markers.map(([lon, lat, Measure]) => feature('Point', [lon, lat], { Measure })),
];

/** Each route is `[Label, line, markers]`. */
export const cdtcLayers = (...routes) => [
  routes.map(([Label, line]) => feature('LineString', line, { Label })),
  routes.flatMap(([Label, , markers]) =>
    markers.map(([lon, lat, mile]) => feature('Point', [lon, lat], { Label, MileText: String(mile) })),
  ),
];

export const atc = (...args) => keeper(...atcLayers(...args));
export const cdtc = (...routes) => keeper(...cdtcLayers(...routes));

/** Cuts lines into pieces of 1 to `most` segments, in no order or direction. One in `gapEvery` stops short of the next. */
export function scattered(lines, { most = 9, gapEvery = 7 } = {}) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const pieces = [];
  for (const line of lines) {
    for (let at = 0; at < line.length - 1; ) {
      const piece = line.slice(at, at + 2 + Math.floor(random() * most));
      at += piece.length - 1;
      const [before, last] = piece.slice(-2);
      if (pieces.length % gapEvery === 0)
        piece.splice(
          -1,
          1,
          [0, 1].map((axis) => last[axis] * 0.9 + before[axis] * 0.1),
        );
      pieces.push({ piece: random() < 0.5 ? piece : piece.toReversed(), order: random() });
    }
  }
  return pieces.sort((a, b) => a.order - b.order).map(({ piece }) => piece);
}
