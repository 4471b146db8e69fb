// What is news to someone, given what they were last told.
import type { Report } from '../report/report.ts';
import { isChecked } from '../sources/orders/coverage.ts';
import type { Known, Told } from '../store/watch.ts';
import { DAY } from '../time.ts';
import { DOUBT_LASTS, type Sighting, sightingsIn, worseOf } from './sightings.ts';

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
  dueAt?: number;
}

const GRAVEST_FIRST: News['kind'][] = ['inside', 'evacuation', 'crosses', 'closure', 'closer', 'new-fire'];
/** Closer by a quarter of the distance, and by no less than outlines wobble. */
const CLOSER = { share: 0.25, leastMiles: 0.25 };
/** How far past the miles that were told a crossing must reach to be told again. */
const FURTHER_MILES = { fire: 2, order: 0.5 };
/** An evacuation order this near is told though it is not on the way. */
const ORDER_NEAR_MILES = 5;
const AT_HAND_MILES = 0.5;
/** Lists go blank for hours at a time. An order that has been off one for longer is news if it comes back. */
const ORDER_FORGOTTEN = DAY;

/** The miles to a fire that the hiker has left behind. If it comes into range again, it is told as a new one. */
const OUT_OF_RANGE = 1e6;

export function isUrgent({ kind, isAtHand }: News): boolean {
  return isAtHand || (kind !== 'new-fire' && kind !== 'closer');
}

/** `hasMoved` is set when distances are from another place than those that were told. */
export function compare(report: Report, told: Told, now: number, hasMoved = false): Compared {
  const isForgotten = ([key, { oddSince = now }]: [string, Known]): boolean =>
    !key.startsWith('fire') && now - oddSince >= ORDER_FORGOTTEN;
  const known = Object.fromEntries(Object.entries(told.known).filter((entry) => !isForgotten(entry)));
  const { sightings, doubted } = sightingsIn(report, known, now);
  for (const [key, entry] of Object.entries(known)) {
    const seen = sightings.find((each) => each.key === key)?.now;
    const list = key.startsWith('zone') ? report.evacuations : report.closures;
    const isOdd = key.startsWith('fire') ? doubted.includes(key) : !seen && isChecked(list.coverage);
    const kept = { ...entry, ...(seen && { ids: seen.ids, boxes: seen.boxes }) };
    known[key] = { ...(hasMoved ? fromHere(kept, seen) : kept), oddSince: isOdd ? (entry.oddSince ?? now) : undefined };
  }
  const news = sightings
    .flatMap((sighting) => newsOf(sighting, known[sighting.key]) ?? [])
    .map((each) => ({ ...each, isAtHand: !!report.found.spot?.isHiker && isFireAtHand(each) }))
    .sort((a, b) => gravityOf(a) - gravityOf(b));
  const doubts = doubted.map((key) => Number(known[key].oddSince) + DOUBT_LASTS);
  return { sightings, news, told: { ...told, known }, dueAt: doubts.length > 0 ? Math.min(...doubts) : undefined };
}

function isFireAtHand({ what, now }: Sighting): boolean {
  return what === 'fire' && (now.circleMiles ?? now.miles ?? Infinity) < AT_HAND_MILES;
}

function gravityOf({ kind, isAtHand }: News): number {
  return isAtHand && kind !== 'inside' ? 0.5 : GRAVEST_FIRST.indexOf(kind);
}

/** Someone who has walked away from a fire would hear of it again only when it came nearer than it had ever been. */
function fromHere(known: Known, seen?: Known): Known {
  const further = (told: number | null, now: number | null = null): number | null =>
    told === null || now === null ? now : Math.max(told, now);
  return {
    ...known,
    miles: seen ? further(known.miles, seen.miles) : OUT_OF_RANGE,
    wayMiles: further(known.wayMiles, seen?.wayMiles),
    circleMiles: further(known.circleMiles ?? null, seen?.circleMiles),
    inside: known.inside && !!seen?.inside,
  };
}

function newsOf(sighting: Sighting, known?: Known): News | undefined {
  const { what, now } = sighting;
  const isFire = what === 'fire' || what === 'burn';
  const isNowInside = now.inside && !known?.inside;
  const coversMore =
    (now.crossesSideTrack && !known?.crossesSideTrack) ||
    reachesPast(now, known, isFire ? FURTHER_MILES.fire : FURTHER_MILES.order);
  const milesCloser = Math.max(closerBy(known?.miles, now.miles), closerBy(known?.wayMiles, now.wayMiles));
  if (!isFire) {
    const isNear = what === 'order' && Math.min(now.miles ?? Infinity, now.wayMiles ?? Infinity) <= ORDER_NEAR_MILES;
    const isNews = isNowInside || coversMore || (isNear && (!known || milesCloser > 0));
    return isNews ? { ...sighting, kind: what === 'closure' ? 'closure' : 'evacuation' } : undefined;
  }
  if (isNowInside || coversMore) return { ...sighting, kind: isNowInside ? 'inside' : 'crosses' };
  if (what === 'burn') return undefined;
  if (!known || known.miles === OUT_OF_RANGE) return { ...sighting, kind: 'new-fire' };
  const hasSwelled = closerBy(known.circleMiles, now.circleMiles ?? null) > 0;
  return milesCloser > 0 || hasSwelled ? { ...sighting, kind: 'closer', milesCloser } : undefined;
}

function reachesPast({ crossings }: Known, known: Known | undefined, slack: number): boolean {
  return crossings.some(
    ([from, to]) => !known?.crossings.some(([first, last]) => from >= first - slack && to <= last + slack),
  );
}

/** Zero unless it is enough to matter. */
function closerBy(told: number | null | undefined, now: number | null): number {
  if (told === null || told === undefined || now === null) return 0;
  return told - now >= Math.max(CLOSER.leastMiles, told * CLOSER.share) ? told - now : 0;
}

export function withTold(told: Told, sightings: Sighting[]): Told {
  const known = { ...told.known };
  for (const { key, now } of sightings) known[key] = known[key] ? worseOf(known[key], now) : now;
  return { ...told, known };
}
