import { round } from '../../../base/text.ts';
import { type ModelStep, type ModelUsage, type Step, stepsOf, type Usage } from './logged-turn.ts';

type Price = [input: number, cacheRead: number, output: number];

/** List prices in dollars for a million tokens, as of December 2026. */
const PRICES: Record<string, Price> = {
  'claude-opus-5-6': [4, 0.2, 20],
  'claude-opus-5-5': [4, 0.2, 20],
  'claude-sonnet-5-6': [2, 0.1, 10],
  'claude-sonnet-5-5': [2, 0.1, 10],
  'claude-haiku-5-5': [0.1, 0.01, 0.5],
  'claude-haiku-4-5': [1, 0.1, 5],
};

/** Writing to the five-minute prompt cache costs this many times the price of input. */
const CACHE_WRITE = 1.25;

export function usageOfTurn(steps: Step[]): Usage {
  const calls = stepsOf(steps, 'model').map(usageOfCall);
  const tools = stepsOf(steps, 'tool');
  const sum = <Key extends string>(rows: Record<Key, number | null>[], key: Key): number =>
    rows.reduce((total, row) => total + (row[key] ?? 0), 0);
  return {
    inputTokens: sum(calls, 'inputTokens'),
    cacheReadTokens: sum(calls, 'cacheReadTokens'),
    cacheWriteTokens: sum(calls, 'cacheWriteTokens'),
    outputTokens: sum(calls, 'outputTokens'),
    dollars: calls.some(({ dollars }) => dollars === null) ? null : round(sum(calls, 'dollars'), 6),
    toolResultBytes: sum(tools, 'seenBytes'),
    bytesKeptFromModel: sum(tools, 'keptBytes'),
  };
}

export function usageOfCall({ request: { model }, response }: ModelStep): ModelUsage {
  const usage = response?.usage;
  const [fresh, cacheReadTokens, cacheWriteTokens, outputTokens] = [
    usage?.input_tokens,
    usage?.cache_read_input_tokens,
    usage?.cache_creation_input_tokens,
    usage?.output_tokens,
  ].map((count) => count ?? 0);
  const tokens = {
    inputTokens: fresh + cacheReadTokens + cacheWriteTokens,
    cacheReadTokens,
    cacheWriteTokens,
    outputTokens,
  };
  if (!usage) return { ...tokens, dollars: 0 };
  if (!Object.hasOwn(PRICES, model)) return { ...tokens, dollars: null };
  const [input, cacheRead, output] = PRICES[model];
  const millionths =
    (fresh + cacheWriteTokens * CACHE_WRITE) * input + cacheReadTokens * cacheRead + outputTokens * output;
  return { ...tokens, dollars: millionths / 1e6 };
}
