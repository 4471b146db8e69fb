export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Epoch milliseconds. Injected, so that RIDGETEXT_NOW can replace it everywhere. */
export type Clock = () => number;

export function toIso(time: number): string {
  return new Date(time).toISOString().replace('.000Z', 'Z');
}

/** "40 min", "9h" or "3 days". Rounds to the nearest unit, and never to zero. */
export function describeAge(milliseconds: number, days = 'days'): string {
  if (milliseconds < 2 * HOUR) return `${Math.max(1, Math.round(milliseconds / MINUTE))} min`;
  if (milliseconds < 2 * DAY) return `${Math.round(milliseconds / HOUR)}h`;
  return `${Math.round(milliseconds / DAY)} ${days}`;
}

/** A time this far in the future still counts as now, because two machines' clocks differ. */
const CLOCKS_DIFFER = 5 * MINUTE;

/** Undefined for a time in the future: whichever clock is wrong, the age is not known. */
export function ageOf(time: number, now: number): number | undefined {
  return time - now <= CLOCKS_DIFFER ? Math.max(0, now - time) : undefined;
}

/** False for an unknown age, which is never taken for a recent one. */
export function isWithin(span: number, time: number, now: number): boolean {
  return (ageOf(time, now) ?? Infinity) < span;
}

export function unlessFuture(iso: string | null | undefined, now: number): string | null {
  return iso && ageOf(Date.parse(iso), now) !== undefined ? iso : null;
}
