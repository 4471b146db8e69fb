import type Anthropic from '@anthropic-ai/sdk';
import type { ModelRole } from '../log/logged-turn.ts';

/** Claude behind the Messages API, or a recording of it. */
export interface Model {
  main: string;
  /** Reads each text and checks each draft. Undefined when turned off. */
  small?: string;
  /** Replaces the main model's system prompt. */
  prompt?: string;
  /** Any failure but an abort is a SourceError. */
  send(
    role: ModelRole,
    request: Anthropic.MessageCreateParamsNonStreaming,
    signal: AbortSignal,
  ): Promise<Anthropic.Message>;
}

export function tookTooLong(role: ModelRole): string {
  return `The ${role === 'main' ? '' : 'small '}model took too long.`;
}
