// Joins a list's answer to the record of what it last held, and keeps that record.

import { resolve } from 'node:path';
import { toNamedError } from '../../base/errors.ts';
import { hasAnswered, hasFailed, oldestAsOf, type SourceReport, wasAsked } from '../../base/status.ts';
import { isWithin, toIso } from '../../base/time.ts';
import { fallingShort } from '../../engine/feeds/cached.ts';
import type { Search } from '../../engine/feeds/feed.ts';
import type { LastSeen } from '../../engine/store/last-seen.ts';
import { NOT_KEPT, REMEMBERED_FOR, type Seen } from '../../engine/store/last-seen.ts';
import type { RetrievalContext } from '../../engine/tools/tool.ts';
import type { Box } from '../../geo/box.ts';
import { concatFeatures, FeaturesBuilder, filterFeatures, noFeatures } from '../../geo/builder.ts';
import type { Features, Properties } from '../../geo/features.ts';
import { USUAL_HOURS } from '../../toolkit/source.ts';
import type { ListedShape } from './recall.ts';
import {
  type ListAnswer,
  type Listing,
  listedShapes,
  missingFrom,
  NOTED_EVERY,
  RECALLED_FOR,
  type Recall,
  type Recalled,
  recall,
} from './recall.ts';
import type { SearchResult } from './search.ts';

const LOST = 'Something may lately have left this list, and our copy of it could NOT be kept or read.';

/** Adds to a search's result what has lately left the list. If the store cannot say, the result is partial. */
export async function withLastSeen<Found extends SearchResult>(
  layerType: string,
  listing: Listing,
  found: Found,
  { box, hours = USUAL_HOURS }: Search,
  context: RetrievalContext,
): Promise<Found> {
  const { features, lifted = noFeatures(), unplaced = [], sources, searched = box } = found;
  const asked = sources.filter(wasAsked);
  // A search of the last few hours lacks much that has not left the list.
  if (asked.length === 0 || hours < USUAL_HOURS) return found;
  const asOf = context.feeds.origin ? null : oldestAsOf(asked);
  const answer = (): ListAnswer => ({
    shapes: [features, lifted, spreadOver(searched, unplaced)].flatMap((each) => listedShapes(each, listing)),
    searched,
    at: asOf ? Date.parse(asOf) : context.now(),
    isWhole: !asked.some(hasFailed),
  });
  const fallenShort = (problem: string): SourceReport[] =>
    sources.map((source) => (hasAnswered(source) ? fallingShort(source, problem) : source));
  try {
    const { recalled, hasLost } = await context.services.tape(`last-seen ${layerType} ${box}`, () =>
      compare(layerType, listing, answer(), lifted, context),
    );
    if (recalled.count === 0 && !hasLost) return found;
    const placed = filterFeatures(recalled, (index) => !recalled.properties[index].isUnplaced);
    const shapeless = recalled.properties.filter(({ isUnplaced, lastListedAt }) => isUnplaced && lastListedAt);
    return {
      ...found,
      sources: hasLost ? fallenShort(LOST) : sources,
      features: concatFeatures([features, placed]),
      unplaced: found.unplaced && [...unplaced, ...shapeless],
    };
  } catch (error) {
    return { ...found, sources: fallenShort(`${LOST} ${toNamedError(error).message}`) };
  }
}

/** What came with no shape is recorded as lying anywhere in the search that found it. */
function spreadOver([west, south, east, north]: Box, unplaced: Properties[]): Features {
  const builder = new FeaturesBuilder();
  const ring = [west, south, east, south, east, north, west, north, west, south];
  for (const properties of unplaced) builder.add('Polygon', [ring], { ...properties, isUnplaced: true });
  return builder.build();
}

