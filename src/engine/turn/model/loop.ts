// Lets a model call tools until it writes a reply. It knows nothing of what they are about.
import type Anthropic from '@anthropic-ai/sdk';
import { sourceFailed } from '../../../base/errors.ts';
import { type Outcome, type ToolCall, toContent } from '../../tools/dispatch.ts';
import type { ModelRequest } from './claude.ts';

export interface Loop extends Omit<ModelRequest, 'tool_choice'> {
  ask(request: ModelRequest): Promise<Anthropic.Message>;
  callTools(calls: ToolCall[]): Promise<Outcome[]>;
  /** Text that ends the loop wherever the model writes it, with no further tool run. */
  stopWord?: string;
  /** Gives what to tell the model if it should write its reply again. */
  review?(draft: string): Promise<string | undefined>;
}

const MOST_REQUESTS = 10;

/** Gives the last draft. Throws a SourceError when the model does not come to one. */
export async function runLoop({ ask, callTools, stopWord, review, ...opening }: Loop): Promise<string> {
  const messages = [...opening.messages];
  for (let request = 1; request <= MOST_REQUESTS; request++) {
    const isLast = request === MOST_REQUESTS;
    const { content, stop_reason } = await ask({
      ...opening,
      messages: [...messages],
      ...(isLast && { tool_choice: { type: 'none' } }),
    });
    const draft = content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('');
    if (stopWord && draft.toLowerCase().includes(stopWord)) return stopWord;
    // Thinking blocks are signed, and go back unchanged. The API can send an empty text block, but rejects one as
    // input.
    const echoed = content.filter((block) => block.type !== 'text' || block.text.trim());
    if (echoed.length > 0) messages.push({ role: 'assistant', content: echoed as Anthropic.ContentBlockParam[] });

    const uses = content.filter((block) => block.type === 'tool_use');
    const isWhole = stop_reason === 'tool_use' || stop_reason === 'end_turn' || stop_reason === 'stop_sequence';
    // Some gateways say that a turn has ended when it calls a tool.
    if (isWhole && uses.length > 0) {
      if (isLast) break;
      const outcomes = await callTools(uses.map(({ name, input }) => ({ name, input })));
      messages.push({ role: 'user', content: outcomes.map((outcome, at) => toolResult(uses[at].id, outcome)) });
    } else if (isWhole) {
      if (!/[\p{L}\p{N}]/u.test(draft)) throw sourceFailed('The model wrote no reply.');
      const correction = await review?.(draft);
      if (!correction || isLast) return draft;
      // Not every model takes a system message here, and a change to the prompt would void its signed thinking.
      messages.push({ role: 'user', content: `(No new text.) ${correction}` });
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
