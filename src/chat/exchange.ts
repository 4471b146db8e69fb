// Lays out a reply so that its question is still on the screen. The map gets only the room that the words leave.
import type { Reply } from '../agent/reply.ts';
import { costLine } from '../turns/timeline.ts';
import type { AlertJson } from '../watch/alert.ts';
import { type Display, type Entry, PROMPT_ROWS } from './display.ts';
import { columnsToFit, previewOf, type Size } from './preview.ts';
import { noteRows, padded, receivedRows, sentRows, warningRows, widthOf } from './rows.ts';
import { segmentsOf } from './summary.ts';
import { foldedToolRows, type ToolUse, toolRows, traceRows } from './tool-rows.ts';

export interface Answered {
  /** Already printed. */
  question: string;
  tools: ToolUse[];
  reply: Reply;
  notes: string[];
  trace?: boolean;
}

/** A reply's width where there are rows to spare, or a map beside it. */
const COSY = 64;
const WIDEST_MAP = 80;
/** In columns. Any smaller, and a map only takes up room. */
const NARROWEST_MAP = { blocks: 48, iterm: 24, kitty: 24, none: Infinity };

export async function exchangeEntries(answered: Answered, display: Display): Promise<Entry[]> {
  const { question, tools, reply, notes, trace } = answered;
  const { columns } = display;
  const footer = footerRows(reply, display.graphics === 'none' ? '/open shows the map' : '/map shows the map', columns);
  const remarks = [
    ...notes.flatMap((note) => noteRows(note, columns)),
    ...reply.warnings.flatMap(({ message }) => warningRows(message, columns)),
  ];
  const room = display.rows - PROMPT_ROWS - sentRows(question, columns).length - remarks.length - footer.length;
  const calls = (trace ? traceRows : toolRows)(tools, columns);
  const cosy = replyRows(reply, Math.min(columns, COSY));
  const wide = replyRows(reply, columns);

  // A trace scrolls whatever is done, so it takes no room from the rest.
  const left = trace ? room : room - calls.length;
  // A map that cannot be shown must not cost the reply.
  const withMap = await mapEntries(reply.maps[0], { cosy, wide }, { ...display, rows: left }).catch(() => undefined);
  if (withMap)
    return [{ rows: [...calls, ...remarks] }, ...withMap, { rows: footerRows(reply, '/map enlarges it', columns) }];

  const folded = trace ? calls : foldedToolRows(tools, columns);
  const fitting = [
    [calls, cosy],
    [calls, wide],
    [folded, wide],
  ].find((layout) => layout.flat().length <= room);
  // The question will scroll away after all, so the reply repeats it.
  const [above, below] = fitting ?? [folded, replyRows(reply, columns, `› ${question}`)];
  return [{ rows: [...above, ...remarks, ...below, ...footer] }];
}

export function alertRows({ watchId, parts, maps }: AlertJson, columns: number): string[] {
  const bubbles = replyRows({ parts }, Math.min(columns, COSY), 'incoming');
  return ['', ...bubbles, ...noteRows(` ${watchId}${maps.length > 0 ? ' · /map shows the map' : ''}`, columns)];
}

function replyRows({ parts }: Pick<Reply, 'parts'>, columns: number, heading?: string): string[] {
  return parts.flatMap((part, at) =>
    receivedRows(part, columns, { above: at === 0 ? heading : undefined, below: segmentsOf([part]) }),
  );
}

function footerRows(reply: Reply, mapHint: string, columns: number): string[] {
  const facts = [reply.turnId, costLine(reply), reply.maps.length > 0 && mapHint];
  return noteRows(` ${facts.filter(Boolean).join(' · ')}`, columns);
}

/** The reply with its map above it or beside it, whichever is the larger. Undefined if it is too small both ways. */
async function mapEntries(
  path: string | undefined,
  { cosy, wide }: { cosy: string[]; wide: string[] },
  { columns, rows, graphics }: Display,
): Promise<Entry[] | undefined> {
  if (!path || graphics === 'none') return undefined;
  const widthIn = (size: Size): Promise<number> => columnsToFit(path, size).then((most) => Math.min(most, WIDEST_MAP));
  const margin = widthOf(cosy) + 1;
  const above = await widthIn({ columns, rows: rows - wide.length });
  // Only blocks are text, which can share a row.
  const beside = graphics === 'blocks' && cosy.length <= rows ? await widthIn({ columns: columns - margin, rows }) : 0;
  if (Math.max(above, beside) < NARROWEST_MAP[graphics]) return undefined;

  const picture = await previewOf(path, Math.max(above, beside), graphics);
  if (above > beside) return [{ rows: [], picture }, { rows: wide }];
  const map = picture.trimEnd().split('\n');
  const length = Math.max(cosy.length, map.length);
  return [{ rows: Array.from({ length }, (_, at) => padded(cosy[at] ?? '', margin) + (map[at] ?? '')) }];
}
