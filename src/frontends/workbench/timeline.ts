// A logged turn for a person to read: `turns show`, and /turn on the chat screen.
import type Anthropic from '@anthropic-ai/sdk';
import type { ChalkInstance } from 'chalk';
import { hasFailed } from '../../base/status.ts';
import { describeBytes, groupDigits, oneLine, plural, round, truncate, wrap } from '../../base/text.ts';
import type {
  ComposeStep,
  DraftStep,
  LoggedTurn,
  ModelStep,
  Step,
  ToolStep,
  TurnSummary,
} from '../../engine/turn/log/logged-turn.ts';
import { usageOfCall } from '../../engine/turn/log/usage.ts';
import type { AlertStep, Stood } from '../../wildfire/watch/alerts/alert.ts';

export interface TimelineStyle {
  width: number;
  paint: ChalkInstance;
  /** With the prompts, and no result cut short. */
  isFull?: boolean;
}

interface TimelineRow {
  label?: string;
  text: string;
  tone?: 'dim' | 'bold' | 'red' | 'yellow' | 'cyan';
}

const LABEL_WIDTH = 9;

export function describeMs(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function describeDollars(dollars: number): string {
  return `$${dollars.toFixed(dollars < 0.001 && dollars > 0 ? 5 : 3)}`;
}

/** "2.4 s, 3,100 tokens, $0.004", or only the time when no model was asked. */
export function costLine({ ms, usage }: Pick<TurnSummary, 'ms' | 'usage'>): string {
  const tokens = usage ? usage.inputTokens + usage.outputTokens : 0;
  const price = usage?.dollars == null ? 'price unknown' : describeDollars(usage.dollars);
  return [...(ms === null ? [] : [describeMs(ms)]), ...(tokens > 0 ? [plural(tokens, 'token'), price] : [])].join(', ');
}

export function timelineOf(turn: LoggedTurn, style: TimelineStyle): string {
  const { turnId, session, at, responder, status, text, steps } = turn;
  const when = `${at.slice(0, 10)} ${at.slice(11, 19)} UTC`;
  const about = [responder && `by ${responder}`, turn.device, status, costLine(turn)].filter(Boolean).join(', ');
  const groups: TimelineRow[][] = [
    [
      { label: turnId, text: `${when}, session ${session}`, tone: 'bold' },
      { text: steps ? about : 'Only its text and reply were kept.', tone: 'dim' },
    ],
    responder === 'watch' ? [] : [{ label: 'text', text, tone: 'cyan' }],
    steps?.flatMap((step) => (step.type === 'compose' ? [] : rowsOf(step, steps, style))) ?? [],
    outcomeRows(turn),
    steps?.flatMap((step) => (step.type === 'compose' ? composeRows(step) : [])) ?? [
      { label: 'reply', text: turn.parts.join(' ') },
    ],
  ];
  const maps = (turn.maps ?? []).map((path) => `${'map'.padEnd(LABEL_WIDTH)}${oneLine(path)}`);
  return [...groups.map((rows) => rows.map((row) => printed(row, style))), maps]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function roomIn(width: number): number {
  return Math.max(20, width - LABEL_WIDTH - 1);
}

function printed({ label = '', text, tone }: TimelineRow, { width, paint }: TimelineStyle): string {
  const room = roomIn(width);
  // JSON has no spaces to break at.
  const lines = text
    .split('\n')
    .flatMap((line) => wrap(oneLine(line), room).split('\n'))
    .flatMap((line) => line.match(new RegExp(`.{1,${room}}`, 'gu')) ?? ['']);
  const margin = (at: number): string => (at === 0 ? `${label} ` : '').padEnd(LABEL_WIDTH);
  return lines.map((line, at) => (margin(at) + (tone ? paint[tone](line) : line)).trimEnd()).join('\n');
}

function rowsOf(step: Exclude<Step, ComposeStep>, steps: Step[], style: TimelineStyle): TimelineRow[] {
  if (step.type === 'tool') return toolRows(step, style);
  if (step.type === 'draft') return draftRows(step);
  if (step.type === 'alert') return alertRows(step);
  const isFirst = steps.find((each) => each.type === 'model' && each.role === step.role) === step;
  return modelRows(step, isFirst, style);
}

function modelRows(step: ModelStep, isFirst: boolean, { isFull }: TimelineStyle): TimelineRow[] {
  const { role, request, response, error, ms } = step;
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = usageOfCall(step);
  const cache = [
    cacheReadTokens > 0 && `${groupDigits(cacheReadTokens)} from cache`,
    cacheWriteTokens > 0 && `${groupDigits(cacheWriteTokens)} to cache`,
  ].filter(Boolean);
  const tokens = `${groupDigits(inputTokens)} in${cache.length > 0 ? ` (${cache.join(', ')})` : ''}, ${groupDigits(outputTokens)} out`;
  const [prompt, ...notes] = textsOf(request.system);
  const asked = request.messages.flatMap((message) =>
    message.role === 'system' || role !== 'main' ? textsOf(message.content) : [],
  );
  const said = textsOf(response?.content).join('');
  const isDraft = role === 'main' && /^(end_turn|stop_sequence)$/.test(response?.stop_reason ?? '');
  const rows: (TimelineRow | false)[] = [
    {
      label: role,
      text: [request.model, describeMs(ms), inputTokens > 0 && tokens].filter(Boolean).join(', '),
      tone: 'dim',
    },
    !!isFull && isFirst && { label: '  prompt', text: prompt },
    (role === 'main' ? isFirst : !!isFull) && { label: '  told', text: [...notes, ...asked].join('\n') },
    !!error && { text: `FAILED: ${error}`, tone: 'red' },
    role !== 'main' && !!said && { text: withoutBlanks(said) },
    role === 'main' && !!said.trim() && (!isDraft || said.includes('{sos}')) && { label: '  said', text: said },
  ];
  return rows.filter((row) => row !== false);
}

function textsOf(content: string | (Anthropic.ContentBlockParam | Anthropic.ContentBlock)[] = []): string[] {
  return typeof content === 'string'
    ? [content]
    : content.flatMap((block) => (block.type === 'text' ? block.text : []));
}

/** The small model's answers are mostly nulls. */
function withoutBlanks(json: string): string {
  try {
    const fields = Object.entries(JSON.parse(json)).filter(([, value]) => value !== null);
    return fields
      .map(([name, value]) => `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`)
      .join(' ');
  } catch {
    return json;
  }
}

function toolRows(step: ToolStep, { width, isFull }: TimelineStyle): TimelineRow[] {
  const { name, input, result, refs, seenBytes, keptBytes, ms } = step;
  const kept = keptBytes > 0 ? `, ${describeBytes(keptBytes)} kept in the store` : '';
  const brief = (text: string): string => (isFull ? text : truncate(text, roomIn(width)));
  return [
    { label: 'tool', text: `${name} ${JSON.stringify(input ?? {})}` },
    { text: `${describeMs(ms)}, ${describeBytes(seenBytes)} seen${kept}`, tone: 'dim' },
    result.error
      ? { text: `FAILED: ${Object(result.error).message}`, tone: 'red' }
      : { text: brief(JSON.stringify(result)), tone: 'dim' },
    ...Object.entries(refs).map(
      ([ref, sentence]): TimelineRow => ({ text: brief(`{${ref}} ${sentence}`), tone: 'dim' }),
    ),
  ];
}

function draftRows({ text, rejected, reason }: DraftStep): TimelineRow[] {
  return [
    { label: 'draft', text },
    rejected ? { text: `REJECTED (${rejected}): ${reason}`, tone: 'red' } : { text: 'accepted', tone: 'dim' },
  ];
}

function alertRows({ watchId, place, reasons }: AlertStep): TimelineRow[] {
  const describe = ({ level, miles, wayMiles, crossings }: Stood): string =>
    [
      level,
      miles !== null && (miles < 0 ? 'inside it' : `${miles} mi away`),
      crossings.length > 0
        ? `across miles ${crossings.map((ends) => ends.map((mile) => round(mile, 1)).join('-')).join(' and ')}`
        : wayMiles !== null && `${wayMiles} mi from the way`,
    ]
      .filter(Boolean)
      .join(', ');
  return [
    { label: 'watch', text: `${watchId}, of ${place}`, tone: 'cyan' },
    ...reasons.flatMap(({ kind, name, now, told, retry }): TimelineRow[] => [
      { label: 'why', text: `${kind}: ${name}${retry > 0 ? `, after ${plural(retry, 'lost text')}` : ''}` },
      ...(now
        ? [
            {
              text: `now ${describe(now)}; ${told ? `was ${describe(told)}` : 'not told before'}`,
              tone: 'dim' as const,
            },
          ]
        : []),
    ]),
  ];
}

function outcomeRows({ sources, position, warnings, error }: LoggedTurn): TimelineRow[] {
  const asked = sources?.filter(({ status }) => status !== 'not-checked') ?? [];
  const answered = asked.filter((source) => !hasFailed(source)).map(({ name }) => name);
  const rows: (TimelineRow | false)[] = [
    !!position && { label: 'position', text: `${position.lat},${position.lon}` },
    answered.length > 0 && { label: 'sources', text: answered.join(', ') },
    ...asked
      .filter(hasFailed)
      .map(({ name, status }): TimelineRow => ({ label: 'source', text: `${name}: ${status}`, tone: 'red' })),
    ...(warnings ?? []).map(({ message }): TimelineRow => ({ label: 'warning', text: message, tone: 'yellow' })),
    !!error && { label: 'error', text: `${error.code}: ${error.message}`, tone: 'red' },
  ];
  return rows.filter((row) => row !== false);
}

function composeRows({ sentences, unsent }: ComposeStep): TimelineRow[] {
  const hasModel = sentences.some(({ by, cited }) => by === 'model' || cited);
  return [
    {
      label: 'reply',
      text: hasModel ? 'model: its own words. cited: a fact it chose. code: added.' : 'Code wrote all of it.',
      tone: 'dim',
    },
    ...sentences.map(
      ({ text, by, cited }): TimelineRow => ({
        label: `  ${cited ? 'cited' : by}`,
        text,
        ...(by === 'model' && { tone: 'bold' }),
      }),
    ),
    ...unsent.map((text): TimelineRow => ({ label: '  unsent', text, tone: 'dim' })),
  ];
}
