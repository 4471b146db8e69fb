// Turns what a text says of the hiker's whereabouts into a position.

import { ignoreNamed } from '../../base/errors.ts';
import { DAY, HOUR, isWithin } from '../../base/time.ts';
import type { Memory } from '../../engine/store/session.ts';
import type { Workspace } from '../../engine/tools/tool.ts';
import { milesBetween } from '../../geo/measure.ts';
import { findPlace } from '../../places/find-place.ts';
import { findTrail, trailUnder } from '../../places/find-trail.ts';
import type { Position } from '../../places/hiker.ts';
import { isSameSpot } from '../../places/hiker.ts';
import type { Lookup } from '../../places/lookup.ts';
import { knownTrail } from '../../places/trails/list.ts';
import { directionOf, LOOKAHEAD_MILES, MILES_A_DAY, ON_TRAIL_MILES } from '../assess/hiker.ts';
import type { Reading } from './reading.ts';

export interface Placing {
  /** What to remember. A position that is undefined here is forgotten. */
  learned: Memory;
  /** Set for a position that differs from the last, or repeats it after an hour. */
  isNew: boolean;
  /** Set when they said where they are, and the place could not be found. */
  isUnplaced: boolean;
}

/** A typed mile further than this from the device's fix is not the sender's own, so the fix is used. */
const SAME_HIKER_MILES = 25;

/** A shorter move along the trail sets no heading: it may be a trip for water. */
const LEAST_MOVE_MILES = 0.5;

interface Circumstance {
  workspace: Workspace;
  signal: AbortSignal;
  at: number;
}

/** A device's fix is the position unless the text gives another. */
export async function placeHiker(reading: Reading, memory: Memory, circumstance: Circumstance): Promise<Placing> {
  const { settings, mayHaveTurned } = reading;
  const placing = await locate(reading, memory, circumstance);
  const { position } = placing.learned;
  const { workspace, signal } = circumstance;
  const said = settings.heading ? { mayHaveTurned: undefined } : mayHaveTurned && { mayHaveTurned };
  const hasMoved = position && !position.maybeNowAt;
  const walked = hasMoved && (await alongTheirTrail(position, { feeds: await workspace.feeds(), memory, signal }));
  // What the text says of their heading beats what their steps show.
  return {
    ...placing,
    learned: { ...placing.learned, ...walked, ...(settings.heading && { heading: settings.heading }), ...said },
  };
}

async function locate(
  { hiker, fix, maybeAt }: Reading,
  memory: Memory,
  { workspace, signal, at }: Circumstance,
): Promise<Placing> {
  const placed = (position: Memory['position'], more: Memory = {}): Placing => {
    const last = memory.position;
    // A device that has not moved is no news, though its owner last gave a mile a little way off.
    const hasStayed = isSameSpot(last?.point, position?.point) || (!hiker && isSameSpot(memory.fix, fix));
    const isNew = !!position && !(last && hasStayed && isWithin(HOUR, last.at, at));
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
  return placed({ point, name, at, mile: onTrail?.spot?.mile, trail: onTrail?.key }, onTrail && { trail: onTrail.key });
}

/** Ties a new position to the trail that it is on, and reads the heading from the last one. */
async function alongTheirTrail(position: Position, lookup: Lookup): Promise<Memory> {
  const { position: last, heading } = lookup.memory;
  if (!last) return { position };
  const chosen = position.trail
    ? await findTrail(position.trail, lookup).catch(ignoreNamed)
    : await trailUnder(position.point, lookup);
  // A side trip does not take them off their trail for good.
  const placed = { ...position, trail: position.trail ?? chosen?.key ?? last.trail, movedTowards: last.movedTowards };
  const [from, to] = [last, position].map(({ point }) => chosen?.trail.route.locateWithin(point, ON_TRAIL_MILES)?.mile);
  const north = chosen && directionOf('north', chosen.trail, knownTrail(chosen.key)?.count?.towards);
  if (from === undefined || to === undefined || !north || Math.abs(to - from) < LEAST_MOVE_MILES)
    return { position: placed };

  const isWalk = Math.abs(to - from) <= LOOKAHEAD_MILES + (Math.max(0, position.at - last.at) / DAY) * MILES_A_DAY;
  const movedTowards = isWalk ? ((to - from) * north > 0 ? 'north' : 'south') : undefined;
  // One move against the heading may be a corrected mile, or a ride. Both ways are checked until a second move confirms
  // it.
  const isPlain = !!movedTowards && [heading, last.movedTowards].includes(movedTowards);
  const areFixes = !!movedTowards && !heading && !last.name && !position.name;
  return {
    position: { ...placed, movedTowards },
    ...(isPlain || areFixes ? { heading: movedTowards, mayHaveTurned: undefined } : heading && { mayHaveTurned: true }),
  };
}
