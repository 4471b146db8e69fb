import { SECOND } from '../../base/time.ts';
import type { Lane, Mailboxes } from './mailbox.ts';

export interface MailboxJob {
  sender: string;
  lane: Lane;
}

/** Where work is left for a runner. */
export interface Post {
  mailboxes: Mailboxes;
  wake(job: MailboxJob): Promise<void>;
  /** Has one sender's watches checked, without waiting for everyone's turn. */
  checkLater(sender: string, afterMs: number): Promise<void>;
}

/** Sees that a lane with work in it gets answered, by one caller at a time. */
export interface Runner extends Post {
  /** Takes up what was accepted before a crash, where nothing else would. */
  resume?(): Promise<void>;
  close(): Promise<void>;
}

/** How long a lane waits after its work has thrown. */
export const RETRY_LANE_AFTER = 20 * SECOND;
