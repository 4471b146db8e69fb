// What `render`'s options mean together, and which of them cannot go together.

import { basename, extname, resolve } from 'node:path';
import type { Warning } from '../base/errors.ts';
import { UserError } from '../base/errors.ts';
import type { MapFormat } from '../engine/store/map-files.ts';
import type { MapRequest } from '../maps/picture.ts';
import type { RenderRequest } from './options/render.ts';
import { FORMAT_ENDINGS } from './options/render.ts';

/** Endings that are refused. An unknown ending may be a temporary name, so it gets only a warning. */
const OTHER_FORMAT = /\.(avif|heic|tiff?|bmp|eps|html?|xml|geojson|gpx|km[lz]|csv|txt|md|zip|mp4|docx?|xlsx?)$/i;

function refuse(message: string, hint: string): never {
  throw new UserError('bad-usage', message, { hint });
}

/** Whether the request names its own inputs, and so leaves the session alone. */
export function isDirect({ files, trail, near }: Pick<RenderRequest, 'files' | 'trail' | 'near'>): boolean {
  return files.length > 0 || trail !== undefined || near !== undefined;
}

/** Imagery is a base map, and not a search. */
export function isImageryKind(kind: string): boolean {
  return kind.toLowerCase() === 'satellite';
}

/** The kinds of source to fetch. */
export function kindsIn(options: RenderRequest): string[] {
  const searches = options.with?.filter((kind) => !isImageryKind(kind)) ?? [];
  return [...searches, ...(['fires', 'hotspots'] as const).filter((kind) => options[kind])];
}

function formatNamedBy(output = ''): MapFormat | undefined {
  return (Object.keys(FORMAT_ENDINGS) as MapFormat[]).find((format) =>
    FORMAT_ENDINGS[format].test(extname(output).slice(1)),
  );
}

export function checkedOutput(options: RenderRequest, cwd: string): Pick<MapRequest, 'output' | 'format'> {
  const { output, files, style, worldFile } = options;
  const named = formatNamedBy(output);
  const { format = named ?? 'jpg' } = options;
  if (output !== undefined && /(^|[/\\])$/.test(output))
    refuse('-o needs the name of a file.', 'Give -o a file name, such as map.jpg.');
  if (!options.format && OTHER_FORMAT.test(output ?? ''))
    refuse(
      `A map cannot be written as ${extname(output ?? '')}.`,
      'Give -o a name that ends in .jpg, .png, .webp, .gif, .svg, .pdf or .json.',
    );
  if (named && named !== format) refuse(`--format is ${format}, but -o names a ${named} file.`, 'Leave out --format.');
  if (output === undefined && format !== 'jpg')
    refuse('--format needs somewhere to write.', 'Add -o FILE, or -o - for stdout.');
  if (
    worldFile &&
    (output === undefined || output === '-' || /svg|pdf|json/.test(format) || options.pitch || options.bearing)
  )
    refuse(
      '--world-file needs an image file with north up and no tilt.',
      'Give -o a name that ends in .jpg or .png, and no --pitch or --bearing.',
    );
  const path = output === undefined || output === '-' ? output : resolve(cwd, output);
  if ([...files, style].some((file) => typeof file === 'string' && resolve(cwd, file) === path))
    refuse('The image would overwrite one of its inputs.', 'Give -o another name.');
  return { output: path, format };
}

/** For a batch and the library, whose stdout is not the map's. */
export function refuseStdout({ output }: Pick<RenderRequest, 'output'>): void {
  if (output === '-')
    refuse('Only a single `render` command can write its map to stdout.', 'Give output the name of a file.');
}

export function checkInputs(options: RenderRequest): void {
  const { files } = options;
  if (options.growth && typeof files[0] !== 'string')
    refuse(
      "--growth needs a file of one fire's outlines.",
      'Give one, or fetch them with --near "Bear Fire" --with growth.',
    );
  if (!isDirect(options) && kindsIn(options).length > 0)
    refuse('--fires, --hotspots and --with need somewhere to look.', 'Add a file, --trail NAME or --near PLACE.');
  if (isDirect(options) && (options.from || options.without?.length || options.only))
    refuse(
      '--from, --only and --without work on the session, not on files, --trail or --near.',
      'Queue what you want to add, then render --from.',
    );
  if (options.markers !== undefined && !isDirect(options))
    refuse('--markers needs the trail that they are on.', 'Give its file, or queue it with `queue file --markers`.');
  if (options.closures !== undefined && !isDirect(options))
    refuse(
      '--closures needs a map to go on.',
      'Add a file, --trail NAME or --near PLACE, or use `queue file --type closures`.',
    );
  if (options.only && options.without?.length)
    refuse('--only and --without both choose the layers.', 'Give only one of them.');
  if (options.bbox && options.center) refuse('--bbox and --center both place the map.', 'Give only one of them.');

  if (files.length === 0 && (options.style ?? options.colorBy ?? options.label) !== undefined)
    refuse(
      '--style, --color-by and --label are for the files that you give.',
      'Add a file, or restyle a queued layer with `ridgetext layers style`.',
    );
  if (options.style !== undefined && options.colorBy !== undefined)
    refuse('--style and --color-by both colour the files.', 'Give only one of them.');
}

/** Warnings for the options that have no effect on this map. */
export function unusedOptionWarnings(options: RenderRequest): Warning[] {
  const { output = '', format, radius, title, subtitle, label, bare } = options;
  const messages = [
    !format &&
      !formatNamedBy(output) &&
      /\.[a-z]{2,4}$/i.test(output) &&
      `${basename(output)} is a JPEG, whatever its name ends in.`,
    radius !== undefined &&
      kindsIn(options).length === 0 &&
      '--radius does nothing without --fires, --hotspots or --with.',
    ...Object.entries({ title, subtitle, label }).map(
      ([name, text]) => text !== undefined && bare && `--bare leaves out the --${name}.`,
    ),
  ];
  return messages.flatMap((message) => (message ? { code: 'option-unused', message } : []));
}
