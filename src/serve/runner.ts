import { SECOND } from '../time.ts';
import type { Job } from './answer.ts';
import type { Mailboxes } from './mailbox.ts';

/** Sees that a lane with work in it gets answered, by one caller at a time. */
export interface Runner {
  mailboxes: Mailboxes;
  wake(job: Job): Promise<void>;
  /** Takes up what was accepted before a crash, where nothing else would. */
  resume?(): Promise<void>;
  close(): Promise<void>;
}

/** How long a lane waits after its work has thrown. */
export const RETRY_LANE_AFTER = 20 * SECOND;
