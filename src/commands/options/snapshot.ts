import { SWITCH, TEXT } from './kinds.ts';
import { near, radius, trail } from './shared.ts';
import type { OptionTable, RequestOf } from './table.ts';

export const SNAPSHOT_OPTIONS = {
  near: { ...near, help: 'around a place' },
  trail: { ...trail, kind: TEXT, help: 'around a trail, which is saved too' },
  radius: { ...radius, help: 'how far around it', default: 50 },
  withBase: { kind: SWITCH, help: 'keep USGS topo tiles too, to redraw on them offline' },
} as const satisfies OptionTable;

export type SnapshotRequest = RequestOf<typeof SNAPSHOT_OPTIONS>;
