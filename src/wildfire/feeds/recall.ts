// What leaves a list is still told for a day. Lists have gone blank, and from 18 zones to 1 to 20, in the middle of a
// disaster, so no reply is judged an outage or a true zero: what it lacks is recalled, and marked.

import { crc32 } from 'node:zlib';
import { groupBy } from '../../base/lists.ts';
import { ageOf, DAY, HOUR, MINUTE } from '../../base/time.ts';
import { NOT_KEPT, REMEMBERED_FOR, type Seen } from '../../engine/store/last-seen.ts';
import type { LonLat } from '../../geo/box.ts';
import { type Box, boxAt, centerOf, encloses, overlaps } from '../../geo/box.ts';
import { type Features, type Properties, vertexOf } from '../../geo/features.ts';
import { Outline } from '../../geo/proximity.ts';

/** How to recognise a list's shapes from one day to the next. */
export interface Listing {
  /** The same for all the outlines of one thing. Undefined for what is not worth recalling. */
  idOf(features: Features, index: number): string | undefined;
  /** What to keep of its properties, if not all. */
  fieldsOf?(properties: Properties): Properties;
  /** Whether a listed shape replaces an earlier one with another id, on the ground that they share. */
  standsFor?(listed: Properties, earlier: Properties): boolean;
  /** Whether a shape has expired by itself, and so is not recalled. */
  isOver?(properties: Properties, now: number): boolean;
}

/** The properties that mark a recalled shape. */
export type Recalled = {
  /** When it was last listed. Set when the list now has no shape with its id. */
  lastListedAt?: string;
  /** When it left the list. Unset if the list that lacked it was incomplete. */
  unlistedAt?: string;
  /** Set when the id is still listed, but its new outline leaves out some of this one's ground. */
  isEarlierOutline?: boolean;
};

export interface ListedShape {
  id: string;
  digest: number;
  /** Equal for two shapes whose id and digest both are. */
  key: string;
  features: Features;
  index: number;
}

/** What a list held on one fetch. */
export interface ListAnswer {
  shapes: ListedShape[];
  searched: Box;
  /** When it was fetched, by the clock. */
  at: number;
  isWhole: boolean;
}

export interface Recall {
  /** The updated record of what has been seen, without the `added` shapes. */
  seen: Seen[];
  added: ListedShape[];
  /** The shapes that the list now lacks, to be reported with those that it has. */
  recalled: { seen: Seen; features: Features; isEarlierOutline: boolean }[];
  /** Whether the list lacks a shape whose copy could not be loaded. */
  hasLost: boolean;
}

export const RECALLED_FOR = DAY;
/** A watch tells that a danger has left its list only after this long, as lists go blank for an hour or two. */
export const UNLISTED_TOLD_AFTER = 3 * HOUR;
/** A shape's `seenAt` is rewritten no more often than this. */
export const NOTED_EVERY = MINUTE;
/** An edge can shift this much from one outline to the next without the ground having changed. */
const WOBBLE_MILES = 0.1;
const EDGE_SAMPLES = 200;
/** Where the inside of an outline is sampled, as shares of its width and height. */
const SHARES = [0.1, 0.3, 0.5, 0.7, 0.9];

export function listedShapes(features: Features, { idOf, fieldsOf }: Listing): ListedShape[] {
  return features.indices().flatMap((index) => {
    const id = idOf(features, index);
    if (id === undefined) return [];
    const fields = JSON.stringify(fieldsOf?.(features.properties[index]) ?? features.properties[index]);
    const digest = crc32(features.coordsOf(index), crc32(fields));
    return { id, digest, key: keyOf({ id, digest }), features, index };
  });
}

const keyOf = ({ id, digest }: Pick<Seen, 'id' | 'digest'>): string => `${digest} ${id}`;

/** The recorded shapes in the searched box that the answer lacks. Only their batches need be loaded. */
export function missingFrom(record: Seen[], { shapes, searched }: ListAnswer): Seen[] {
  const listed = new Set(shapes.map(({ key }) => key));
  return record.filter((seen) => overlaps(searched, seen.box) && !listed.has(keyOf(seen)));
}

/**
 * Compares a list's answer with the record. `batches` holds the geometry of the missing shapes. An unchanged entry is
 * returned as the same object.
 */
