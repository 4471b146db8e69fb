// A replay folder's scenario.json: the time and area of its data, and which feeds had faults.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { toUtf8 } from '../../formats/encoding.ts';
import { parseJson } from '../../formats/json/parse.ts';

const longitude = z.number().min(-180).max(180);
const latitude = z.number().min(-90).max(90);

const ScenarioSchema = z.object({
  name: z.string().optional(),
  now: z.iso.datetime({ offset: true }),
  fictional: z.boolean().default(false),
  covers: z
    .tuple([longitude, latitude, longitude, latitude])
    .refine(([, south, , north]) => south <= north, 'south is above north'),
  /** Set when `covers` crosses a border, beyond which the saved feeds say nothing. */
  onlyUsAndCanada: z.boolean().default(false),
  /** For a file that merges several agencies' lists: which lists were asked, as an empty one leaves no trace in it. */
  lists: z
    .record(
      z.string(),
      z.array(z.object({ name: z.string().transform(oneLine), credit: z.string().optional() })).min(1),
    )
    .optional(),
  /** Feeds that were stale, partial, unavailable or out of coverage when the folder was saved, by file name. */
  faults: z
    .record(
      z.string(),
      z
        .object({
          status: z.enum(['partial', 'stale', 'unavailable', 'no-coverage']),
          asOf: z.iso.datetime({ offset: true }).nullable(),
          problem: z.string().transform(oneLine),
        })
        .refine(({ status, asOf }) => status !== 'stale' || asOf, 'a stale feed needs its asOf'),
    )
    .optional(),
});

export type Scenario = z.infer<typeof ScenarioSchema>;

export async function readScenario(folder: string): Promise<Scenario> {
  const refuse = (problem: string): never => {
    throw new UserError('bad-data-folder', `${oneLine(folder)} is not a replay folder: ${problem}.`, {
      operatorHint:
        'It needs a scenario.json like {"name":"...","now":"2022-10-21T02:00:00Z","fictional":false,"covers":[W,S,E,N]}. Try --sample.',
    });
  };
  const bytes = await readFile(join(folder, 'scenario.json')).catch(() => refuse('it has no scenario.json'));
  let json: unknown;
  try {
    json = parseJson(toUtf8(bytes).toString());
  } catch {
    refuse('its scenario.json is not JSON');
  }
  const { data, error } = ScenarioSchema.safeParse(json);
  return data ?? refuse(`in scenario.json, "${error.issues[0].path.join('.')}": ${error.issues[0].message}`);
}
