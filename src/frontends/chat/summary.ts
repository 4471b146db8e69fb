// Short descriptions of a turn, shared by the chat screen, --trace and the demo.
import { SegmentedMessage } from 'sms-segments-calculator';
import { resultBytes } from '../../base/result.ts';
import { describeBytes, oneLine, plural, truncate } from '../../base/text.ts';
import type { Outcome, ToolCall } from '../../engine/tools/dispatch.ts';

export function describeCall({ name, input }: ToolCall): string {
  const values = Object.values(input ?? {})
    .filter((value) => value !== undefined)
    .map((value) => JSON.stringify(value));
  return oneLine(`${truncate(name, 40)}(${truncate(values.join(', '), 44)})`);
}

export function describeOutcome({ result, details: { error, keptBytes } }: Outcome): string {
  if (error) return `failed: ${oneLine(error.message)}`;
  const made = result.layerId ?? result.mapId ?? result.datasetId;
  const seen = `${describeBytes(resultBytes(result))} to the model`;
  return `${made ? `${made}: ` : ''}${seen}${keptBytes > 0 ? `, ${describeBytes(keptBytes)} kept from it` : ''}`;
}

export function describeTrace(outcome: Outcome): string {
  return `> ${outcome.name} ${JSON.stringify(outcome.input)}\n< ${JSON.stringify(outcome.result)}\n  ${describeOutcome(outcome)}`;
}

export function describeSmsSize(parts: string[]): string {
  const messages = parts.map((part) => new SegmentedMessage(part));
  const characters = messages.reduce((sum, { numberOfCharacters }) => sum + numberOfCharacters, 0);
  return `${plural(characters, 'character')}, ${plural(
    messages.reduce((sum, { segmentsCount }) => sum + segmentsCount, 0),
    'segment',
  )}`;
}
