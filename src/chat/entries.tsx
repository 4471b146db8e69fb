import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { oneLine, printable, wrap } from '../text.ts';
import type { Outcome, ToolCall } from '../tools/dispatch/dispatch.ts';
import { costOf, describeCall, segmentsOf } from './summary.ts';

/** One thing in the conversation. */
export type Entry =
  | { kind: 'sent' | 'received' | 'note' | 'warning'; text: string }
  | { kind: 'tool'; call: ToolCall; outcome?: Outcome }
  | { kind: 'map'; path: string; preview: string };

const BUBBLE_SHARE = 0.8;
const BUBBLE_FRAME = 4;

export function EntryView({ entry, columns }: { entry: Entry; columns: number }): ReactElement {
  switch (entry.kind) {
    case 'sent':
    case 'received':
      return <Bubble text={printable(entry.text)} isSent={entry.kind === 'sent'} columns={columns} />;
    case 'tool':
      return <ToolView {...entry} />;
    case 'map':
      return <Text>{`Map (/open): ${oneLine(entry.path)}`}</Text>;
    case 'warning':
      return <Text color="yellow">{`! ${oneLine(entry.text)}`}</Text>;
    case 'note':
      return <Text dimColor>{printable(entry.text)}</Text>;
  }
}

function Bubble({ text, isSent, columns }: { text: string; isSent: boolean; columns: number }): ReactElement {
  const longest = Math.max(...text.split('\n').map((line) => line.length));
  const width = Math.min(longest + BUBBLE_FRAME, Math.floor(columns * BUBBLE_SHARE));
  return (
    <Box width={columns} flexDirection="column" alignItems={isSent ? 'flex-end' : 'flex-start'}>
      <Box borderStyle="round" borderColor={isSent ? 'cyan' : 'green'} paddingX={1} width={width}>
        <Text>{wrap(text, width - BUBBLE_FRAME)}</Text>
      </Box>
      {!isSent && <Text dimColor> {segmentsOf([text])}</Text>}
    </Box>
  );
}

function ToolView({ call, outcome }: { call: ToolCall; outcome?: Outcome }): ReactElement {
  const [mark, color] = outcome ? (outcome.details.error ? ['✗', 'red'] : ['✓', 'green']) : ['…', 'yellow'];
  return (
    <Box flexDirection="column" paddingLeft={1}>
      <Text>
        <Text color={color}>{mark}</Text> {describeCall(call)}
      </Text>
      {outcome && (
        <Box paddingLeft={2}>
          <Text dimColor>{costOf(outcome)}</Text>
        </Box>
      )}
    </Box>
  );
}
