import { round } from '../base/text.ts';
import type { SavedMap } from '../engine/store/session.ts';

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
    ...(pitch && { pitch }),
    ...(bearing && { bearing }),
  };
}
