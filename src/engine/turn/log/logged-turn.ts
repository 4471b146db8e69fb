// What the log keeps of a turn. `turns show --json` prints a LoggedTurn.
import type Anthropic from '@anthropic-ai/sdk';
import type { Warning } from '../../../base/errors.ts';
import type { ToolResult } from '../../../base/result.ts';
import type { SourceReport, Status } from '../../../base/status.ts';
import type { Device } from '../../sms/parts.ts';

export type ModelRole = 'reader' | 'main' | 'checker';

export interface ModelStep {
  type: 'model';
  role: ModelRole;
  request: Anthropic.MessageCreateParamsNonStreaming;
  /** Null when the request failed, and `error` then says how. */
  response: Anthropic.Message | null;
  error?: string;
  ms: number;
}

export interface ToolStep {
  type: 'tool';
  name: string;
  input: unknown;
  result: ToolResult;
  /** The sentence that each ref in the result stands for. */
  refs: Record<string, string>;
  /** The size of the result, and of the data that it stands for. */
  seenBytes: number;
  keptBytes: number;
  ms: number;
}

export interface DraftStep {
  type: 'draft';
  text: string;
  /** The checker's fault, "malformed" for one that code found, or "unchecked" when there was no verdict. */
  rejected: string | null;
  reason: string | null;
  ms: number;
}

export interface Sentence {
  text: string;
  by: 'model' | 'code';
  /** Set on a fact that the model chose by its ref. */
  cited?: true;
}

export interface ComposeStep {
  type: 'compose';
  sentences: Sentence[];
  /** What waits for MORE. */
  unsent: string[];
  ms: number;
}

/** An assistant may declare more kinds. */
export interface StepKinds {
  model: ModelStep;
  tool: ToolStep;
  draft: DraftStep;
  compose: ComposeStep;
}

export type Step = StepKinds[keyof StepKinds];

export interface ModelUsage {
  /** All input tokens, including those read from and written to the cache. */
  inputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
  /** Null when a model's price is not known. */
  dollars: number | null;
}

export interface Usage extends ModelUsage {
  toolResultBytes: number;
  bytesKeptFromModel: number;
}

/** A field is null where it is not known. */
export interface TurnSummary {
  turnId: string;
  session: string;
  at: string;
  text: string;
  parts: string[];
  maps: string[] | null;
  responder: 'model' | 'keywords' | 'fixed' | 'watch' | null;
  status: Status | null;
  ms: number | null;
  usage: Usage | null;
  device: Device | null;
  position: { lat: number; lon: number } | null;
  emergency: boolean | null;
  warnings: Warning[] | null;
  /** Every source that was asked, by a tool or by code's own checks. */
  sources: SourceReport[] | null;
  /** Set for a turn that failed before it had a reply. */
  error?: { code: string; message: string };
}

export interface LoggedTurn extends TurnSummary {
  steps: Step[] | null;
}

export function stepsOf<Type extends Step['type']>(steps: Step[] | null, type: Type): Extract<Step, { type: Type }>[] {
  return (steps ?? []).filter((step): step is Extract<Step, { type: Type }> => step.type === type);
}

export function msSince(start: number): number {
  return Math.round(performance.now() - start);
}
