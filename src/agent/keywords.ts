import { parseTrailRequest } from '../places/trail-name.ts';
import type { Session } from '../store/session.ts';
import { plural } from '../text.ts';
import { readFollowUp } from './follow-ups.ts';
import type { Turn } from './turn.ts';

const USAGE = 'Try "fires near Stevens Pass", "fires 47.43,-121.41" or "fires near Cascades with the PCT".';
const REQUEST =
  /\b(?:wild)?fires?\b\??\s*(?:near|around|by|on|in|at|along)?\s*(.+?)(?:\s+(?:with|w\/?|and)\s+(.+?))?[.?!\s]*$/i;

/** A second, tiny chooser of the same tools, for when there is no model. */
export async function answerByKeywords(
  text: string,
  session: Session,
  turn: Turn,
  signal: AbortSignal,
): Promise<string> {
  const followUp = readFollowUp(text, session);
  if (followUp) {
    const error = (await turn.callTools(followUp.calls, signal)).find(({ details }) => details.error)?.details.error;
    return error ? `${error.message} ${error.hint}` : followUp.says;
  }
  const [, location, withTrail] = REQUEST.exec(text) ?? [];
  if (!location) return USAGE;
  const trailName = withTrail ?? (parseTrailRequest(location).isCertain ? location : undefined);
  const calls = [
    { name: 'retrieve_wildfire_layer', input: { location } },
    ...(trailName ? [{ name: 'retrieve_trail_layer', input: { trailName } }] : []),
  ];
  const [fires] = await turn.callTools(calls, signal);
  if (fires.details.error) return `${fires.details.error.message} ${fires.details.error.hint}`;
  await turn.callTools([{ name: 'generate_map', input: {} }], signal);
  return `${plural(Number(fires.result.featureCount), 'fire')} listed around ${fires.result.place}. New fires can be missing. Closures not checked.`;
}
