import { SECOND } from '../../base/time.ts';
import type { Lane, Mailboxes } from './mailbox.ts';

export interface MailboxJob {
  sender: string;
  lane: Lane;
}

/** The mailboxes, and the means to tell a runner that one has work. */
export interface WorkQueue {
  mailboxes: Mailboxes;
  wake(job: MailboxJob): Promise<void>;
  /** Schedules a check of one sender's watches, without waiting for the regular check of everyone's. */
  checkLater(sender: string, afterMs: number): Promise<void>;
}

/** Sees that a lane with work in it gets answered, by one caller at a time. */
export interface Runner extends WorkQueue {
  /** Resumes the texts that were accepted before a crash. Only the local runner needs it. */
  resume?(): Promise<void>;
  close(): Promise<void>;
}

/** How long a lane waits after its work has thrown. */
export const RETRY_LANE_AFTER = 20 * SECOND;
