import type { SourceReport, Status } from '../../base/status.ts';
import type { Box } from '../../geo/box.ts';
import type { View } from '../../geo/view.ts';
import type { Device } from '../sms/parts.ts';
import { checkFormat, damaged, FORMAT_VERSION } from './format.ts';
import type { MapFile } from './map-files.ts';
import { isWholeSession } from './session-shape.ts';

/** A stored layer: the key of its payload, and enough to list it without reading that. */
export interface LayerRef {
  layerId: string;
  type: string;
  title: string;
  payload: string;
  /** The keys of the blobs that its payload refers to. Other sessions may share them. */
  shared?: string[];
  /** The tool call that made it, so that a repeat can refresh it in place. */
  request: string;
  featureCount: number;
  bbox: Box | null;
  lengthMiles: number;
  bytes: number;
  source: string;
  status: Status;
  asOf: string | null;
  /** `asOf` by the app's clock. The two differ for a replay folder, which has a time of its own. */
  fetchedAt?: number;
}

export interface QueuedLayer extends LayerRef {
  expiresAt: number;
}

export interface DatasetRef {
  datasetId: string;
  type: string;
  title: string;
  source: string;
  payload: string;
  rowCount: number;
  columnCount: number;
  bytes: number;
  expiresAt: number;
}

/** A retrieval that failed. The next map must say so, or it would look as if nothing were there. */
export interface Gap {
  type: string;
  request: string;
  status: Status;
  message: string;
  /** Where it would have looked, if it was a search. */
  box?: Box;
  sources?: SourceReport[];
  at: number;
}

export interface SavedMap extends MapFile {
  mapId: string;
  bytes: number;
  title: string;
  view: View;
  /** "topo", "satellite" or "atlas", if one was asked for. */
  style?: string;
  /** The base that was set for it, which a redraw uses in place of `auto`. */
  base?: string;
  /** Set when a tool drew it, or the map that it was redrawn from. */
  isAnswer?: boolean;
  layers: LayerRef[];
  /** Its layers, as moved or restyled since it was drawn. The next redraw uses these. */
  edited?: LayerRef[];
  /** Layers that `--only` kept off the map, and whose absence the map must state. */
  leftOut?: Pick<LayerRef, 'layerId' | 'title' | 'request'>[];
  gaps: Gap[];
  /** Layers that ran out of time before it was drawn. */
  expired?: Pick<LayerRef, 'layerId' | 'type' | 'title'>[];
  createdAt: number;
}

export interface Exchange {
  /** Empty when the reply is an alert, which answers no text. */
  text: string;
  reply: string;
  at: number;
  turnId: string;
}

/** What the conversation has settled so far. An assistant declares more fields, which the store keeps unread. */
export interface Memory {
  device?: Device;
  optedOut?: boolean;
  /** For a real phone: which of our numbers it last texted. Its alerts are sent from that number. */
  ourNumber?: string;
  /** The first part of a BCP 47 tag. */
  language?: string;
  /** A question we asked back: the text that raised it, the unclear words in it, and what they could mean. */
  pending?: { text: string; words: string; candidates: string[] };
  /** What did not fit in the last reply, for MORE to send. */
  unsent?: {
    lines: WaitingLine[];
    at: number;
    /** The label of the reply that left them, if its data was not live. */
    stamp?: string;
  };
}

export interface WaitingLine {
  text: string;
  key?: string;
}

/** An assistant may declare more fields. Its `Retention` says how long they are kept. */
export interface Session {
  format: number;
  /** Files are named by a digest, so the record holds its own name. */
  name?: string;
  /** The next number for a layer's or dataset's id. No number is used twice. */
  counter: number;
  mapCounter: number;
  turnCounter: number;
  /** Bottom layer first. An expired layer stays until a map has reported it as expired. */
  queue: QueuedLayer[];
  datasets: DatasetRef[];
  gaps: Gap[];
  maps: SavedMap[];
  history: Exchange[];
  memory: Memory;
}

/** The fields that `salvageSession` needs come first, so that a truncated record still has them. */
export function newSession(): Session {
  return {
    format: FORMAT_VERSION,
    name: undefined,
    counter: 0,
    mapCounter: 0,
    turnCounter: 0,
    memory: {},
    queue: [],
    datasets: [],
    gaps: [],
    maps: [],
    history: [],
  };
}

/** Empties a session in place, an assistant's own fields too. */
export function startAfresh(session: Session, kept: Partial<Session>): void {
  for (const field of Object.keys(session)) Reflect.deleteProperty(session, field);
  Object.assign(session, newSession(), kept);
}

/** A new session with a damaged one's counters and opt-out, so that no id is used again and STOP still holds. */
export function salvageSession(text: string): Session {
  const count = (name: string): number => Number(new RegExp(`"${name}":(\\d+),`).exec(text)?.[1] ?? 0);
  const memory = text.includes('"optedOut":true') ? { optedOut: true } : {};
  const [counter, mapCounter, turnCounter] = ['counter', 'mapCounter', 'turnCounter'].map(count);
  const name = /"name":("(?:[^"\\\p{Cc}]|\\["\\])*"),"counter"/u.exec(text)?.[1];
  return { ...newSession(), name: name && JSON.parse(name), counter, mapCounter, turnCounter, memory };
}

export function parseSession(text: string | undefined, { isWhole }: Retention): Session {
  if (text === undefined) return newSession();
  const what = "This session's record";
  let stored: Partial<Session> | undefined;
  try {
    stored = JSON.parse(text);
  } catch {
    stored = undefined;
  }
  if (typeof stored?.format === 'number') checkFormat(stored.format, what);
  if (!isWholeSession(stored) || !isWhole(stored as Session)) {
    throw damaged(what, 'Run `ridgetext layers clear` to reset this session, or use another --session.');
  }
  return { ...newSession(), ...stored };
}

/** Validates and expires the fields that an assistant adds to a session, which the store knows nothing about. */
export interface Retention {
  isWhole(session: Session): boolean;
  withoutExpired(session: Session, now: number, historyLifetime: number): Session;
  /** Runs before each write, and may edit the session. `earlier` is its memory before the change. */
  beforeWrite(session: Session, earlier: Memory, now: number): void;
  /** A time until which the session counts as in use, though nobody writes to it. */
  usedUntil(session: Session): number;
}

export function nextTurnId(session: Session): string {
  return `turn-${session.turnCounter++}`;
}
