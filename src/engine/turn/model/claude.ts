// Builds each request to the models, and notes it among the turn's steps.
import type Anthropic from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import { z } from 'zod';
import { SourceError, sourceFailed } from '../../../base/errors.ts';
import { type ModelRole, type ModelStep, msSince, type Step } from '../log/logged-turn.ts';
import { type Model, tookTooLong } from './model.ts';

export type ModelRequest = Pick<Anthropic.MessageStreamParams, 'messages' | 'tools' | 'tool_choice'> & {
  system: string;
  /** What changes from turn to turn. It follows the prompt, where no texter can write. */
  note: string;
};

export interface SmallQuestion<Shape extends z.ZodRawShape> {
  role: Exclude<ModelRole, 'main'>;
  system: string;
  /** Sent as JSON, so that nothing in a text can pass for our own words. */
  input: object;
  answer: z.ZodObject<Shape>;
  timeoutMs: number;
}

/** Thinking counts towards these limits, so they are far more than a text message needs. */
const MAX_TOKENS = { main: 8000, small: 2000 };

/** One turn's client. */
export class Claude {
  readonly #model: Model;
  readonly #steps: Step[];

  constructor(model: Model, steps: Step[]) {
    this.#model = model;
    this.#steps = steps;
  }

  /** The main model's next message. */
  ask({ system, note, ...request }: ModelRequest, signal: AbortSignal): Promise<Anthropic.Message> {
    const { main: model, prompt = system } = this.#model;
    const body: ModelStep['request'] = {
      model,
      max_tokens: MAX_TOKENS.main,
      // One cache breakpoint keeps the tools and prompt, which never change. The other follows the conversation.
      system: [
        { type: 'text', text: prompt, cache_control: { type: 'ephemeral' } },
        // Some servers join the system blocks with nothing between them.
        { type: 'text', text: `\n\n${note}` },
      ],
      ...request,
      cache_control: { type: 'ephemeral' },
      output_config: { effort: 'low' },
    };
    return this.#send('main', body, signal);
  }

  /** The small model's structured answer. */
  async askSmall<Shape extends z.ZodRawShape>(
    { role, system, input, answer, timeoutMs }: SmallQuestion<Shape>,
    signal: AbortSignal,
  ): Promise<z.infer<z.ZodObject<Shape>>> {
    const { small: model } = this.#model;
    if (!model) throw sourceFailed('The small model is turned off.');
    const deadline = AbortSignal.timeout(timeoutMs);
    const { parse: _, ...format } = zodOutputFormat(answer);
    const request: ModelStep['request'] = {
      model,
      max_tokens: MAX_TOKENS.small,
      system: `${system}\n\nAnswer with only a JSON object that has the fields ${Object.keys(answer.shape).join(', ')}.`,
      messages: [{ role: 'user', content: JSON.stringify(input) }],
      output_config: { format, effort: 'low' },
    };
    try {
      const { content, stop_reason } = await this.#send(role, request, AbortSignal.any([signal, deadline]));
      if (stop_reason === 'end_turn') return readAnswer(textOf(content), answer);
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

/** A server may ignore the schema, and a model then wraps its JSON in words, or spells a value its own way. */
function readAnswer<Shape extends z.ZodRawShape>(
  text: string,
  answer: z.ZodObject<Shape>,
): z.infer<z.ZodObject<Shape>> {
  const given = JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  // One field that cannot be read must not cost the others.
  const fields = Object.entries(answer.shape).map(([name, field]) => {
    const word = String(given[name]).trim().toLowerCase();
    const readings = [given[name], word, { true: true, false: false }[word], word && Number(word)];
    return [
      name,
      given[name] == null ? undefined : readings.find((each) => each !== undefined && z.safeParse(field, each).success),
    ];
  });
  return answer.parse(Object.fromEntries(fields));
}
