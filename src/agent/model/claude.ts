// The Messages API. Every failure becomes a SourceError, and no key reaches one.
import { setTimeout as sleep } from 'node:timers/promises';
import Anthropic, { type APIError } from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import type { z } from 'zod';
import { messageOf, type SourceError, sourceFailed } from '../../errors.ts';
import type { Http } from '../../http.ts';
import { SECOND } from '../../time.ts';

export interface ModelSettings {
  model: string;
  /** Reads each text and checks each draft. Undefined when turned off. */
  smallModel?: string;
  apiKey: string;
  baseUrl: string;
  http: Http;
}

export interface Tokens {
  inputTokens: number;
  outputTokens: number;
}

export type ModelRequest = Pick<Anthropic.MessageStreamParams, 'messages' | 'tools' | 'tool_choice'> & {
  system: string;
};

export interface SmallQuestion<Answer> {
  system: string;
  /** Sent as JSON, so that nothing in a text can pass for our own words. */
  input: object;
  answer: z.ZodType<Answer>;
  timeoutMs: number;
}

/** Thinking counts towards these, so they are far more than a text message needs. */
const MAX_TOKENS = { main: 8000, small: 2000 };
const OVERLOAD_WAITS = [0.25, 1, 2, 4].map((seconds) => seconds * SECOND);

const HAS_NO_EFFORT = /haiku-4/;
const TAKES_SYSTEM_MESSAGES = /^claude-(?!haiku)[a-z]+-([5-9]|4-8)/;

/** One turn's client. It adds what it uses to `tokens`. */
export class Claude {
  readonly #settings: ModelSettings;
  readonly #tokens: Tokens;
  readonly #client: Anthropic;

  constructor(settings: ModelSettings, tokens: Tokens) {
    const { apiKey, baseUrl, http } = settings;
    this.#settings = settings;
    this.#tokens = tokens;
    this.#client = new Anthropic({ apiKey, authToken: null, baseURL: baseUrl, fetch: http.fetch, logLevel: 'off' });
  }

  /** The main model's next message. The SDK retries what fails before a stream starts, but nothing inside one. */
  async ask(request: ModelRequest, signal: AbortSignal): Promise<Anthropic.Message> {
    const { model } = this.#settings;
    const body = {
      model,
      max_tokens: MAX_TOKENS.main,
      ...withNotesPlaced(model, request),
      cache_control: { type: 'ephemeral' as const },
      ...(!HAS_NO_EFFORT.test(model) && { output_config: { effort: 'low' as const } }),
    };
    for (let attempt = 0; ; attempt++) {
      try {
        return this.#counted(await this.#client.messages.stream(body, { signal }).finalMessage());
      } catch (error) {
        signal.throwIfAborted();
        const isOverloadInStream =
          error instanceof Anthropic.APIError && !error.status && error.type === 'overloaded_error';
        if (!isOverloadInStream || attempt === OVERLOAD_WAITS.length) throw this.#failed('The model', error);
        await sleep(OVERLOAD_WAITS[attempt], undefined, { signal });
      }
    }
  }

  /** The small model's structured answer. */
  async askSmall<Answer>(
    { system, input, answer, timeoutMs }: SmallQuestion<Answer>,
    signal: AbortSignal,
  ): Promise<Answer> {
    const { smallModel: model } = this.#settings;
    if (!model) throw sourceFailed('The small model is turned off.');
    const deadline = AbortSignal.timeout(timeoutMs);
    const { parse, ...format } = zodOutputFormat(answer);
    try {
      const reply = await this.#client.messages.create(
        {
          model,
          max_tokens: MAX_TOKENS.small,
          system,
          messages: [{ role: 'user', content: JSON.stringify(input) }],
          output_config: { format, ...(!HAS_NO_EFFORT.test(model) && { effort: 'low' }) },
        },
        { signal: AbortSignal.any([signal, deadline]), maxRetries: 1 },
      );
      const { content, stop_reason } = this.#counted(reply);
      if (stop_reason === 'end_turn') return parse(textOf(content));
    } catch (error) {
      signal.throwIfAborted();
      if (deadline.aborted) throw sourceFailed('The small model took too long.');
      if (error instanceof Anthropic.APIError) throw this.#failed('The small model', error);
    }
    throw sourceFailed('The small model gave no usable answer.');
  }

  #counted(message: Anthropic.Message): Anthropic.Message {
    const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens, output_tokens } = message.usage;
    this.#tokens.inputTokens += input_tokens + (cache_read_input_tokens ?? 0) + (cache_creation_input_tokens ?? 0);
    this.#tokens.outputTokens += output_tokens;
    return message;
  }

  #failed(who: string, error: unknown): SourceError {
    const { status, type, apiMessage } = error instanceof Anthropic.APIError ? error : ({} as Partial<APIError>);
    if (status === 401) return sourceFailed(`${who} refused the key in ANTHROPIC_API_KEY.`);
    // An error inside a stream comes after HTTP 200, so it has a type and no status.
    const problem = status ? `answered HTTP ${status}` : type ? 'broke off its reply' : 'could not be reached';
    return sourceFailed(`${who} ${problem}${this.#settings.http.quote(apiMessage ?? type ?? messageOf(error))}.`);
  }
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
