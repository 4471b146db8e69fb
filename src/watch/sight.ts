// When a watch must say that it is blind, or sees again. Each source is followed by itself, so that one which is
// always failing cannot hide the loss of another.
import type { Told, Watch } from '../store/watch.ts';
import { HOUR } from '../time.ts';

export interface Sight extends Pick<Watch, 'failingSince'>, Pick<Told, 'gaps'> {
  turn?: 'blind' | 'restored';
  /** The earliest failure that has not been told. */
  blindSince: number;
  /** When a failure will have lasted long enough to tell. */
  dueAt: number;
}

const BLIND_TOLD_AFTER = 3 * HOUR;

const isOfFires = (source: string): boolean => source.startsWith('fires');

/** The reply that starts a watch has said which lists of orders are down. Only a failure to see fires is said again. */
export function firstSight(failing: string[], now: number): Pick<Sight, 'failingSince' | 'gaps'> {
  return {
    failingSince: Object.fromEntries(failing.map((source) => [source, now])),
    gaps: Object.fromEntries(failing.filter((source) => !isOfFires(source)).map((source) => [source, 'mentioned'])),
  };
}

/** `lastSeen` is when a source that was not failing before is last known to have worked. */
export function nextSight(watch: Watch, failing: string[], lastSeen: number, now: number): Sight {
  const failingSince = Object.fromEntries(failing.map((source) => [source, watch.failingSince[source] ?? lastSeen]));
  const told = Object.entries(watch.told.gaps);
  const untold = failing.filter((source) => !(source in watch.told.gaps));
  const overdue = untold.filter((source) => now - failingSince[source] >= BLIND_TOLD_AFTER);
  const back = told.filter(([source, how]) => how === 'blind' && !failing.includes(source)).map(([source]) => source);
  const isRestored = overdue.length === 0 && back.length > 0 && !failing.some(isOfFires);
  const earliest = (sources: string[]): number => Math.min(...sources.map((source) => failingSince[source]));
  return {
    failingSince,
    gaps: Object.fromEntries([
      ...told.filter(([source]) => failing.includes(source) || (!isRestored && back.includes(source))),
      ...overdue.map((source) => [source, 'blind']),
    ]),
    turn: overdue.length > 0 ? 'blind' : isRestored ? 'restored' : undefined,
    blindSince: earliest(untold),
    dueAt: earliest(untold.filter((source) => !overdue.includes(source))) + BLIND_TOLD_AFTER,
  };
}
