// Builds each request to the models, and notes it among the turn's steps.
import type Anthropic from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import type { z } from 'zod';
import { SourceError, sourceFailed } from '../../errors.ts';
import { type ModelRole, type ModelStep, msSince, type Step } from '../../turns/logged-turn.ts';
import type { Model } from './model.ts';

export type ModelRequest = Pick<Anthropic.MessageStreamParams, 'messages' | 'tools' | 'tool_choice'> & {
  system: string;
};

export interface SmallQuestion<Answer> {
  role: Exclude<ModelRole, 'main'>;
  system: string;
  /** Sent as JSON, so that nothing in a text can pass for our own words. */
  input: object;
  answer: z.ZodType<Answer>;
  timeoutMs: number;
}

/** Thinking counts towards these, so they are far more than a text message needs. */
const MAX_TOKENS = { main: 8000, small: 2000 };

const HAS_NO_EFFORT = /haiku-4/;
const TAKES_SYSTEM_MESSAGES = /^claude-(?!haiku)[a-z]+-([5-9]|4-8)/;

/** One turn's client. */
export class Claude {
  readonly #model: Model;
  readonly #steps: Step[];

  constructor(model: Model, steps: Step[]) {
    this.#model = model;
    this.#steps = steps;
  }

  /** The main model's next message. */
  ask(request: ModelRequest, signal: AbortSignal): Promise<Anthropic.Message> {
    const { main: model, prompt = request.system } = this.#model;
    const body = {
      model,
      max_tokens: MAX_TOKENS.main,
      ...withNotesPlaced(model, { ...request, system: prompt }),
      cache_control: { type: 'ephemeral' as const },
      ...(!HAS_NO_EFFORT.test(model) && { output_config: { effort: 'low' as const } }),
    };
    return this.#send('main', body, signal);
  }

  /** The small model's structured answer. */
  async askSmall<Answer>(
    { role, system, input, answer, timeoutMs }: SmallQuestion<Answer>,
    signal: AbortSignal,
  ): Promise<Answer> {
    const { small: model } = this.#model;
    if (!model) throw sourceFailed('The small model is turned off.');
    const deadline = AbortSignal.timeout(timeoutMs);
    const { parse, ...format } = zodOutputFormat(answer);
    const request: ModelStep['request'] = {
      model,
      max_tokens: MAX_TOKENS.small,
      system,
      messages: [{ role: 'user', content: JSON.stringify(input) }],
      output_config: { format, ...(!HAS_NO_EFFORT.test(model) && { effort: 'low' }) },
    };
    try {
      const { content, stop_reason } = await this.#send(role, request, AbortSignal.any([signal, deadline]));
      if (stop_reason === 'end_turn') return parse(textOf(content));
    } catch (error) {
      signal.throwIfAborted();
      if (deadline.aborted) throw sourceFailed(tookTooLong(role));
      if (error instanceof SourceError) throw error;
    }
    throw sourceFailed('The small model gave no usable answer.');
  }

  async #send(role: ModelRole, request: ModelStep['request'], signal: AbortSignal): Promise<Anthropic.Message> {
    const start = performance.now();
    const note = (outcome: Pick<ModelStep, 'response' | 'error'>): unknown =>
      this.#steps.push({ type: 'model', role, request: withoutImages(request), ...outcome, ms: msSince(start) });
    try {
      const response = await this.#model.send(role, request, signal);
      note({ response });
      return response;
    } catch (error) {
      note({ response: null, error: error instanceof SourceError ? error.message : tookTooLong(role) });
      throw error;
    }
  }
}

export function tookTooLong(role: ModelRole): string {
  return `The ${role === 'main' ? '' : 'small '}model took too long.`;
}

/** A picture that the model was shown is a saved map, so the log needs no copy. */
function withoutImages(request: ModelStep['request']): ModelStep['request'] {
  const messages = JSON.stringify(request.messages, (_, value) =>
    value?.type === 'base64' && value.media_type === 'image/jpeg' ? { ...value, data: '' } : value,
  );
  return { ...request, messages: JSON.parse(messages) };
}

function textOf(content: Anthropic.ContentBlock[]): string {
  return content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('');
}

/**
 * Our notes are system messages, which no texter can write. A model that takes none gets them after the prompt.
 * One cache breakpoint keeps the tools and prompt, which never change; the other follows the conversation.
 */
function withNotesPlaced(
  model: string,
  { system, messages, ...rest }: ModelRequest,
): Omit<ModelRequest, 'system'> & { system: Anthropic.TextBlockParam[] } {
  const prompt: Anthropic.TextBlockParam = { type: 'text', text: system, cache_control: { type: 'ephemeral' } };
  const notes = TAKES_SYSTEM_MESSAGES.test(model) ? [] : messages.filter(({ role }) => role === 'system');
  return {
    ...rest,
    system: [prompt, ...notes.map(({ content }) => ({ type: 'text' as const, text: String(content) }))],
    messages: messages.filter((message) => !notes.includes(message)),
  };
}
