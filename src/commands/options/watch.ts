import { LIMITS } from '../../base/limits.ts';
import { numberBetween, TEXT } from './kinds.ts';
import { near, radius, trail } from './shared.ts';
import type { OptionTable, RequestOf } from './table.ts';

export const ADD_WATCH_OPTIONS = {
  file: { kind: TEXT, value: '[file]', isArgument: true, help: 'a route, or places of your own' },
  near: { ...near, help: 'a fixed place' },
  trail: { ...trail, kind: TEXT, help: 'a trail, a section or a range of miles' },
  radius,
  days: { kind: numberBetween(0.01, LIMITS.watchDays), value: '<days>', help: 'how long it lasts (default: 14)' },
} as const satisfies OptionTable;

export type AddWatchRequest = RequestOf<typeof ADD_WATCH_OPTIONS>;
