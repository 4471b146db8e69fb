import type { Line } from '../sms/parts.ts';
import type { Origin } from '../status.ts';
import type { Answer } from './answer.ts';
import type { Brief } from './loop.ts';
import type { Turn } from './turn.ts';

/** All that differs between a conversation about fires and one about data. */
export interface Topic {
  brief(turn: Turn): Brief;
  byKeywords(turn: Turn): Promise<Answer>;
  /** Adds what code must say, whoever wrote the answer. */
  finish(answer: Answer, turn: Turn, origin?: Origin): Promise<Line[]>;
}
