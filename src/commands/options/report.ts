import { oneOf, SWITCH, TEXT_OR_TEXTS } from './kinds.ts';
import { closures, files, markers, near, radius, since, trail } from './shared.ts';
import type { OptionsOf, OptionTable, RequestOf } from './table.ts';

const HEADING = oneOf({ north: /^(n|nb|nobo|north(bound)?)$/i, south: /^(s|sb|sobo|south(bound)?)$/i });

export const REPORT_OPTIONS = {
  files: { ...files, help: 'a trail, perimeters or heat detections; - is stdin' },
  trail: { ...trail, help: 'measure from a trail, a section or a range of miles; repeatable' },
  markers,
  closures,
  near: { ...near, help: 'measure from a position or a place' },
  /** How far around to look, in miles. Default: 25. */
  radius,
  heading: { kind: HEADING, value: '<way>', help: 'north or south, for the miles ahead' },
  perimeters: {
    kind: TEXT_OR_TEXTS,
    value: '<file>',
    help: 'take the fires from this file, and ask no feed; repeatable',
  },
  since,
  /** These two change nothing, as both are always checked. They let `report` be given the inputs of `render`. */
  fires: { kind: SWITCH },
  hotspots: { kind: SWITCH },
} as const satisfies OptionTable;

/** Those of `ridgetext report`. */
export type ReportOptions = OptionsOf<typeof REPORT_OPTIONS>;
export type ReportRequest = RequestOf<typeof REPORT_OPTIONS>;
