import type { Command } from 'commander';
import { REPORT_OPTIONS, type ReportRequest } from '../../commands/options/report.ts';
import type { ReportJson } from '../../wildfire/report/json.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { runInterruptibly } from './interruptible.ts';
import type { Output } from './output.ts';
import { addOptions } from './values.ts';

export function addReport(program: Command, terminal: Terminal): void {
  const command = program
    .command('report')
    .description('say in words and figures which fires are near; with no input, from the queue');
  addOptions(command, REPORT_OPTIONS).addHelpText(
    'after',
    examples(
      'ridgetext report --sample --trail "PCT Section J"',
      'ridgetext report --sample --near "PCT mile 2410" --heading north --json',
      'ridgetext report --near 47.6,-121.2 --perimeters samples/perimeters.geojson',
    ),
  );
  onRun(command, terminal, report);
}

async function report(invocation: Invocation, files: string[], options: Omit<ReportRequest, 'files'>): Promise<void> {
  const { output } = invocation;
  const found = await runInterruptibly(invocation, 'report', { ...options, files });
  output.result(found, () => output.wrapped(found.text));
  if (process.stdout.isTTY && !output.isJson && found.fires.length > 0)
    output.line(`\n${await fireTable(found, output)}`);
  output.finish(found);
}

/** The reply names the few that matter most. This has them all, the gravest first, in 80 columns. */
async function fireTable(report: ReportJson, output: Output): Promise<string> {
  const { FIRE_COLUMNS, fireCells } = await import('../../wildfire/report/fire-table.ts');
  const hasTrail = (_: string, column: number): boolean => !!report.trail || FIRE_COLUMNS[column] !== 'TRAIL MILE';
  return output.table(
    FIRE_COLUMNS.filter(hasTrail),
    fireCells(report).map((cells) => cells.filter(hasTrail)),
  );
}
