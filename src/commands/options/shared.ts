// The entries that several commands have. Most say in their own help what `files`, `trail` and `near` are for.
import { RADIUS, TEXT, TEXT_OR_TEXTS, TEXTS } from './kinds.ts';

export const files = { kind: TEXTS, value: '[file...]', isArgument: true, default: [] } as const;

export const trail = { kind: TEXT_OR_TEXTS, value: '<trail>' } as const;

export const near = { kind: TEXT, value: '<place>' } as const;

export const radius = { kind: RADIUS, value: '<miles>', help: 'how far around to look (default: 25)' } as const;

export const markers = {
  kind: TEXT,
  value: '<file>',
  help: "points with a Mile, which make a file's miles official",
} as const;

export const closures = {
  kind: TEXT_OR_TEXTS,
  value: '<file>',
  help: 'add your own closed areas, lines or points; repeatable',
} as const;

export const since = {
  kind: TEXT,
  value: '<dir>',
  help: 'say what has changed since this replay folder was saved',
} as const;
