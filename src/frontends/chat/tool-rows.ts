import chalk from 'chalk';
import { resultBytes } from '../../base/result.ts';
import { describeBytes, plural } from '../../base/text.ts';
import type { Outcome, ToolCall } from '../../engine/tools/dispatch.ts';
import { cut, noteRows, padded, widthOf } from './rows.ts';
import { describeCall, describeOutcome, describeTrace } from './summary.ts';

/** A tool call, which has no outcome while it runs. */
export interface ToolUse {
  call: ToolCall;
  outcome?: Outcome;
}

const MARK = ' ✓ '.length;
const GAP = 2;
const NARROWEST_CALL = 30;

/** One row a call, with its bytes in a column as far as there is room. A failure gives its reason beneath. */
export function toolRows(uses: ToolUse[], columns: number): string[] {
  const room = columns - MARK;
  const calls = uses.map(({ call }) => describeCall(call));
  const costsBy = (describe: (outcome: Outcome) => string): string[] =>
    uses.map(({ outcome }) => (outcome && !outcome.details.error ? describe(outcome) : ''));
  const [full, short] = [costsBy(describeOutcome), costsBy(describeOutcomeBriefly)];
  const leftBy = (costs: string[]): number => room - GAP - widthOf(costs);
  const costs = leftBy(full) >= widthOf(calls) ? full : leftBy(short) >= NARROWEST_CALL ? short : [];
  const width = Math.min(widthOf(calls), leftBy(costs));
  return uses.flatMap(({ outcome }, at) => {
    const call = cut(calls[at], costs[at] ? width : room);
    return [
      ` ${markOf(outcome)} ${costs[at] ? padded(call, width + GAP) + chalk.dim(costs[at]) : call}`,
      ...(outcome?.details.error ? noteRows(`   ${describeOutcome(outcome)}`, columns) : []),
    ];
  });
}

/** The calls that worked share one row. A failure is never folded away. */
export function foldedToolRows(uses: ToolUse[], columns: number): string[] {
  const worked = uses.filter(({ outcome }) => outcome && !outcome.details.error);
  if (worked.length < 2) return toolRows(uses, columns);
  const names = [...new Set(worked.map(({ call }) => call.name))].join(', ');
  const others = uses.filter((use) => !worked.includes(use));
  return [
    ` ${markOf(worked[0].outcome)} ${cut(`${plural(worked.length, 'call')}: ${names}`, columns - MARK)}`,
    ...toolRows(others, columns),
  ];
}

/** Each call's whole input and result, as --trace prints them outside the screen. */
export function traceRows(uses: ToolUse[], columns: number): string[] {
  return uses.flatMap((use) =>
    use.outcome ? noteRows(describeTrace(use.outcome), columns) : toolRows([use], columns),
  );
}

function markOf(outcome?: Outcome): string {
  if (!outcome) return chalk.yellow('…');
  return outcome.details.error ? chalk.red('✗') : chalk.green('✓');
}

function describeOutcomeBriefly({ result, details: { keptBytes } }: Outcome): string {
  return `${describeBytes(resultBytes(result))} to the model${keptBytes > 0 ? `, ${describeBytes(keptBytes)} kept` : ''}`;
}
