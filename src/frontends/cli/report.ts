import { type Command, Option } from 'commander';
import type { ReportRequest } from '../../commands/report.ts';
import type { ReportJson } from '../../wildfire/report/json.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { runInterruptibly } from './interruptible.ts';
import type { Output } from './output.ts';
import { oneOf, parseRadius, repeatable } from './values.ts';

const parseHeading = oneOf({ north: /^(n|nb|nobo|north(bound)?)$/i, south: /^(s|sb|sobo|south(bound)?)$/i });

export function addReport(program: Command, terminal: Terminal): void {
  const command = program
    .command('report')
    .description('say in words and figures which fires are near; with no input, from the queue')
    .argument('[file...]', 'a trail, perimeters or heat detections; - is stdin')
    .option('--trail <trail>', 'measure from a trail, a section or a range of miles; repeatable', repeatable)
    .option('--markers <file>', "points with a Mile, which make a file's miles official")
    .option('--closures <file>', 'add your own closed areas, lines or points; repeatable', repeatable)
    .option('--near <place>', 'measure from a position or a place')
    .option('--radius <miles>', 'how far around to look (default: 25)', parseRadius)
    .option('--heading <way>', 'north or south, for the miles ahead', parseHeading)
    .option('--perimeters <file>', 'take the fires from this file, and ask no feed; repeatable', repeatable)
    .option('--since <dir>', 'say what has changed since this replay folder was saved')
    // So that a script can give `report` the inputs that it gave `render`.
    .addOption(new Option('--fires').hideHelp())
    .addOption(new Option('--hotspots').hideHelp())
    .addHelpText(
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
