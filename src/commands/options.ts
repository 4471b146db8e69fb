// The options of the library's `render` and `report`, which are those of a batch's jobs too.
import { z } from 'zod';
import { UserError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { fromGeoJsonBox } from '../geo/box.ts';
import { MAX_ZOOM } from '../geo/view.ts';
import type { RenderRequest } from './render.ts';

const side = z.int().min(LIMITS.smallestImageSide).max(LIMITS.imageSide);
const [longitude, latitude] = [180, 90].map((most) => z.number().min(-most).max(most));
const oneOrMore = z.union([z.string(), z.array(z.string()).min(1)]).optional();
const radius = z.number().positive().max(LIMITS.radiusMiles).optional();

/** Refuses what the command line would. A misspelt `fires` must not give a map without them. */
const RENDER_OPTIONS = z.strictObject({
  files: z.array(z.string()).optional(),
  trail: oneOrMore,
  closures: oneOrMore,
  with: z.array(z.string()).optional(),
  only: z.array(z.string()).min(1).optional(),
  ...Object.fromEntries(
    ['markers', 'near', 'output', 'from', 'center', 'terrain', 'title'].map((name) => [name, z.string().optional()]),
  ),
  ...Object.fromEntries(
    ['fires', 'hotspots', 'growth', 'bare', 'keep', 'save'].map((name) => [name, z.boolean().optional()]),
  ),
  radius,
  zoom: z.number().min(0).max(MAX_ZOOM).optional(),
  pitch: z.number().min(0).max(LIMITS.pitch).optional(),
  bearing: z.number().min(-360).max(360).optional(),
  size: z.object({ width: side, height: side }).optional(),
  bbox: z
    .tuple([longitude, latitude, longitude, latitude])
    .refine(([west, south, east, north]) => south < north && west !== east)
    .optional(),
});

export const REPORT_OPTIONS = z.strictObject({
  files: z.array(z.string()),
  trail: oneOrMore,
  perimeters: oneOrMore,
  closures: oneOrMore,
  ...Object.fromEntries(['markers', 'near', 'since'].map((name) => [name, z.string().optional()])),
  // As on the command line, so that `report` can be given the inputs of `render`. It always checks both.
  ...Object.fromEntries(['fires', 'hotspots'].map((name) => [name, z.boolean().optional()])),
  radius,
  heading: z.enum(['north', 'south']).optional(),
});

export function renderRequest({ files = [], ...rest }: Partial<RenderRequest>, where?: string): RenderRequest {
  const { bbox, ...options } = checked('render', RENDER_OPTIONS, { ...rest, files }, where);
  return { ...options, bbox: bbox && fromGeoJsonBox(bbox) };
}

/** `where` is the line of a batch's job. */
export function checked<Options>(method: string, schema: z.ZodType, options: Options, where?: string): Options {
  const [issue] = schema.safeParse(options).error?.issues ?? [];
  if (!issue) return options;
  throw new UserError('bad-usage', `${where ? `${where}: ` : ''}${issue.path.join('.') || method}: ${issue.message}.`, {
    hint: where ? 'Correct that job.' : `Correct it and call ${method} again.`,
  });
}
