// Draws a workload with staticmaps. It is given no tile URL, so it asks no host for anything.
const { readFileSync } = require('node:fs');

const { files, size, view, output, trailStrokes, staticmaps } = JSON.parse(process.argv[2]);
const StaticMaps = require(staticmaps);
const map = new StaticMaps({ width: size, height: size, tileLayers: [{ tileUrl: false }] });
const metersPerPixel = (40_075_017 * Math.cos((view.lat * Math.PI) / 180)) / (512 * 2 ** view.zoom);

for (const { geometry } of files.flatMap((file) => JSON.parse(readFileSync(file, 'utf8')).features)) {
  const { type, coordinates: coords } = geometry;
  if (type === 'Point')
    map.addCircle({ coord: coords, radius: 5.75 * metersPerPixel, fill: '#0f766e', color: '#ffffff', width: 1.5 });
  else if (type === 'LineString') for (const [color, width] of trailStrokes) map.addLine({ coords, color, width });
  else
    map.addMultiPolygon({
      coords: type === 'Polygon' ? coords : coords.flat(),
      fill: '#e8321e73',
      color: '#a50f0f',
      width: 1,
    });
}
// Its zooms are of 256-pixel tiles.
map.render([view.lon, view.lat], view.zoom + 1).then(() => map.image.save(output, { quality: 86 }));
