// The sample's places. All are invented: the real Section J crosses no road between its two ends.

/** Name, kind, the trail mile that it is beside, and how far east and north of that, in degrees. */
const PLACES = [
  ['Sample Highway 1', 'road', 2396, 0, 0],
  ['Sample Lake', 'lake', 2412, 0.002, 0.002],
  ['Sample Creek Road', 'road', 2424, 0, 0],
  ['Sample Creek Trailhead', 'trailhead', 2424, 0.002, -0.003],
  ['Sample Peak', 'summit', 2440, -0.04, 0.005],
  ['Sample Pass', 'gap', 2450, 0, 0],
  ['Sample Highway 2', 'road', 2467, 0, 0],
];

export function samplePlaces(markers) {
  return PLACES.map(([name, kind, mile, east, north]) => {
    const [lon, lat] = markers.find(({ properties }) => properties.Mile === mile).geometry.coordinates;
    const coordinates = [lon + east, lat + north].map((degrees) => Number(degrees.toFixed(5)));
    return { type: 'Feature', properties: { name, kind }, geometry: { type: 'Point', coordinates } };
  });
}
