import { SWITCH, TEXT } from './kinds.ts';
import { closures, files, markers, radius, since, trail } from './shared.ts';
import type { OptionTable, RequestOf } from './table.ts';

export const BULLETIN_OPTIONS = {
  files: { ...files, help: 'a trail, perimeters or heat detections' },
  trail: { ...trail, help: 'a trail, a section or a range of miles; repeatable' },
  sections: { kind: SWITCH, help: 'add a map of each section that has something near it' },
  title: { kind: TEXT, value: '<text>', help: "replace the page's title" },
  note: { kind: TEXT, value: '<text>', help: 'add a note of your own, as plain text' },
  since,
  markers,
  closures,
  radius,
} as const satisfies OptionTable;

export type BulletinRequest = RequestOf<typeof BULLETIN_OPTIONS>;
