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
