// What is news to someone, given what they were last told.
import type { Report } from '../report/report.ts';
import type { Known, Told } from '../store/watch.ts';
import { DAY } from '../time.ts';
import { closerBy, coversMore, least, milesCloser, OUT_OF_RANGE, stillSo, worseOf } from './known.ts';
import { orderSightings } from './order-sightings.ts';
import { DOUBT_LASTS, fireSightings, isOfFire, type Sighting } from './sightings.ts';

export interface News extends Sighting {
  kind: 'inside' | 'crosses' | 'evacuation' | 'closure' | 'new-fire' | 'closer';
  /** For `closer`. */
  milesCloser?: number;
  /** A wildfire at the hiker's feet, which is as good as being inside it. */
  isAtHand?: boolean;
}

export interface Compared {
  sightings: Sighting[];
  /** The gravest first. */
  news: News[];
  /** With what is worth remembering though it is no news. */
  told: Told;
  /** When an outline that is in doubt will be believed. */
  dueAt?: number;
}

export interface Stance {
  now: number;
  /** Whether the place is a hiker's last position, however old: they may be asleep there. */
  isOfHiker: boolean;
  /** Set when they are somewhere else, or bound another way, than when they were told. */
  hasMoved: boolean;
  isOnNewTrail: boolean;
}

const GRAVEST_FIRST: News['kind'][] = ['inside', 'evacuation', 'crosses', 'closure', 'closer', 'new-fire'];
/** How far past the miles that were told a crossing must reach to be told again. */
const FURTHER_MILES = { fire: 2, order: 0.5 };
const AT_HAND_MILES = 0.5;
/** Lists go blank for hours at a time. Whatever has been off one for longer is news if it comes back. */
const ORDER_FORGOTTEN = DAY;

export function isUrgent({ kind, isAtHand }: News): boolean {
  return isAtHand || (kind !== 'new-fire' && kind !== 'closer');
}

export function compare(report: Report, told: Told, stance: Stance): Compared {
  const { now, isOfHiker } = stance;
  const known = withoutLifted(told.known, now);
  const { sightings: fires, doubted } = fireSightings(report, known, stance);
  const sightings = [...orderSightings(report), ...fires];
  const seenBy = withTold({ ...told, known: {} }, sightings).known;
  for (const [key, entry] of Object.entries(known)) {
    const seen: Known | undefined = seenBy[key];
    const kept = { ...fromHere(entry, seen, stance), ...(seen && { ids: seen.ids, boxes: seen.boxes }) };
    known[key] = isOfFire(key) ? withDoubt(kept, doubted.includes(key), !!seen, now) : withEasing(kept, seen, now);
  }
  const news = sightings
    .flatMap((sighting) => newsOf(sighting, known[sighting.key]) ?? [])
    .map((each) => ({ ...each, isAtHand: isOfHiker && isFireAtHand(each) }))
    .sort((a, b) => gravityOf(a) - gravityOf(b));
  const doubts = doubted.map((key) => Number(known[key].oddSince) + DOUBT_LASTS);
  return { sightings, news, told: { ...told, known }, dueAt: doubts.length > 0 ? Math.min(...doubts) : undefined };
}

function withoutLifted(known: Told['known'], now: number): Told['known'] {
  return Object.fromEntries(
    Object.entries(known).map(([key, entry]) => {
      const { standing = entry, oddSince = now } = entry;
      return [key, now - oddSince >= ORDER_FORGOTTEN ? standing : entry];
    }),
  );
}

/** Distances that were told are no measure for a hiker who has moved. Trail miles are, until they change trails. */
function fromHere(known: Known, seen: Known | undefined, { hasMoved, isOnNewTrail }: Stance): Known {
  return hasMoved ? { ...stillSo(known, seen), crossings: isOnNewTrail ? [] : known.crossings } : known;
}

/** A doubt runs on while its fire is off the list. */
function withDoubt(fire: Known, isDoubted: boolean, isSeen: boolean, now: number): Known {
  if (isDoubted) return { ...fire, oddSince: fire.oddSince ?? now };
  return isSeen ? { ...fire, oddSince: undefined } : fire;
}

/** Notes since when an order has been lifted, in whole or in part, and what of it stands. */
function withEasing({ oddSince, standing: _, ...told }: Known, seen: Known | undefined, now: number): Known {
  const hasEased = !seen || coversMore(told, seen, FURTHER_MILES.order) || milesCloser(told, seen) > 0;
  return hasEased ? { ...told, oddSince: oddSince ?? now, standing: stillSo(told, seen) } : told;
}

function isFireAtHand({ what, now }: Sighting): boolean {
  return what === 'fire' && (now.circleMiles ?? now.miles ?? Infinity) < AT_HAND_MILES;
}

function gravityOf({ kind, isAtHand }: News): number {
  return isAtHand && kind !== 'inside' ? 0.5 : GRAVEST_FIRST.indexOf(kind);
}

function newsOf(sighting: Sighting, known?: Known): News | undefined {
  const { what, now } = sighting;
  const closer = milesCloser(now, known);
  if (what !== 'fire' && what !== 'burn') {
    const isNews = !known || coversMore(now, known, FURTHER_MILES.order) || (what === 'order' && closer > 0);
    return isNews ? { ...sighting, kind: what === 'closure' ? 'closure' : 'evacuation' } : undefined;
  }
  if (coversMore(now, known, FURTHER_MILES.fire))
    return { ...sighting, kind: now.inside && !known?.inside ? 'inside' : 'crosses' };
  if (what === 'burn') return undefined;
  if (!known || known.miles === OUT_OF_RANGE) return { ...sighting, kind: 'new-fire' };
  const hasSwelled = closerBy(least(known.circleMiles, known.miles), now.circleMiles) > 0;
  return closer > 0 || hasSwelled ? { ...sighting, kind: 'closer', milesCloser: closer } : undefined;
}

export function withTold(told: Told, sightings: Sighting[]): Told {
  const known = { ...told.known };
  for (const { key, now } of sightings) known[key] = known[key] ? worseOf(known[key], now) : now;
  return { ...told, known };
}
