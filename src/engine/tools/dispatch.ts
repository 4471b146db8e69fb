import { SourceError, SystemError, UserError } from '../../base/errors.ts';
import { leastBy } from '../../base/lists.ts';
import { fits, resultBytes, type ToolResult } from '../../base/result.ts';
import { oneLine, truncate } from '../../base/text.ts';
import type { Fact } from '../facts/fact.ts';
import { factsIn, nameFacts, withTexts } from '../facts/fact.ts';
import type { Words } from '../facts/words.ts';
import { commitDataset, commitFailure, commitLayer } from './commit.ts';
import type { FactOfError } from './failures.ts';
import { toErrorResult } from './failures.ts';
import { isGivenUrl } from './given-url.ts';
import { withJsonTextRead } from './json-text.ts';
import type {
  ActionContext,
  Conversation,
  Details,
  Retrieved,
  RetrievedDataset,
  Tool,
  ToolOutput,
  Workspace,
} from './tool.ts';

export interface ToolCall {
  name: string;
  input: unknown;
}

export interface Outcome extends ToolCall {
  /** Exactly what the model sees. */
  result: ToolResult;
  refs: Map<string, Fact>;
  image?: Buffer;
  details: Details;
}

export interface DispatchOptions {
  sessionId: string;
  tools: Tool[];
  /**
   * A person typed these calls, so they may name any path, and a repeated call adds a layer instead of refreshing one.
   */
  isDirectCall?: boolean;
  /** What the user wrote. The URLs in it may be fetched. */
  userText?: string;
  /** `conversation` and `factOfError` are set when answering a text from someone who does not run the app. */
  conversation?: Conversation;
  factOfError?: FactOfError;
  /** The language of facts. Default: English. */
  words?: Words;
  /** For a script that names its own inputs, and so neither reads nor changes the session. */
  isSessionless?: boolean;
}

/**
 * The one way in to the tools, for the loop, the command line and MCP. Retrievals start at once, side by
 * side, but take effect in call order, so the slowest server does not end up on top.
 */
export class Dispatcher {
  readonly tools: Tool[];
  readonly #workspace: Workspace;
  readonly #options: DispatchOptions;
  #lastCall: Promise<unknown> = Promise.resolve();
  #refCount = 0;

  constructor(workspace: Workspace, options: DispatchOptions) {
    this.tools = options.tools;
    this.#workspace = workspace;
    this.#options = options;
  }

