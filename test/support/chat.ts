import { respond } from '../../src/agent/respond.ts';

/** Sends texts in this process, and gives the last reply with its parts joined as `text`. */
export async function send(box, texts, options = {}) {
  const replies = [];
  for (const text of [texts].flat()) replies.push(await respond(await box.open(), 'default', text, options));
  return { ...replies.at(-1), text: replies.at(-1).parts.join(' ') };
}
