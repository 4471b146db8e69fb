// What a watch is of, and how one that follows a hiker moves with them.
import { hikerAt, isSameSpot } from '../places/hiker.ts';
import type { Gathered } from '../report/gather.ts';
import type { Memory } from '../store/session.ts';
import type { Watched } from '../store/watch.ts';
import type { Stance } from './news.ts';

export function isFollowing({ placedAt }: Pick<Watched, 'placedAt'>): boolean {
  return placedAt !== undefined;
}

/** Names are not enough: two files or two lakes can share one. */
export function areOfOneThing(one: Watched, other: Watched): boolean {
  if (isFollowing(one) || isFollowing(other)) return isFollowing(one) && isFollowing(other);
  return one.name === other.name && isSameSpot(one.near, other.near);
}

/** One that follows the hiker, moved to where they last were. */
export function followed<T extends Watched>(watch: T, { position, heading }: Memory): T {
  if (watch.placedAt === undefined || !position || position.at < watch.placedAt) return watch;
  const place = hikerAt(position.point, position.name);
  return { ...watch, place, name: place.name, placedAt: position.at, heading };
}

/** For comparing a look at a watch with what was told when it was as `before`. */
export function stanceOf(watch: Watched, before: Watched, now: number): Stance {
  const isOnNewTrail = watch.trailName !== before.trailName;
  const hasMoved =
    isOnNewTrail || watch.heading !== before.heading || `${watch.place?.point}` !== `${before.place?.point}`;
  return { now, isOfHiker: isFollowing(watch), hasMoved, isOnNewTrail };
}

/** A hiker may have joined another. */
export function trailOf(watch: Watched, gathered?: Gathered): string | undefined {
  return isFollowing(watch) ? (gathered?.trail?.key ?? watch.trailName) : (watch.trailName ?? gathered?.trail?.key);
}