  /** Never rejects: a failure is an error result with a next step. */
  call(call: ToolCall, signal?: AbortSignal): Promise<Outcome> {
    const earlier = this.#lastCall;
    const tool = this.tools.find(({ name }) => name === call.name);
    const outcome = this.#run(call, earlier, signal)
      .catch(async (error) =>
        toErrorResult(signal?.aborted ? cancelled() : error, await this.#words(), this.#options.factOfError),
      )
      .then(async ({ result: whole, image, details }): Promise<Outcome> => {
        // Refs count up in call order too.
        const [words] = await Promise.all([this.#words(), earlier]);
        const { result, refs } = nameFacts(
          withinCap(whole, words, tool?.resultBytes),
          words,
          () => `f${++this.#refCount}`,
        );
        const layerType = tool && 'layerType' in tool ? tool.layerType : undefined;
        const usual = { status: 'ok' as const, warnings: [], keptBytes: 0, facts: factsIn(whole), layerType };
        return { ...call, result, refs, image, details: { ...usual, ...details } };
      });
    this.#lastCall = Promise.all([earlier, outcome]).then(() => undefined);
    return outcome;
  }

  /** Resolves when every call so far has its outcome. */
  async settled(): Promise<void> {
    await this.#lastCall;
  }

  async #run(
    { name, input: rawInput }: ToolCall,
    earlier: Promise<unknown>,
    signal?: AbortSignal,
  ): Promise<ToolOutput> {
    const tool = this.#find(name);
    const input = validate(tool, withJsonTextRead(rawInput, tool.input));
    if ('run' in tool) {
      await earlier;
      signal?.throwIfAborted();
      return tool.run(input, await this.context(signal));
    }
    const context = await this.context(signal);
    const { workspace, sessionId, ...storeless } = context;
    const retrieve = async (): Promise<Retrieved | RetrievedDataset> =>
      tool.retrieve(input, { ...storeless, feeds: await workspace.feeds() });
    const [retrieval] = await Promise.allSettled([retrieve(), earlier]);
    signal?.throwIfAborted();
    const given = JSON.stringify(input);
    const request = `${name} ${tool.ignoresCase ? given.toLowerCase() : given}`;
    if (retrieval.status === 'fulfilled') {
      const { value } = retrieval;
      if ('dataset' in value) return commitDataset(context, value);
      return commitLayer(context, value, { request, refresh: !this.#options.isDirectCall });
    }
    if (retrieval.reason instanceof SourceError && tool.layerType)
      await commitFailure(context, retrieval.reason, { request, type: tool.layerType });
    throw retrieval.reason;
  }

  async #words(): Promise<Words> {
    return this.#options.words ?? this.#workspace.words();
  }

  #find(name: string): Tool {
    const tool = this.tools.find((candidate) => candidate.name === name);
    if (tool) return tool;
    throw new UserError('unknown-tool', `There is no tool called ${truncate(oneLine(name), 60)}.`, {
      hint: `Use one of: ${this.tools.map((known) => known.name).join(', ')}.`,
    });
  }

  /** What an action is given, for code that does a tool's work itself. */
  async context(signal?: AbortSignal): Promise<ActionContext> {
    const workspace = this.#workspace;
    const { sessionId, isDirectCall, isSessionless, conversation, userText = '' } = this.#options;
    const memory = isSessionless ? {} : (await workspace.store.read(sessionId)).memory;
    const files = isDirectCall ? { cwd: workspace.files.cwd } : workspace.files;
    const mayFetch = (url: string): boolean => isGivenUrl(url, userText, workspace.allowedUrls);
    return {
      workspace,
      sessionId,
      memory,
      conversation,
      words: await this.#words(),
      files,
      signal,
      mayFetch,
      services: workspace.services,
      now: workspace.store.now,
    };
  }
}

function validate(tool: Tool, input: unknown): unknown {
  // Models and scripts often write null for "not given", or "" where that means nothing else.
  const isPlain = typeof input === 'object' && input !== null && !Array.isArray(input);
  const without = (...blanks: unknown[]): unknown =>
    isPlain ? Object.fromEntries(Object.entries(input).filter(([, value]) => !blanks.includes(value))) : (input ?? {});
  const asGiven = tool.input.safeParse(without(null));
  const { data, error } = asGiven.success ? asGiven : tool.input.safeParse(without(null, ''));
  if (!error) return data;
  const problems = error.issues
    .slice(0, 3)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new UserError('bad-input', `${tool.name}: ${problems.join('; ')}.`, {
    hint: 'Correct the input and call it again.',
  });
}

/** A result as the Messages API takes it. */
export function toContent({
  result,
  image,
}: Outcome):
  | string
  | (
      | { type: 'text'; text: string }
      | { type: 'image'; source: { type: 'base64'; media_type: 'image/jpeg'; data: string } }
    )[] {
  const text = JSON.stringify(result);
  return image
    ? [
        { type: 'text', text },
        { type: 'image', source: { type: 'base64', media_type: 'image/jpeg', data: image.toString('base64') } },
      ]
    : text;
}

/** Tools keep their own results small. This is the backstop: it drops the largest fields, and lists their names. */
function withinCap(whole: ToolResult, words: Words, bytes?: number): ToolResult {
  const result = { ...whole };
  const omitted: string[] = [];
  const sizeOf = (key: string): number => resultBytes(withTexts({ [key]: result[key] }, words));
  const factsOf = (key: string): unknown[] =>
    Array.isArray(result[key]) && factsIn({ [key]: result[key] }).length > 0 ? result[key] : [];
  const seen = (): ToolResult => ({ ...result, ...(omitted.length > 0 && { omittedAsTooLarge: omitted.slice(0, 5) }) });
  while (!fits(withTexts(seen(), words), bytes) && Object.keys(result).length > 0) {
    // A list of facts is shortened from its end, and its first fact is dropped only after every other field.
    const key = leastBy(Object.keys(result), (each) => (factsOf(each).length === 1 ? 0 : -sizeOf(each))) as string;
    if (factsOf(key).length > 1) result[key] = factsOf(key).slice(0, -1);
    else {
      omitted.push(truncate(key, 30));
      delete result[key];
    }
  }
  return seen();
}

function cancelled(): SystemError {
  return new SystemError('cancelled', 'The call was cancelled.', { hint: 'Call it again if it is still needed.' });
}