export function recall(
  record: Seen[],
  answered: ListAnswer,
  batches: Map<string, Features | undefined>,
  now: number,
  standsFor?: Listing['standsFor'],
): Recall {
  const { shapes, searched, at, isWhole } = answered;
  const listed = new Map(shapes.map((shape) => [shape.key, shape]));
  const byId = new Map(groupBy(shapes, ({ id }) => id).map((group) => [group[0].id, group]));
  const missing = new Set(missingFrom(record, answered));
  const recalled: Recall['recalled'] = [];
  let hasLost = false;
  const seen = record
    .map((entry) => withKnownTimes(entry, now))
    .flatMap((entry, place): Seen[] => {
      // It is then among the added, and so is stored again.
      if (entry.batch === NOT_KEPT && listed.has(keyOf(entry))) return [];
      if (listed.delete(keyOf(entry))) {
        const isNews = entry.goneAt === undefined ? at - entry.seenAt >= NOTED_EVERY : at >= entry.goneAt;
        return [isNews ? { ...entry, seenAt: at, goneAt: undefined } : entry];
      }
      if (now >= (entry.goneAt === undefined ? entry.seenAt + REMEMBERED_FOR : entry.goneAt + RECALLED_FOR)) return [];
      if (!missing.has(record[place])) return [entry];
      const features = batches.get(entry.batch);
      hasLost ||= !features;
      if (!features) return [entry];
      const outline = new Outline(features, entry.index, centerOf(searched)[0]);
      // A service searches by shape, so one whose box alone reaches the search has not left the list.
      if (!reachesInto(outline, searched)) return [entry];
      const successors = byId.get(entry.id) ?? [];
      // An older copy of the list shows nothing of what has happened since.
      const isLater = at >= entry.seenAt;
      const isStandIn = (shape: ListedShape): boolean =>
        overlaps(shape.features.box(shape.index), entry.box) &&
        !!standsFor?.(shape.features.properties[shape.index], features.properties[entry.index]);
      const covering = [...successors, ...(standsFor ? shapes.filter(isStandIn) : [])];
      if (covering.length > 0 && isCoveredBy(outline, covering)) return isLater ? [] : [entry];
      const next = isLater && isWhole && entry.goneAt === undefined ? { ...entry, goneAt: now } : entry;
      recalled.push({ seen: next, features, isEarlierOutline: successors.length > 0 });
      return [next];
    });
  return { seen, added: [...listed.values()], recalled, hasLost };
}

/** A time in the future came from a fast clock, so it is replaced by now. */
function withKnownTimes(entry: Seen, now: number): Seen {
  const { seenAt, goneAt } = entry;
  if (ageOf(Math.max(seenAt, goneAt ?? 0), now) !== undefined) return entry;
  return { ...entry, seenAt: Math.min(seenAt, now), goneAt: goneAt && now };
}

function edgePoints({ coords }: Outline, most = Infinity): LonLat[] {
  const count = Math.min(most, coords.length / 2);
  return Array.from({ length: count }, (_, at) => vertexOf(coords, Math.floor((at * coords.length) / 2 / count)));
}

function reachesInto(outline: Outline, box: Box): boolean {
  const middle = centerOf(box);
  const isInBox = (point: LonLat): boolean => encloses(box, boxAt(point));
  return outline.contains(middle) || isInBox(outline.nearestTo(middle)) || edgePoints(outline).some(isInBox);
}

function isCoveredBy(earlier: Outline, successors: ListedShape[]): boolean {
  const outlines = successors.map(({ features, index }) => new Outline(features, index, earlier.box[0]));
  // The inside is sampled too: a ring of neighbours can cover the whole edge and none of the middle.
  const [west, south, east, north] = earlier.box;
  const inside = SHARES.flatMap((across) =>
    SHARES.map((up): LonLat => [west + (east - west) * across, south + (north - south) * up]),
  ).filter((point) => earlier.contains(point));
  return [...edgePoints(earlier, EDGE_SAMPLES), ...inside].every((point) =>
    outlines.some((outline) => outline.nearestWithin(point, WOBBLE_MILES) || outline.contains(point)),
  );
}

export function isRecalled({ lastListedAt, isEarlierOutline }: Recalled): boolean {
  return !!lastListedAt || !!isEarlierOutline;
}
