import { COUNT, SWITCH, TEXT } from './kinds.ts';
import type { OptionsOf, OptionTable } from './table.ts';

export const TURNS_OPTIONS = {
  all: { kind: SWITCH, help: 'of every session' },
  search: { kind: TEXT, value: '<text>', help: 'only those with this in their text or reply' },
  limit: { kind: COUNT, short: '-n', value: '<count>', help: 'only this many of the newest' },
} as const satisfies OptionTable;

export type TurnsOptions = OptionsOf<typeof TURNS_OPTIONS>;
