import type { Layer } from '../engine/store/layer.ts';
import type { Memory } from '../engine/store/session.ts';
import { centerOf, type LonLat, wrapLongitude } from '../geo/box.ts';
import { firesIn } from './find-fire.ts';
import type { Directory } from './lookup.ts';

/** The middle of a place. Plain "lat,lon" is read here, so that a script need not load the feeds and gazetteer. */
export async function findCenter(
  words: string,
  feeds: () => Promise<Directory>,
  { signal, memory = {}, layers }: { signal?: AbortSignal; memory?: Memory; layers: Layer[] },
): Promise<LonLat> {
  const [lat, lon] = /^(-?\d+(?:\.\d+)?), ?(-?\d+(?:\.\d+)?)$/.exec(words.trim())?.slice(1).map(Number) ?? [];
  if (Math.abs(lat) <= 85 && Math.abs(lon) <= 180) return [lon, lat];
  const place = await (await import('./find-place.ts')).findPlace(words, {
    feeds: await feeds(),
    givenFires: firesIn(layers),
    memory,
    signal,
  });
  const [middle, latitude] = place.point ?? centerOf(place.box);
  return [wrapLongitude(middle), latitude];
}
