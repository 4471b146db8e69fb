import type { SourceReport, Status } from '../../base/status.ts';
import { HOUR } from '../../base/time.ts';
import type { Box, LonLat } from '../../geo/box.ts';
import type { View } from '../../geo/view.ts';
import { upgradedWatch } from '../../upgrade/watch.ts';
import type { Watch } from '../../wildfire/watch/stored.ts';
import type { Fact, Standing } from '../facts/fact.ts';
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
  /** The blobs that its payload refers to, which other sessions may too. */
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
  /** The same moment by the clock, which a replay's time is not. */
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

/** A retrieval that failed. The next map must say so, or it would look fire-free. */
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
  layers: LayerRef[];
  /** Its layers as moved or restyled since. Like the queue, they wait for the next redraw. */
  edited?: LayerRef[];
  /** Fires and heat that `--only` kept off it. */
  leftOut?: Pick<LayerRef, 'layerId' | 'title' | 'request'>[];
  gaps: Gap[];
  /** Layers that ran out of time before it was drawn. */
  expired?: Pick<LayerRef, 'layerId' | 'type' | 'title'>[];
  createdAt: number;
}

export interface Exchange {
  /** Empty when the reply is a watch's alert, which answers no text. */
  text: string;
  reply: string;
  at: number;
  /** Unset in one that was stored before turns were logged. */
  turnId?: string;
}

export interface FireQuestion {
  location?: string;
  trailName?: string;
  radiusMiles?: number;
}

export type Heading = 'north' | 'south';

/** Where the hiker last said, or their device showed, that they were. */
export interface Position {
  point: LonLat;
  at: number;
  /** Set when it was given as a trail mile or a place. */
  name?: string;
  /** Set when it was given as a trail mile. */
  mile?: number;
  /** The trail that they are walking, whichever they have asked about since. */
  trail?: string;
  /** Which way along it they had come from their position before. */
  movedTowards?: Heading;
  /** A mile or coordinates from a later text, which may have been a question. Both places stand. */
  maybeNowAt?: string;
}

/** What the conversation has settled so far. */
export interface Memory {
  device?: Device;
  optedOut?: boolean;
  /** For a real phone: the number of ours that it last texted, which its alerts come from. */
  ourNumber?: string;
  position?: Position;
  /** Where their device last said that it was. */
  fix?: LonLat;
  /** The first part of a BCP 47 tag. */
  language?: string;
  units?: 'mi' | 'km';
  heading?: Heading;
  /** Set when a later text, which may have been a question, named the other way. Both stand. */
  mayHaveTurned?: boolean;
  /** The trail last spoken of, by a name that finds it again. */
  trail?: string;
  /** The place last asked about. Of two namesakes, the one near it is meant. */
  near?: LonLat;
  /** The last request for fires, so that "update?" can repeat it. */
  lastRequest?: FireQuestion;
  /** A question we asked back: the text that raised it, the unclear words in it, and what they could mean. */
  pending?: { text: string; words: string; candidates: string[] };
  /** What did not fit in the last reply, for MORE to send. */
  unsent?: { lines: WaitingLine[]; at: number };
}

export interface WaitingLine extends Partial<Pick<Fact, 'key' | 'standing' | 'isRoutine'>> {
  text: string;
}

/** What is unchanged is not told again unasked for this long. A watch remembers for as long as it runs. */
export const TOLD_HOLDS = 3 * HOUR;

/** One fact that was sent. */
export interface Told {
  /** Unset for a finding that a watch has seen, and judged not worth a text. */
  at?: number;
  standing?: Standing;
  /** Since when a watch has found it less of a threat than that. */
  easedAt?: number;
  /** For what a watch says of itself. */
  notice?: { watchId: string; kind: 'blind' | 'restored' | 'expired' };
  /** For a real phone: the text that carried it, and how many before that one never arrived. */
  textId?: string;
  retries?: number;
}

/** By the key of each fact. */
export type Ledger = Record<string, Told>;

export interface Session {
  format: number;
  /** Files are named by a digest, so the record holds its own name. One from release 1.0 gains it when next written. */
  name?: string;
  /** Numbers layers and datasets. Never reused. */
  counter: number;
  mapCounter: number;
  turnCounter: number;
  /** Bottom layer first. Expired layers stay until a map has named them. */
  queue: QueuedLayer[];
  datasets: DatasetRef[];
  gaps: Gap[];
  maps: SavedMap[];
  history: Exchange[];
  memory: Memory;
  /** When the places in `memory` last changed. */
  learnedAt?: number;
  told?: Ledger;
  /** By id, when each text was found not to have arrived. */
  lostTexts?: Record<string, number>;
  watches?: Watch[];
  watchCounter?: number;
}

/** What `salvageSession` looks for comes first, where a record that was cut short still has it. */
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
    // Named, so that assigning a new session over an old one clears them.
    told: undefined,
    lostTexts: undefined,
    watches: undefined,
  };
}

/** A new session that keeps the promises of a damaged one: no id is used again, and STOP still holds. */
export function salvageSession(text: string): Session {
  const count = (name: string): number => Number(new RegExp(`"${name}":(\\d+),`).exec(text)?.[1] ?? 0);
  const memory = text.includes('"optedOut":true') ? { optedOut: true } : {};
  const [counter, mapCounter, turnCounter] = ['counter', 'mapCounter', 'turnCounter'].map(count);
  const name = /"name":("(?:[^"\\\p{Cc}]|\\["\\])*"),"counter"/u.exec(text)?.[1];
  return { ...newSession(), name: name && JSON.parse(name), counter, mapCounter, turnCounter, memory };
}

export function parseSession(text: string | undefined): Session {
  if (text === undefined) return newSession();
  const what = "This session's record";
  let stored: Partial<Session> | undefined;
  try {
    stored = JSON.parse(text);
  } catch {
    stored = undefined;
  }
  if (typeof stored?.format === 'number') checkFormat(stored.format, what);
  const unsent = stored?.memory?.unsent;
  // Release 1.1 kept each waiting line as a list of its wordings.
  if (Array.isArray(unsent?.lines))
    unsent.lines = unsent.lines.map((line) => (Array.isArray(line) ? { text: line[0] } : line));
  if (!isWholeSession(stored)) {
    throw damaged(what, 'Run `ridgetext layers clear` to reset this session, or use another --session.');
  }
  return { ...newSession(), ...stored, watches: stored?.watches?.map(upgradedWatch) };
}
