import { escapeUTF8 } from 'entities';
import { printable } from '../../base/text.ts';
import type { TestedTurn } from './conversation.ts';
import type { FileResult, TestResults } from './run-tests.ts';

/** XML cannot hold control characters or half a surrogate pair, even escaped. */
function xml(text: string): string {
  return escapeUTF8(printable(text).replace(/[\p{Cs}\ufffe\uffff]/gu, '?'));
}

export function toJunit({ passed, failed, files }: TestResults): string {
  const head = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites tests="${passed + failed}" failures="${failed}">`,
  ];
  return [...head, ...files.flatMap(suiteOf), '</testsuites>', ''].join('\n');
}

function suiteOf({ file, turns }: FileResult): string[] {
  const failed = turns.filter(({ passed }) => !passed).length;
  return [
    `  <testsuite name="${xml(file)}" tests="${turns.length}" failures="${failed}">`,
    ...turns.map((turn) => {
      const about = `classname="${xml(file)}" name="${xml(`${turn.line}: ${turn.say}`)}" time="${turn.ms / 1000}"`;
      return `    <testcase ${about}>${turn.passed ? '' : failureOf(turn)}</testcase>`;
    }),
    '  </testsuite>',
  ];
}

function failureOf({ failures, parts, turnId, session }: TestedTurn): string {
  const misses = failures.map(({ check, expected, got }) => `${check}: expected ${expected}; got ${got}`);
  const details = [...misses, `sent: ${parts.join(' ')}`, `turn: ${turnId} of session ${session}`];
  return `<failure message="${xml(misses[0])}">${xml(details.join('\n'))}</failure>`;
}
