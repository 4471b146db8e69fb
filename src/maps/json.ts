import { round } from '../base/text.ts';
import type { SavedMap } from '../engine/store/session.ts';
import { toGeoJsonBox } from '../geo/box.ts';
import { coverOf } from '../geo/camera.ts';
import { Projection } from '../geo/view.ts';

/** The fields that `render --json` and `maps --json` share. */
export interface MapJson {
  mapId: string | null;
  path: string;
  mapUrl: string;
  width: number;
  height: number;
  bytes: number;
  center: { lat: number; lon: number };
  zoom: number;
  /** Of the whole image: west, south, east, north. Across the date line, west is the greater. */
  bbox: [number, number, number, number];
  pitch?: number;
  bearing?: number;
}

export function describeMap(
  map: Pick<SavedMap, 'path' | 'bytes' | 'view'> & Pick<MapJson, 'mapId' | 'mapUrl'>,
): MapJson {
  const { mapId, path, mapUrl, bytes, view } = map;
  const { width, height, center, zoom, pitch, bearing } = view;
  return {
    mapId,
    path,
    mapUrl,
    width,
    height,
    bytes,
    center: { lat: round(center[1], 6), lon: round(center[0], 6) },
    zoom,
    bbox: toGeoJsonBox(new Projection(coverOf(view)).bounds()).map((edge) => round(edge, 6)) as MapJson['bbox'],
    ...(pitch && { pitch }),
    ...(bearing && { bearing }),
  };
}
