import { z } from 'zod';
import { UserError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { fits, mostThatFit, type ToolResult, warningField } from '../../base/result.ts';
import { clipped, truncate } from '../../base/text.ts';
import { action } from '../../engine/tools/tool.ts';
import { tooLarge } from '../../formats/refusals.ts';
import { type Joined, type JoinSide, joinTables, likeliestKey } from '../../tables/join.ts';
import { columnName } from '../../tables/query-input.ts';
import { quoteCell, type Table } from '../../tables/table.ts';
import { datasetId, datasetOf, inheritedWarnings, storeDerived } from './datasets.ts';

const key = z.union([columnName, z.array(columnName).min(1).max(8)]);

export const joinDatasets = action({
  name: 'join_datasets',
  description:
    "Left join: each left row gains the columns of the first right row with its key. Counts are of left rows. Give rightOn if the right's key has another name.",
  input: z
    .strictObject({ left: datasetId, right: datasetId, on: key, rightOn: key.optional() })
    .refine(({ on, rightOn = on }) => [on].flat().length === [rightOn].flat().length, 'give as many rightOn as on'),
  effect: 'adds',
  isLocal: true,
  async run(input, context) {
    const sources = [await datasetOf(context, input.left), await datasetOf(context, input.right)];
    const left = sideOf(sources[0].table, input.on, `${input.left} (on)`);
    const right = sideOf(sources[1].table, input.rightOn ?? input.on, `${input.right} (rightOn)`);
    const joined = joinTables(left, right);
    const { table } = joined;
    if (table.columns.length * table.rowCount > LIMITS.values * 2) throw tooLarge('The join', 'values');
    const warnings = inheritedWarnings(...sources);
    const source = truncate([...new Set(sources.flatMap((each) => each.source.split(' + ')))].join(' + '), 160);
    const dataset = { type: 'dataset', title: sources[0].title, source, table, warnings };
    const { result: counts, details } = await storeDerived(context, dataset);

    const advice = { ...nextStep(joined, left, right), ...warningField(warnings) };
    const added = table.columns.slice(left.table.columns.length);
    const resultOf = (samples: number, columns: number): ToolResult => ({
      ...counts,
      ...matchCounts(joined, samples),
      addedColumns: added.slice(0, columns),
      ...(columns < added.length && { moreColumns: 'query_dataset with findColumns lists the rest' }),
      ...advice,
    });
    const samples = [3, 1].find((count) => fits(resultOf(count, 0))) ?? 0;
    const columns = mostThatFit(added.length, (count) => resultOf(samples, count));
    return { result: resultOf(samples, columns), details };
  },
});

function sideOf(table: Table, on: string | string[], which: string): JoinSide {
  try {
    return { table, on: [on].flat().map((name) => table.indexOf(name)) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(error.code, `${which}: ${error.message}`, { hint: error.hint });
  }
}

function matchCounts(joined: Joined, most: number): ToolResult {
  const { matched, matchedLoosely, unmatched, emptyKeys, rightUnmatched, duplicates } = joined;
  const samples = Object.entries({ unmatched, rightUnmatched, duplicateKeys: duplicates })
    .map(([name, tally]) => [name, tally.samples.slice(0, most).map((sample) => clipped(sample, 30))] as const)
    .filter(([, keys]) => keys.length > 0);
  return {
    matched,
    unmatched: unmatched.count,
    rightUnmatched: rightUnmatched.count,
    duplicateKeys: duplicates.count,
    ...(emptyKeys > 0 && { emptyKeys }),
    ...(matchedLoosely > 0 && { matchedLoosely }),
    ...(samples.length > 0 && { samples: Object.fromEntries(samples) }),
  };
}

function nextStep({ matched, duplicates, rightUnmatched }: Joined, left: JoinSide, right: JoinSide): ToolResult {
  // A short right table that was all used is no sign of a wrong key.
  if (matched * 2 < left.table.rowCount && rightUnmatched.count * 2 > right.table.rowCount) {
    const better = left.on.length === 1 ? likeliestKey(left, right.table) : undefined;
    const isOther = better !== undefined && better !== right.table.columns[right.on[0]];
    const step = isOther
      ? `Try rightOn ${clipped(quoteCell(better), 60)}.`
      : 'Compare the samples, and try other columns as on and rightOn.';
    return { hint: `Few rows matched. ${step}` };
  }
  if (duplicates.count === 0) return {};
  return { hint: 'The first right row of each key was used. To use all, group the right with query_dataset first.' };
}
