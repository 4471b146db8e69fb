// Measurements are cached by geometry, but each turn reads the same shapes from the store into new arrays.
// Swapping those for the arrays that an earlier turn read lets it reuse what that turn measured.
import type { Features, Geometry } from './features.ts';

/** These bound the memory that is held, at about 16 MB of coordinates. */
const MOST_KEPT = 12;
const MOST_NUMBERS = 2_000_000;

let recent: Geometry[] = [];

/** The same features, on a recent geometry if one is equal to theirs byte for byte. */
export function onRecentGeometry(features: Features): Features {
  const geometry = recent.find((known) => isSame(known, features.geometry)) ?? features.geometry;
  let numbers = 0;
  recent = [geometry, ...recent.filter((known) => known !== geometry)].slice(0, MOST_KEPT).filter(({ coords }) => {
    numbers += coords.length;
    return numbers <= MOST_NUMBERS;
  });
  return geometry === features.geometry ? features : features.on(geometry);
}

function isSame(one: Geometry, other: Geometry): boolean {
  const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
    Buffer.from(buffer, byteOffset, byteLength);
  return (['shapes', 'featureStarts', 'partStarts', 'coords'] as const).every((array) =>
    bytesOf(one[array]).equals(bytesOf(other[array])),
  );
}
