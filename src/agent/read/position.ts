// Turns what a text says of the hiker's whereabouts into a position.
import { ignoreNamed } from '../../errors.ts';
import { milesBetween } from '../../geo/measure.ts';
import { findPlace, isSameSpot } from '../../places/find-place.ts';
import type { Memory } from '../../store/session.ts';
import { HOUR } from '../../time.ts';
import type { Workspace } from '../../tools/tool.ts';
import type { Reading } from './reading.ts';

export interface Placing {
  /** What to remember. A position that is undefined here is forgotten. */
  learned: Memory;
  /** Whether they have moved, or have not said where they are for a while. */
  isNew: boolean;
  /** They said where they are, and it could not be found. */
  isUnplaced: boolean;
}

/** Nobody who types a mile is further than this from their device, unless it is not their mile. */
const SAME_HIKER_MILES = 25;

/** A device's fix is the position unless the text gives another. */
export async function placeHiker(
  { hiker, fix, maybeAt }: Reading,
  memory: Memory,
  { workspace, signal, at }: { workspace: Workspace; signal: AbortSignal; at: number },
): Promise<Placing> {
  const placed = (position: Memory['position'], more: Memory = {}): Placing => {
    const last = memory.position;
    // A device that has not moved is no news, though its owner last gave a mile a little way off.
    const hasStayed = isSameSpot(last?.point, position?.point) || (!hiker && isSameSpot(memory.fix, fix));
    const isNew = !!position && !(last && hasStayed && at - last.at < HOUR);
    return { learned: { position, fix, ...(position && { near: position.point }), ...more }, isNew, isUnplaced: false };
  };
  if (hiker && 'pair' in hiker) return placed({ point: hiker.pair.point, at });
  const atFix = fix && { point: fix, at };
  const doubted = maybeAt && memory.position && { position: { ...memory.position, maybeNowAt: maybeAt } };
  if (!hiker) return atFix ? placed(atFix) : { learned: doubted || {}, isNew: false, isUnplaced: false };

  const { location, mile } = hiker;
  const here = { near: fix ?? memory.near, position: atFix ?? memory.position };
  const lookup = { feeds: await workspace.feeds(), memory: { ...memory, ...here }, signal };
  const { point, name, onTrail } = (await findPlace(location, lookup).catch(ignoreNamed)) ?? {};
  // What cannot be placed still means that they are no longer where they were.
  if (!point) return { ...placed(atFix, atFix ? {} : { lastRequest: { location } }), isUnplaced: true };
  if (mile !== undefined && fix && milesBetween(point, fix) > SAME_HIKER_MILES) return placed(atFix);
  return placed({ point, name, at }, onTrail && { trail: onTrail.key });
}
