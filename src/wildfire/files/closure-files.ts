import { UserError, type Warning } from '../../base/errors.ts';
import { plural } from '../../base/text.ts';
import type { Layer, StyleLayer } from '../../engine/store/layer.ts';
import { readMapFile } from '../../formats/read.ts';
import type { Features } from '../../geo/features.ts';
import { ownLook } from '../../maps/looks.ts';
import { fieldsIn, textOf, timeOf } from '../hazards/agencies/fields.ts';
import { ordersIn } from '../hazards/agencies/lists.ts';
import { CLOSURE_LISTS, endDateField } from '../hazards/closure/lists.ts';
import { CLOSURE_LOOK } from '../hazards/closure/look.ts';
import type { FileContext } from './file-layers.ts';

/** For `--closures`: every area, line and point in each file is closed. */
export async function closureFiles(
  paths: string | string[] = [],
  { files, now }: FileContext,
  style?: StyleLayer[],
): Promise<Layer[]> {
  const layers: Layer[] = [];
  for (const path of [paths].flat()) {
    const { features, warnings, label, isIncomplete } = await readMapFile(path, files);
    if (features.count === 0)
      throw new UserError(
        'no-geometry',
        [`${label} holds no closures.`, ...warnings.map(({ message }) => message)].join(' '),
        {
          hint: 'Give a file of closed areas, lines or points.',
        },
      );
    const fault = isIncomplete && { status: 'partial' as const, problem: warnings[0].message };
    const closed = ordersIn(CLOSURE_LISTS, features);
    layers.push({
      ...CLOSURE_LOOK,
      ...(style && { ...ownLook(label, style), type: CLOSURE_LOOK.type, hasOwnStyle: true }),
      title: label,
      features: closed,
      sources: [{ name: label, status: 'ok', asOf: null, ...fault }],
      warnings: [...warnings, ...warningsOf(label, features, closed)],
      retrievedAt: now(),
    });
  }
  return layers;
}

function warningsOf(label: string, all: Features, closed: Features): Warning[] {
  const unread = all.properties
    .map(fieldsIn)
    .map(endDateField)
    .find((end) => end !== undefined && !timeOf(end));
  const lifted = all.count - closed.count;
  return [
    lifted > 0 && `Left out ${plural(lifted, 'feature')} that ${label} marks as not an active closure.`,
    unread !== undefined &&
      `Left out the end date "${textOf(unread, 30)}" in ${label}, which is unclear. Write it as 2026-09-30.`,
  ].flatMap((message) => (message ? { code: 'features-skipped', message } : []));
}
