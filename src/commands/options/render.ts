import { LIMITS } from '../../base/limits.ts';
import {
  BOX,
  COMMA_LIST,
  FILE_OR_JSON,
  FILES_OR_JSON,
  numberBetween,
  oneOf,
  SIZE,
  SOME_TEXTS,
  SWITCH,
  TEXT,
  TEXTS,
} from './kinds.ts';
import { closures, files, markers, near, radius, trail } from './shared.ts';
import type { OptionsOf, OptionTable, RequestOf } from './table.ts';

export const FORMAT_ENDINGS = {
  jpg: /^jpe?g$/i,
  png: /^png$/i,
  webp: /^webp$/i,
  gif: /^gif$/i,
  svg: /^svg$/i,
  pdf: /^pdf$/i,
  json: /^json$/i,
};

export const RENDER_OPTIONS = {
  /** Paths or GeoJSON objects, drawn in order; or one style document. */
  files: { ...files, kind: FILES_OR_JSON, help: 'drawn in order, or one style document; - is stdin' },
  trail: { ...trail, help: 'draw a trail, a section or a range of miles; repeatable' },
  markers,
  closures,
  /** The first file is one fire's outlines, in order. An `output` of .gif or .webp animates them. */
  growth: { kind: SWITCH, help: "the first file is one fire's outlines, in order" },
  batch: {
    kind: TEXT,
    value: '<file>',
    help: 'draw one map for each line of JSON options; - is stdin',
    onlyAsFlag: 'A job or a call draws one map, so it cannot hold a batch. Make one for each map.',
  },
  near: { ...near, help: 'draw the land around a place' },
  fires: { kind: SWITCH, help: 'fetch fires around the trail, the place or the files' },
  hotspots: { kind: SWITCH, help: 'fetch satellite heat detections likewise' },
  /** Further kinds to fetch, such as "smoke", or one of your own. */
  with: { kind: COMMA_LIST, value: '<kinds>', help: 'fetch any kinds that `queue` takes, such as smoke,alerts' },
  /** How far around to look, in miles. Default: 25. */
  radius,
  output: {
    kind: TEXT,
    short: '-o',
    value: '<path>',
    help: 'a .jpg, .png, .webp, .gif, .svg, .pdf, or .json for a style document; - is stdout',
  },
  format: {
    kind: oneOf(FORMAT_ENDINGS),
    value: '<format>',
    help: 'for stdout, or a name with no such ending (default: jpg)',
  },
  worldFile: { kind: SWITCH, help: 'also write the files that place the image in a GIS' },
  /** Style-spec layers to draw the files in: a path, or the layers themselves. */
  style: { kind: FILE_OR_JSON, value: '<file>', help: 'draw the files in your own style-spec layers' },
  colorBy: { kind: TEXT, value: '<field>', help: "colour the files' features by a property, with a legend" },
  label: { kind: TEXT, value: '<field>', help: "name the files' features from a property" },
  from: { kind: TEXT, value: '<map>', help: 'redraw a saved map, or "last", with no fetch' },
  without: { kind: TEXTS, value: '<layer>', help: 'leave out a layer, by id or type; repeatable' },
  only: { kind: SOME_TEXTS, value: '<layer...>', help: 'draw just these, by id or type, and keep the queue' },
  size: { kind: SIZE, value: '<WxH>', help: 'in pixels (default: 1080x1080), or letter, tabloid, a4 or a3' },
  center: { kind: TEXT, value: '<place>', help: 'the middle pixel' },
  zoom: { kind: numberBetween(0, LIMITS.zoom), value: '<z>', help: 'the world is 512 x 2^z pixels wide' },
  bbox: { kind: BOX, value: '<W,S,E,N>', help: 'show this box' },
  pitch: { kind: numberBetween(0, LIMITS.pitch), value: '<degrees>', help: 'tilt the map (gl)' },
  bearing: { kind: numberBetween(-360, 360), value: '<degrees>', help: 'the direction at the top (gl)' },
  terrain: { kind: TEXT, value: '<tiles>', help: 'Terrarium heights: a URL, folder or .pmtiles file' },
  title: { kind: TEXT, value: '<text>', help: 'replace the title' },
  subtitle: { kind: TEXT, value: '<text>', help: 'add a line under the title' },
  bare: { kind: SWITCH, help: 'leave out the title, legend and all other text' },
  keep: { kind: SWITCH, help: 'leave the queue as it is' },
  save: { kind: SWITCH, help: 'keep a map of files or feeds in the session' },
} as const satisfies OptionTable;

/** Those of `ridgetext render`, and of each job of its `--batch`. */
export type RenderOptions = OptionsOf<typeof RENDER_OPTIONS>;
export type RenderRequest = RequestOf<typeof RENDER_OPTIONS>;
