import Anthropic, { type APIError } from '@anthropic-ai/sdk';
import { messageOf, type SourceError, sourceFailed } from '../errors.ts';
import type { Http } from '../http.ts';
import { type Outcome, toContent } from '../tools/dispatch.ts';
import { definitionOf } from '../tools/registry.ts';
import { NOTE } from './prompt.ts';
import type { Turn } from './turn.ts';

export interface ModelSettings {
  model: string;
  apiKey: string;
  baseUrl: string;
  http: Http;
}

export interface Brief {
  system: string;
  messages: Anthropic.MessageParam[];
  /** What is wrong with a draft. The model is told once, and may try again. */
  check(draft: string): string[];
}

const MOST_REQUESTS = 10;

/** Thinking counts towards this, so it is far more than a text message needs. */
const MAX_TOKENS = 8000;

/** The one model in use that takes no effort setting. */
const HAS_NO_EFFORT = /haiku-4/;

/** Lets the model call tools until it writes a reply. Throws a SourceError when it does not come to one. */
export async function runLoop(
  settings: ModelSettings,
  { system, messages: opening, check }: Brief,
  turn: Turn,
  signal: AbortSignal,
): Promise<{ draft: string; faults: string[] }> {
  const { model, apiKey, baseUrl, http } = settings;
  const client = new Anthropic({ apiKey, authToken: null, baseURL: baseUrl, fetch: http.fetch, logLevel: 'off' });
  const tools = turn.dispatcher.tools.map(definitionOf);
  const messages = [...opening];
  let hasRetried = false;

  for (let request = 1; request <= MOST_REQUESTS; request++) {
    turn.emit({ type: 'thinking' });
    const isLast = request === MOST_REQUESTS;
    const { content, stop_reason, usage } = await client.messages
      .stream(
        {
          model,
          max_tokens: MAX_TOKENS,
          // One breakpoint keeps the tools and prompt, which never change; the other follows the conversation.
          system: [{ type: 'text', text: system, cache_control: { type: 'ephemeral' } }],
          cache_control: { type: 'ephemeral' },
          tools,
          messages,
          ...(isLast && { tool_choice: { type: 'none' } }),
          ...(!HAS_NO_EFFORT.test(model) && { output_config: { effort: 'low' } }),
        },
        { signal },
      )
      .finalMessage()
      .catch((error) => {
        signal.throwIfAborted();
        throw modelFailed(error, http);
      });
    turn.tokens.inputTokens +=
      usage.input_tokens + (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0);
    turn.tokens.outputTokens += usage.output_tokens;
    // Echoed unchanged: thinking blocks are signed.
    messages.push({ role: 'assistant', content: content as Anthropic.ContentBlockParam[] });

    const uses = content.filter((block) => block.type === 'tool_use');
    if (stop_reason === 'tool_use' && uses.length > 0) {
      if (isLast) break;
      const outcomes = await turn.callTools(
        uses.map(({ name, input }) => ({ name, input })),
        signal,
      );
      messages.push({ role: 'user', content: outcomes.map((outcome, at) => toolResult(uses[at].id, outcome)) });
    } else if (stop_reason === 'end_turn' || stop_reason === 'stop_sequence') {
      const draft = content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('');
      if (!/[\p{L}\p{N}]/u.test(draft)) throw sourceFailed('The model wrote no reply.');
      const faults = check(draft);
      if (faults.length === 0 || hasRetried || isLast) return { draft, faults };
      hasRetried = true;
      messages.push({ role: 'user', content: `${NOTE} That reply was not sent. ${faults.join(' ')} Write it again.` });
    } else if (stop_reason !== 'pause_turn') {
      throw sourceFailed(`The model stopped without a reply (${stop_reason}).`);
    }
  }
  throw sourceFailed(`The model did not finish in ${MOST_REQUESTS} steps.`);
}

function toolResult(id: string, outcome: Outcome): Anthropic.ToolResultBlockParam {
  return {
    type: 'tool_result',
    tool_use_id: id,
    content: toContent(outcome),
    ...(outcome.details.error && { is_error: true }),
  };
}

function modelFailed(error: unknown, http: Http): SourceError {
  const { status, type, apiMessage } = error instanceof Anthropic.APIError ? error : ({} as Partial<APIError>);
  if (status === 401) return sourceFailed('The model refused the key in ANTHROPIC_API_KEY.');
  // An error inside a stream comes after HTTP 200, so it has a type and no status.
  const problem = status ? `answered HTTP ${status}` : type ? 'broke off its reply' : 'could not be reached';
  return sourceFailed(`The model ${problem}${http.quote(apiMessage ?? type ?? messageOf(error))}.`);
}
