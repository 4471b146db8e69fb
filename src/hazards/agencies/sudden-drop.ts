// With Los Angeles under evacuation in January 2025, Cal OES sent empty lists between full ones.
import { sourceFailed } from '../../errors.ts';
import type { Services } from '../../feeds/feed.ts';
import { type Box, boxAt, encloses, type LonLat } from '../../geo/box.ts';
import { type Features, vertexOf } from '../../geo/features.ts';
import { asJson } from '../../store/cache.ts';
import { HOUR } from '../../time.ts';

/** The last order in an area is lifted some day, so an empty list is believed once none has been seen for this long. */
const DOUBTED_FOR = 6 * HOUR;

type Sighting = { point: LonLat; at: number };

/** Remembers where zones were, whoever asked, and throws if a reply has none where there just were some. */
export async function refuseSuddenDrop(
  reply: Features,
  { key, agency, area }: { key: string; agency: string; area: Box },
  { cache, now }: Services,
): Promise<void> {
  const isHere = (point: LonLat): boolean => encloses(area, boxAt(point));
  const kept = await cache.get(`${key}:seen`, asJson<Sighting[]>());
  const recent = kept?.value.filter(({ at }) => now() - at < DOUBTED_FOR) ?? [];
  if (reply.count === 0) {
    if (recent.some(({ point }) => isHere(point)))
      throw sourceFailed(`${agency} sent an empty list straight after a full one.`);
    return;
  }
  const seen = reply.indices().map((index) => ({ point: cornerIn(reply, index, isHere), at: now() }));
  await cache.set(`${key}:seen`, asJson(), [...recent.filter(({ point }) => !isHere(point)), ...seen], DOUBTED_FOR);
}

function cornerIn(zones: Features, index: number, isHere: (point: LonLat) => boolean): LonLat {
  const corners = zones
    .parts(index)
    .flatMap((ring) => Array.from({ length: ring.length / 2 }, (_, at) => vertexOf(ring, at)));
  return corners.find(isHere) ?? corners[0];
}
