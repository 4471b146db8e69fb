import { SWITCH } from './kinds.ts';
import { closures, files, markers, radius, since, trail } from './shared.ts';
import type { OptionTable, RequestOf } from './table.ts';

export const BULLETIN_OPTIONS = {
  files: { ...files, help: 'a trail, perimeters or heat detections' },
  trail: { ...trail, help: 'a trail, a section or a range of miles; repeatable' },
  sections: { kind: SWITCH, help: 'add a map of each section that has something near it' },
  since,
  markers,
  closures,
  radius,
} as const satisfies OptionTable;

export type BulletinRequest = RequestOf<typeof BULLETIN_OPTIONS>;
