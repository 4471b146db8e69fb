import type { ChalkInstance } from 'chalk';
import { oneLine, plural } from '../../../base/text.ts';
import type { Diagnosis } from './check.ts';

const COLUMNS = 80;
const STATUS_WIDTH = 9;

export function describeFindings(findings: Diagnosis[], paint: ChalkInstance): string {
  const colors = { ok: paint.green, unset: paint.dim, skipped: paint.dim, failed: paint.red };
  const nameWidth = Math.max(...findings.map(({ name }) => name.length)) + 2;
  const indent = STATUS_WIDTH + nameWidth;
  const rows = findings.map(({ name, status, detail, hint }) => {
    const lines = [detail, ...(hint ? [`Next: ${hint}`] : [])].flatMap((text) => wrap(text, COLUMNS - indent));
    return colors[status](status.padEnd(STATUS_WIDTH)) + name.padEnd(nameWidth) + lines.join(`\n${' '.repeat(indent)}`);
  });
  return [...rows, '', summaryOf(findings)].join('\n');
}

/** Offline, no source is tried, and "no faults" alone would vouch for them. */
function summaryOf(findings: Diagnosis[]): string {
  const [faults, skipped] = ['failed', 'skipped'].map(
    (each) => findings.filter(({ status }) => status === each).length,
  );
  const verdict = faults > 0 ? `${plural(faults, 'check')} failed.` : 'No faults found.';
  return skipped > 0 ? `${verdict} ${plural(skipped, 'check')} skipped.` : verdict;
}

/** At spaces, except that a path longer than a line is cut. */
function wrap(text: string, width: number): string[] {
  return oneLine(text).match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{${width}}`, 'g')) ?? [];
}
