// One invented trail, as each kind of app would save it.
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { readFeatures } from '../../src/formats/read.ts';
import { collection, feature } from './geo.ts';

export const WALK = [
  [-121.4, 47.4],
  [-121.4, 47.5],
  [-121.3125, 47.5],
];

export const bytesOf = (contents) =>
  Buffer.from(typeof contents === 'string' || contents instanceof Uint8Array ? contents : JSON.stringify(contents));
export const read = (contents) => readFeatures(bytesOf(contents), 'file');
export const zip = (files) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, contents]) => [name, bytesOf(contents)]))));

export const gpxPoints = (tag, points) => points.map(([lon, lat]) => `<${tag} lat="${lat}" lon="${lon}"/>`).join('');
export const gpx = (body) => `<?xml version="1.0"?>\n<gpx xmlns="http://www.topografix.com/GPX/1/1">${body}</gpx>`;
export const kml = (body) =>
  `<?xml version="1.0"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document>${body}</Document></kml>`;
export const tcxTrack = (points) =>
  `<Track>${points.map(([lon, lat]) => `<Trackpoint><Position><LatitudeDegrees>${lat}</LatitudeDegrees><LongitudeDegrees>${lon}</LongitudeDegrees></Position></Trackpoint>`).join('')}</Track>`;

/** One record: type 3 is lines and 5 is rings. */
export function shapefile(type, parts, name) {
  const ints = (...values) => Buffer.from(Int32Array.from(values).buffer);
  const starts = parts.map((_, at) => parts.slice(0, at).flat().length);
  const positions = Buffer.from(Float64Array.from(parts.flat(2)).buffer);
  const record = Buffer.concat([
    ints(type),
    Buffer.alloc(32),
    ints(parts.length, parts.flat().length, ...starts),
    positions,
  ]);
  const shp = Buffer.concat([Buffer.alloc(108), record]);
  for (const [at, value] of [
    [0, 9994],
    [24, shp.length / 2],
    [100, 1],
    [104, record.length / 2],
  ])
    shp.writeInt32BE(value, at);
  const dbf = Buffer.concat([Buffer.alloc(64), Buffer.from(`\r ${name.padEnd(20)}`, 'latin1')]);
  dbf.set([3, 0, 0, 0, 1, 0, 0, 0, 65, 0, 21]);
  dbf.write('NAME\0\0\0\0\0\0\0C\0\0\0\0\x14', 32);
  return { 'data/walk.shp': shp, 'data/walk.dbf': dbf };
}

const WALK_KML = kml(
  `<Placemark><name>Cañón</name><LineString><coordinates>${WALK.map((point) => `${point},0`).join('\n')}</coordinates></LineString></Placemark>`,
);
const WALK_FEATURE = feature('LineString', WALK, { title: 'Cañón' });

export const TEXT_FILES = {
  GeoJSON: JSON.stringify(collection(WALK_FEATURE), null, 1),
  'one feature': JSON.stringify(WALK_FEATURE),
  'Esri JSON': JSON.stringify({ features: [{ attributes: { TRAIL_NAME: 'Cañón' }, geometry: { paths: [WALK] } }] }),
  'GPX track': gpx(`<trk><name><![CDATA[Cañón]]></name><trkseg>${gpxPoints('trkpt', WALK)}</trkseg></trk>`),
  'GPX route': gpx(`<rte><name>Ca&#241;&#xF3;n</name>${gpxPoints('rtept', WALK)}</rte>`),
  KML: WALK_KML,
  'KML track': kml(
    `<Placemark><name>Cañón</name><gx:Track>${WALK.map((point) => `<gx:coord>${point.join(' ')} 0</gx:coord>`).join('')}</gx:Track></Placemark>`,
  ),
  TCX: `<TrainingCenterDatabase><Courses><Course><Name>Cañón</Name>${tcxTrack(WALK)}</Course></Courses></TrainingCenterDatabase>`,
};

export const FILES = {
  ...TEXT_FILES,
  KMZ: zip({ 'doc.kml': WALK_KML, '__MACOSX/._doc.kml': 'litter' }),
  Shapefile: zip(shapefile(3, [WALK], 'Cañón')),
  'gzipped GPX': gzipSync(TEXT_FILES['GPX track']),
};

export const POINTS_CSV = 'name,lat,lon\nCañón,47.4,-121.4\n"Spring, upper",47.5,-121.3125\n';
