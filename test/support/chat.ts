import { respond } from '../../src/engine/turn/respond.ts';
import { withSmallMaps } from './shortcuts.ts';

/**
 * Sends texts in this process, and gives the last reply with its parts joined as `text`.
 * A test that looks at a map, or at the words on it, asks for `fullMaps`.
 */
export async function send(box, texts, { fullMaps = false, ...options } = {}) {
  const { open } = fullMaps ? box : withSmallMaps({ ...box });
  const replies = [];
  for (const text of [texts].flat()) replies.push(await respond(await open(), 'default', text, options));
  return { ...replies.at(-1), text: replies.at(-1).parts.join(' ') };
}
