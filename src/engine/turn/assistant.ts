// What makes the engine answer about one subject. The steps are in the order of a turn, and all are optional:
// respond.ts shows what happens without each.

import type { Fact } from '../facts/fact.ts';
import type { Words } from '../facts/words.ts';
import type { Exchange, Memory, Session } from '../store/session.ts';
import type { FactOfError } from '../tools/failures.ts';
import type { Tool } from '../tools/tool.ts';
import type { Arrival } from './arrival.ts';
import type { Composed } from './compose.ts';
import type { FixedReply, WholeTextCommand } from './fixed.ts';
import type { Step } from './log/logged-turn.ts';
import type { Model } from './model/model.ts';
import type { Turn, TurnOptions } from './turn.ts';

/** `T` is a turn with whatever its `open` step adds, and `Meaning` what its reader answers. */
export interface Assistant<T extends Turn = Turn, Meaning = unknown> {
  name: string;
  /** The system prompt never changes, so that it stays cached. Anything that varies goes in the note of `brief`. */
  prompt: string;
  tools: Tool[];
  /** The sentences that code says, in this person's language. */
  wordsFor(memory: Memory): Words;
  /** Sent in place of an answer: after a fault, and to someone who has sent too many texts. */
  apologies: { fault: string; tooMany: string };
  /** What the sender is told of a failed tool call. Unset when the sender runs the app, and so can follow any hint. */
  factOfError?: FactOfError;

  /** Recognises a text that is wholly a command, such as SOS or STOP. */
  commandIn?(text: string, session: Session): WholeTextCommand | undefined;
  /** Has the small model read any text that is not a command before its turn starts, as it may be an emergency. */
  reader?: Reader<Meaning>;
  emergencyReply?(heard: Heard, cue: { language?: string; answer?: Meaning }): FixedReply;
  /** Whether what waits for MORE is so out of date that an ordinary turn takes its place. */
  isMoreStale?(heard: Heard): boolean;
  composeMore?(turn: Turn): Promise<Composed>;
  /** Learns what it can from the text, and calls `openTurn`. */
  open?(arrival: Arrival, options: TurnOptions<Meaning>): Promise<T>;
  /** What the model is told of this turn. Undefined keeps the turn from the model. */
  brief?(turn: T): Promise<Brief | undefined>;
  /** Checks the model's drafts. Without a check, a draft has no refs and is sent as written. */
  check?: DraftCheck<T>;
  answerWithoutModel?(turn: T): Promise<Answer>;
  /** Adds what must be told, and fits it all to the device. */
  compose?(answer: Answer, turn: T): Promise<Composed>;
}

export const USUAL_APOLOGIES: Assistant['apologies'] = {
  fault: 'This service had a fault, so NOTHING was checked. In danger, use SOS or 911.',
  tooMany: 'Too many texts this hour, so NOTHING was checked. Try again later. In danger, use SOS or 911.',
};

/** A text, and the session that it came to. */
export type Heard = Pick<Arrival, 'agent' | 'assistant' | 'text' | 'session' | 'signal'>;

export interface Reader<Meaning> {
  ask(
    heard: Pick<Heard, 'text' | 'session' | 'signal'>,
    model: Model,
    asking: ReaderOptions,
  ): Promise<ReaderResult<Meaning>>;
  /** Called even when the small model gave no answer. */
  isEmergency(heard: Heard, answer?: Meaning): boolean;
  wantsMore(answer: Meaning): boolean;
}

export interface ReaderOptions {
  /** The exchange before the text. */
  last?: Partial<Exchange>;
  timeoutMs: number;
}

/** Plain data, as `serve` stores it between a text's arrival and its turn. */
export interface ReaderResult<Meaning = unknown> {
  /** Undefined when there is no small model, or it failed. */
  answer?: Meaning;
  failure?: string;
  steps: Step[];
}

export interface Brief {
  /** Appended to the system prompt. The model trusts the note, so it must quote nothing that the user wrote. */
  note: string;
  /** The facts in the note, by their refs. */
  refs?: Map<string, Fact>;
}

export interface DraftCheck<T extends Turn> {
  /** For the small model, which judges a draft's own words. */
  prompt: string;
  /** Sentences that the model may cite in any turn. */
  stock?: Record<string, Fact>;
  /**
   * Facts that code has looked up, to check the draft against. A `refusal` says why the model's own words cannot be
   * sent.
   */
  evidence?(said: Answer['said'], turn: T): Promise<{ facts: Fact[]; refusal?: string }>;
}

/** What a responder has to say, before code adds what must be told. */
export interface Answer {
  by: 'model' | 'keywords';
  /** In order. A string is the responder's own words. */
  said: (Fact | string)[];
  /** Sent only if nothing else is told. */
  otherwise?: Fact[];
  pending?: Memory['pending'];
}
