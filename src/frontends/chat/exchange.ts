// Lays out a reply so that its question is still on the screen. The map gets only the room that the words leave.

import type { Reply } from '../../engine/turn/reply.ts';
import type { AlertJson } from '../../wildfire/watch/alerts/alert.ts';
import { costLine } from '../workbench/timeline.ts';
import { cursorUp, type Display, PROMPT_ROWS, type ScreenEntry } from './display.ts';
import type { CellSize } from './preview.ts';
import { aspectOf, imageEscape, previewOf } from './preview.ts';
import { GAP, insideOf, noteRows, receivedRows, sentRows, textRows, warningRows } from './rows.ts';
import { describeSmsSize } from './summary.ts';
import { foldedToolRows, type ToolUse, toolRows, traceRows } from './tool-rows.ts';

export interface FinishedExchange {
  /** Already printed. */
  question: string;
  tools: ToolUse[];
  reply: Reply;
  notes: string[];
  trace?: boolean;
}

/** A reply's width when the screen has rows to spare. */
const PREFERRED_COLUMNS = 66;
/** Tool calls are folded to make a map larger, until it is this many columns wide. */
const AMPLE_MAP = 48;
const BORDER_ROWS = ['╭', '╰'].length;

export async function exchangeEntries(answered: FinishedExchange, display: Display): Promise<ScreenEntry[]> {
  // A map that cannot be shown must not cost the reply.
  return (await withMap(answered, display).catch(() => undefined)) ?? withoutMap(answered, display);
}

/** What goes above and below the reply, and the rows that are left for it and the tool calls. */
function surroundings(
  { question, tools, reply, notes, trace }: FinishedExchange,
  { columns, rows }: Display,
  mapHint: string,
) {
  const remarks = [
    ...notes.flatMap((note) => noteRows(note, columns)),
    ...reply.warnings.flatMap(({ message }) => warningRows(message, columns)),
  ];
  const footer = footerRows(reply, mapHint, columns);
  return {
    calls: (trace ? traceRows : toolRows)(tools, columns),
    folded: (trace ? traceRows : foldedToolRows)(tools, columns),
    remarks,
    footer,
    room: rows - PROMPT_ROWS - sentRows(question, columns).length - remarks.length - footer.length,
  };
}

async function withMap(answered: FinishedExchange, display: Display): Promise<ScreenEntry[] | undefined> {
  const { columns, graphics } = display;
  const [path] = answered.reply.maps;
  const [text, ...parts] = answered.reply.parts;
  if (!path || !text || graphics === 'none') return undefined;
  const { calls, folded, remarks, footer, room } = surroundings(answered, display, '/map enlarges it');
  const later = replyRows({ parts }, columns);
  const aspect = await aspectOf(path);
  const [roomy, slot] = [calls, folded].map((above) => {
    // A trace scrolls off the screen anyway, so its rows are not counted.
    const rows = room - BORDER_ROWS - later.length - (answered.trace ? 0 : above.length);
    return mapSlot(text, aspect, { columns: insideOf(columns), rows });
  });
  if (!slot) return undefined;
  const [above, map] = roomy && roomy.columns >= Math.min(slot.columns, AMPLE_MAP) ? [calls, roomy] : [folded, slot];

  const entries = (rows: string[], image?: string): ScreenEntry[] => {
    const bubble = receivedRows(text, columns, { below: describeSmsSize([text]) }, { rows, isBeside: map.isBeside });
    // An image is not text, so it goes back into the cells left blank for it, and the cursor is then restored.
    const picture = image && `\x1b7${cursorUp(bubble.length - 1)}\x1b[3G${image}\x1b8`;
    return [{ rows: [...above, ...remarks, ...bubble], picture }, { rows: [...later, ...footer] }];
  };
  return graphics === 'blocks'
    ? entries((await previewOf(path, map.columns, graphics)).trimEnd().split('\n'))
    : entries(Array(map.rows).fill(' '.repeat(map.columns)), await imageEscape(path, graphics, map));
}

function withoutMap(answered: FinishedExchange, display: Display): ScreenEntry[] {
  const { question, reply } = answered;
  const { columns, graphics } = display;
  const mapHint = `${graphics === 'none' ? '/open' : '/map'} shows the map`;
  const { calls, folded, remarks, footer, room } = surroundings(answered, display, mapHint);
  const wide = replyRows(reply, columns);
  const fitting = [
    [calls, replyRows(reply, Math.min(columns, PREFERRED_COLUMNS))],
    [calls, wide],
    [folded, wide],
  ].find((layout) => layout.flat().length <= room);
  // If no layout fits, the question will scroll away, so the reply repeats it.
  const [above, below] = fitting ?? [folded, replyRows(reply, columns, `› ${question}`)];
  return [{ rows: [...above, ...remarks, ...below, ...footer] }];
}

export function alertRows({ watchId, parts, maps }: AlertJson, columns: number): string[] {
  const bubbles = replyRows({ parts }, Math.min(columns, PREFERRED_COLUMNS), 'incoming');
  return ['', ...bubbles, ...noteRows(` ${watchId}${maps.length > 0 ? ' · /map shows the map' : ''}`, columns)];
}

function replyRows({ parts }: Pick<Reply, 'parts'>, columns: number, heading?: string): string[] {
  return parts.flatMap((part, at) =>
    receivedRows(part, columns, { above: at === 0 ? heading : undefined, below: describeSmsSize([part]) }),
  );
}

function footerRows(reply: Reply, mapHint: string, columns: number): string[] {
  const author = reply.responder === 'keywords' && 'keyword reply, not the AI model';
  const facts = [reply.turnId, author, costLine(reply), reply.maps.length > 0 && mapHint];
  return noteRows(` ${facts.filter(Boolean).join(' · ')}`, columns);
}

/** The cells that a map takes at the top left of a bubble. */
interface Slot extends CellSize {
  /** Whether the words are beside it, or else below. */
  isBeside: boolean;
}

const WIDEST_MAP = 80;
/** Any smaller, and a map only takes up room. */
const NARROWEST_MAP = 14;
const NARROWEST_WORDS = 36;

/** The largest map that leaves room for every word, if any does. `aspect` is its width over its height. */
function mapSlot(text: string, aspect: number, room: CellSize): Slot | undefined {
  const heightAt = (columns: number): number => textRows(text, columns).length;
  const above = room.rows - heightAt(room.columns);
  for (let rows = room.rows; rows > 0; rows--) {
    // A row is as high as two columns are wide.
    const columns = Math.floor(rows * 2 * aspect);
    if (columns < NARROWEST_MAP) break;
    if (columns > Math.min(room.columns, WIDEST_MAP)) continue;
    if (rows <= above) return { columns, rows, isBeside: false };
    const beside = room.columns - columns - GAP;
    if (beside >= NARROWEST_WORDS && heightAt(beside) <= room.rows) return { columns, rows, isBeside: true };
  }
  return undefined;
}
