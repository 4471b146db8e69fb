// A tool's result for the model, and how to fit it under its size limit.
import type { Warning } from './errors.ts';
import { LIMITS } from './limits.ts';
import { clipped } from './text.ts';

export type ToolResult = Record<string, unknown>;

export function resultBytes(result: ToolResult): number {
  return Buffer.byteLength(JSON.stringify(result));
}

export function fits(result: ToolResult, bytes: number = LIMITS.toolResultBytes): boolean {
  return resultBytes(result) <= bytes;
}

/** The greatest count, up to `most`, whose result fits. */
export function mostThatFit(most: number, resultOf: (count: number) => ToolResult, bytes?: number): number {
  // The whole list may fit where a part would not, as a part must also say that there is more.
  if (fits(resultOf(most), bytes)) return most;
  let count = 0;
  while (count < most && fits(resultOf(count + 1), bytes)) count++;
  return count;
}

export function warningField(warnings: Warning[]): ToolResult {
  return warnings.length > 0 ? { warning: clipped(warnings.map(({ message }) => message).join(' '), 200) } : {};
}
