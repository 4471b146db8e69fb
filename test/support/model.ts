// A synthetic Messages API that plays a script, and rejects what the real one is documented to reject.
import { TRIAL_TEXT } from '../../src/engine/turn/model/trial.ts';
import { Reply, serve } from './server.ts';

let nextId = 0;
export const use = (name, input = {}) => ({ type: 'tool_use', id: `toolu_${nextId++}`, name, input });
export const say = (text) => ({ type: 'text', text });

const blocksOf = ({ content }) => (typeof content === 'string' ? [say(content)] : content);

function faultIn(request, signatures) {
  const { messages, tools = [], tool_choice, thinking } = request;
  const sampling = ['temperature', 'top_p', 'top_k'].find((name) => name in request);
  if (sampling) return `${sampling} is not supported`;
  if (!request.model || !(request.max_tokens > 0)) return 'model and max_tokens are required';
  if (/^(any|tool)$/.test(tool_choice?.type) || /^(disabled|enabled)$/.test(thinking?.type))
    return 'unsupported choice';
  if (tools.some(({ name, input_schema }) => !/^[\w-]{1,128}$/.test(name) || input_schema.type !== 'object'))
    return 'bad tool';
  if (messages[0]?.role !== 'user') return 'the first message must be from the user';
  if (messages.some(({ role }) => role === 'system')) return 'this model takes no system message';
  if (messages.at(-1).role === 'assistant' && !signatures.paused) return 'prefill is not supported';
  for (const [at, message] of messages.entries()) {
    const blocks = blocksOf(message);
    if (blocks.length === 0 || blocks.some(({ type, text }) => type === 'text' && !text.trim())) return 'empty content';
    if (blocks.some(({ type, signature }) => type === 'thinking' && !signatures.has(signature))) return 'bad signature';
    const asked = at > 0 ? blocksOf(messages[at - 1]).filter(({ type }) => type === 'tool_use') : [];
    const results = blocks.filter(({ type }) => type === 'tool_result');
    const answeredFirst = blocks.slice(0, asked.length).map((block) => block.tool_use_id);
    if (results.length !== asked.length || !asked.every(({ id }) => answeredFirst.includes(id)))
      return 'every tool_use needs its tool_result, first, in the next message';
  }
  return undefined;
}

function toStream(content, stop_reason) {
  const blockEvents = content.flatMap((block, index) => {
    const [start, delta] = {
      text: [
        { ...block, text: '' },
        { type: 'text_delta', text: block.text },
      ],
      tool_use: [
        { ...block, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
      ],
      thinking: [
        { ...block, signature: '' },
        { type: 'signature_delta', signature: block.signature },
      ],
    }[block.type];
    return [
      { type: 'content_block_start', index, content_block: start },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  const usage = { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 0 };
  const events = [
    { type: 'message_start', message: { id: 'msg', type: 'message', role: 'assistant', content: [], usage } },
    ...blockEvents,
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 7 } },
    { type: 'message_stop' },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}

export const READING = { emergency: false, language: '', coordinates: null, mile: null, place: null };

/** Gives an object, `{ stop }`, a raw Reply, or undefined to hang. */
async function answerSmall(play, request) {
  const answer = await play(JSON.parse(request.messages[0].content), request);
  if (answer === undefined || answer instanceof Reply) return answer;
  const content = answer.stop ? [] : [say(JSON.stringify(answer))];
  const usage = { input_tokens: 0, output_tokens: 0 };
  const message = { type: 'message', role: 'assistant', content, stop_reason: answer.stop ?? 'end_turn', usage };
  return new Reply(200, message, { 'content-type': 'application/json' });
}

/**
 * The small model finds nothing in a text and no fault in a draft, until `reader` or `checker` is replaced.
 * For the main one, each step is a text, a list of blocks, `{ content, stop }`, a raw Reply, or a function of the request that
 * gives one of those. The last step repeats. Points the sandbox at the server.
 */
export async function serveModel(box, ...steps) {
  const bodies = [];
  const rejections = [];
  const signatures = new Set();
  const model = {
    bodies,
    rejections,
    readings: [],
    trials: [],
    checks: [],
    reader: () => READING,
    checker: () => ({ fault: 'none' }),
    toolResults: (at) => blocksOf(bodies.at(at).messages.at(-1)).filter(({ type }) => type === 'tool_result'),
  };
  const server = await serve(async ({ body, headers }) => {
    const request = JSON.parse(body);
    const fault = headers.authorization === 'Bearer test-key' ? faultIn(request, signatures) : 'no key';
    if (fault) {
      rejections.push(fault);
      return new Reply(400, { type: 'error', error: { type: 'invalid_request_error', message: fault } });
    }
    const schema = request.output_config?.format?.schema;
    if (schema) {
      const isCheck = 'fault' in schema.properties;
      if (request.messages[0].content.includes(TRIAL_TEXT)) {
        model.trials.push(request);
        return answerSmall(() => (isCheck ? { fault: 'none' } : READING), request);
      }
      model[isCheck ? 'checks' : 'readings'].push(request);
      return answerSmall(isCheck ? model.checker : model.reader, request);
    }
    const next = steps[Math.min(bodies.push(request), steps.length) - 1];
    const step = typeof next === 'function' ? await next(request) : next;
    if (step instanceof Reply) {
      for (const [, signature] of String(step.body).matchAll(/"signature":"([^"]+)"/g)) signatures.add(signature);
      return step;
    }
    if (step === undefined) return undefined;
    const content = typeof step === 'string' ? [say(step)] : (step.content ?? step);
    for (const { signature } of content) signatures.add(signature);
    signatures.paused = step.stop === 'pause_turn';
    const stop = step.stop ?? (content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn');
    return new Reply(200, toStream(content, stop), { 'content-type': 'text/event-stream' });
  });
  Object.assign(box.env, { ANTHROPIC_API_KEY: 'test-key', ANTHROPIC_BASE_URL: server.url });
  return model;
}

/** The results of the tools that a request answers, for a step that writes a reply from them. */
export function resultsIn({ messages }) {
  const results = messages.flatMap(blocksOf).filter(({ type }) => type === 'tool_result');
  return results.map(({ content }) => JSON.parse(typeof content === 'string' ? content : content[0].text));
}

/** A step that drafts only the first fact of the last tool result. */
export const citeLast = (request) => `{${/f\d+/.exec(JSON.stringify(resultsIn(request).at(-1)))}}`;

export const noteIn = ({ system }) => system[1].text.trim();

/** What the user last wrote. */
export const textIn = ({ messages }) => blocksOf(messages.findLast(({ role }) => role === 'user'))[0].text;
