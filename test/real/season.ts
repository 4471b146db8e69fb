import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { replay } from '../support/geo.ts';
import { dataPath } from './data.ts';

const FILES = {
  'perimeters.geojson': 'fires/wfigs-daily-wa-or-ca-2020-2025.geojson',
  'hotspots.csv': 'hotspots/firms-viirs-snpp-us-7d-2020-10-03.csv',
  'trails/pct.geojson': 'trails/pct-full.geojson',
  'trails/pct.markers.geojson': 'trails/pcta-half-mile-markers.geojson',
};

/** Replays 1,077 fires and 38,085 detections at once, along the whole PCT. */
export function badSeason(box) {
  replay(box, { 'trails/.keep': '' }, { now: '2020-10-03T23:00:00Z', fictional: false, covers: [-130, 25, -100, 52] });
  for (const [name, path] of Object.entries(FILES)) symlinkSync(dataPath(path), join(box.cwd, 'replay', name));
  return box;
}