async function compare(
  layerType: string,
  listing: Listing,
  answered: ListAnswer,
  lifted: Features,
  { feeds: { folder, origin }, services: { lastSeen }, now: clock }: RetrievalContext,
): Promise<{ recalled: Features; hasLost: boolean }> {
  const list = folder ? `${layerType} in ${resolve(folder)}` : layerType;
  const now = clock();
  const dataTime = origin?.now;
  for (;;) {
    const stored = await lastSeen.read(list, now);
    // What a damaged record held would have been told for this long.
    const damagedAt = stored.damagedAt && isWithin(RECALLED_FOR, stored.damagedAt, now) ? stored.damagedAt : undefined;
    // The record is dropped if the replay folder now holds an earlier day, or a much later one.
    const moved = (dataTime ?? 0) - (stored.dataTime ?? 0);
    const record = moved >= 0 && moved < REMEMBERED_FOR ? stored.seen : [];
    const keys = [...new Set(missingFrom(record, answered).map(({ batch }) => batch))];
    const load = async (key: string) => [key, await lastSeen.load(key).catch(() => undefined)] as const;
    const batches = new Map(await Promise.all(keys.map(load)));
    const { seen, added, recalled, hasLost } = recall(record, answered, batches, now, listing.standsFor);
    const before = new Set(record);
    const changed = seen.filter((entry) => !before.has(entry));
    const fresh = added.filter(({ features }) => features !== lifted);
    async function save(): Promise<boolean> {
      const entries = await keep(fresh, listing, answered.at, lastSeen);
      const renewed = [...new Set(changed.map(({ batch }) => batch))];
      const next = { seen: [...seen, ...entries], dataTime, damagedAt, writtenAt: now };
      return lastSeen.write(list, stored.version, next, renewed, now);
    }
    const isSame = changed.length + fresh.length === 0 && seen.length === stored.seen.length && damagedAt !== now;
    // A record that cannot be written may lack what was listed a moment ago. Only a write shows that, changed or not.
    const isSaved =
      (isSame && isWithin(NOTED_EVERY, stored.writtenAt ?? 0, now)) || (await save().catch(() => undefined));
    if (isSaved === false) continue;
    return {
      recalled: recalledFeatures(recalled, listing, now, dataTime ?? now),
      hasLost: hasLost || !!damagedAt || !(isSaved || (await isReadOnly(lastSeen))),
    };
  }
}

/** A store that takes no write at all is no fault: like a new one, it has nothing to recall, and no chat can run on it. */
function isReadOnly(lastSeen: LastSeen): Promise<boolean> {
  return lastSeen.keep(noFeatures()).then(
    () => false,
    (error) => toNamedError(error).code === 'not-writable',
  );
}

async function keep(shapes: ListedShape[], { fieldsOf }: Listing, seenAt: number, lastSeen: LastSeen): Promise<Seen[]> {
  if (shapes.length === 0) return [];
  const builder = new FeaturesBuilder();
  for (const { features, index } of shapes) builder.copy(features, index, fieldsOf?.(features.properties[index]));
  const batch = await lastSeen.keep(builder.build()).catch(() => NOT_KEPT);
  return shapes.map(({ id, digest, features, index }, at) => ({
    id,
    digest,
    box: features.box(index),
    seenAt,
    batch,
    index: at,
  }));
}

/**
 * The recalled shapes, marked with when they were last listed. Those times are the data's, which in a replay folder is
 * not the clock's.
 */
export function recalledFeatures(
  recalled: Recall['recalled'],
  { isOver }: Listing,
  now: number,
  dataTime: number,
): Features {
  const timeOf = (time: number): string => toIso(time - now + dataTime);
  const builder = new FeaturesBuilder();
  for (const { seen, features, isEarlierOutline } of recalled) {
    const { index, seenAt, goneAt } = seen;
    const marks: Recalled = isEarlierOutline
      ? { isEarlierOutline }
      : { lastListedAt: timeOf(seenAt), ...(goneAt !== undefined && { unlistedAt: timeOf(goneAt) }) };
    const properties = features.properties[index];
    if (!isOver?.(properties, dataTime)) builder.copy(features, index, { ...properties, ...marks });
  }
  return builder.build();
}
