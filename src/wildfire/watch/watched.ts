// What a watch covers, how it follows a hiker, and how its report is gathered.

import { unpackLayer } from '../../engine/store/layer-data.ts';
import type { Memory, Session } from '../../engine/store/session.ts';
import type { Box, LonLat } from '../../geo/box.ts';
import { findPlace, type Place } from '../../places/find-place.ts';
import { trailUnder } from '../../places/find-trail.ts';
import { hikerAt, isSameSpot, recentHiker } from '../../places/hiker.ts';
import type { Gathered, ReportContext, ReportQuestion } from '../report/gather.ts';
import { gatherReport } from '../report/gather.ts';
import { resolveSubject, type SubjectQuestion } from '../report/subject.ts';
import type { Watch, Watched } from './stored.ts';

export function isFollowing({ placedAt, secondPlace }: Partial<Watched>): boolean {
  return placedAt !== undefined && !secondPlace;
}

/** The watches that a user knows of: not those that have ended, nor the one added for a second place. */
export function watchesOn({ watches = [], memory }: Session): Watch[] {
  return watches.filter(({ endedAt, secondPlace }) => !endedAt && !secondPlace).map((watch) => followed(watch, memory));
}

/** Whether two watches cover the same thing. One from release 1.1 has no subject until it is first checked. */
export function watchSameThing(one: Watch, other: Pick<Watch, 'subject' | 'name' | 'near' | 'placedAt'>): boolean {
  if (isFollowing(one) || isFollowing(other)) return isFollowing(one) && isFollowing(other);
  if (one.secondPlace) return false;
  return one.subject ? one.subject === other.subject : one.name === other.name && isSameSpot(one.near, other.near);
}

/** Moves a watch that follows the hiker to their last position. Any other is unchanged. */
export function followed<T extends Watched>(watch: T, { position, heading }: Memory): T {
  if (!isFollowing(watch) || !position) return watch;
  const place = hikerAt(position.point, position.name);
  return { ...watch, place, name: place.name, placedAt: position.at, heading };
}

/** Every watch to check. When a text may have been either a question or a new position, both places are watched. */
export function currentWatches(session: Session, now: number): Watch[] {
  const { watches = [], memory } = session;
  const own = watches.filter(({ secondPlace }) => !secondPlace).map((watch) => followed(watch, memory));
  const stored = watches.find(({ secondPlace }) => secondPlace);
  const location = memory.position ? memory.position.maybeNowAt : stored?.secondPlace?.location;
  const hikers = watchesOn(session).find(isFollowing);
  if (!hikers || !location) return own;
  const { watchId, expiresAt, radiusMiles, box } = hikers;
  const fresh = { watchId: `${watchId}+`, name: location, placedAt: now, seenAt: now, revision: 0, outages: [], box };
  const second = stored?.secondPlace?.location === location ? stored : fresh;
  return [...own, { ...second, expiresAt, radiusMiles, secondPlace: { of: watchId, location } }];
}

/** A key of the hiker's position, heading and trail. When it changes, so does the box to search. */
export function whereaboutsKey({ place, placedAt, secondPlace }: Watched, memory: Memory): string {
  const { heading, mayHaveTurned, trail } = memory;
  return placedAt === undefined ? '' : [secondPlace?.location ?? place?.point, heading, mayHaveTurned, trail].join();
}

/** A failure to find the place or trail is thrown. */
export async function gatherWatched(
  watched: Watched,
  context: ReportContext,
  searches: Pick<ReportQuestion, 'held' | 'hazards'>,
): Promise<Gathered> {
  const [question, own] = await questionOf(watched, context);
  const gathered = await gatherReport({ ...question, ...searches }, own);
  const { subject } = gathered.report;
  // The ledger must keep what was told from here apart from what was told from their first place.
  if (watched.secondPlace && subject.spot)
    Object.assign(subject, { isLastPosition: false, spot: { ...subject.spot, isHiker: false } });
  return gathered;
}

/** The box to search around today. */
export async function boxToSearch(watched: Watched, context: ReportContext): Promise<Box | undefined> {
  const [question, own] = await questionOf(watched, context);
  return (await resolveSubject(question, { ...own, feeds: await context.workspace.feeds() })).box;
}

async function questionOf(
  watched: Watched,
  context: ReportContext,
): Promise<[Omit<SubjectQuestion, 'held'>, ReportContext]> {
  const { placedAt, secondPlace, trailName, near, files = [], radiusMiles } = watched;
  const { store, feeds } = context.workspace;
  const given = await Promise.all(
    files.map(async (key) => unpackLayer(store, await store.getPayload(key, 'the watched file'), 'the watched file')),
  );
  const place: Place | undefined = secondPlace
    ? await findPlace(secondPlace.location, { ...context, feeds: await feeds() })
    : watched.place;
  const knowing = (memory: Memory): ReportContext => ({ ...context, memory, conversation: undefined });
  if (placedAt === undefined || !place?.point) return [{ given, radiusMiles, place, trailName }, knowing({ near })];
  const { heading, mayHaveTurned } = context.memory;
  const trail = await trailWalked(place.point, trailName, context);
  const memory = { heading, mayHaveTurned, trail, position: { point: place.point, at: placedAt } };
  // A position that is hours old is no longer "you", though the trail ahead of it still matters.
  const here = { ...place, isHiker: !!recentHiker(memory, context.now()), isCoordinates: true };
  return [{ radiusMiles, place: here }, knowing(memory)];
}

/** The trail that was last spoken of may only have been asked about. It is followed if the hiker is on it. */
async function trailWalked(
  point: LonLat,
  watched: string | undefined,
  context: ReportContext,
): Promise<string | undefined> {
  const { position, trail = watched } = context.memory;
  const spokenOf = position?.trail ?? trail;
  if (!watched || spokenOf === watched) return spokenOf;
  const under = await trailUnder(point, { ...context, feeds: await context.workspace.feeds() });
  return under?.key === spokenOf ? spokenOf : watched;
}

/** The trail to store on a watch. One that follows a hiker takes the trail that they are now on. */
export function trailToStore(watch: Watched, { trail }: Partial<Gathered> = {}): string | undefined {
  return watch.placedAt === undefined ? (watch.trailName ?? trail?.key) : (trail?.key ?? watch.trailName);
}

/** Makes every watch due, and stops any check under way from being saved. Call it after changing the ledger. */
export function makeWatchesDue(session: Session, now: number): void {
  session.watches &&= currentWatches(session, now).map((watch) => ({
    ...watch,
    revision: watch.revision + 1,
    dueAt: now,
  }));
}
