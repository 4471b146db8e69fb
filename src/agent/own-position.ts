// Whether a text's coordinates or mile say where its writer is.
import type { LonLat } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { isWellKnown } from '../lookup/names.ts';
import type { TrailMile } from '../places/trail-mile.ts';
import type { Memory } from '../store/session.ts';
import { simplify } from '../text.ts';

const I_AM_AT =
  /\b(?:i m|im|i am|we re|were|we are|now|currently|estoy|estamos) (?:now |camped |camping )?(?:at|in|near|by|en) (.*)/;
const ELSEWHERE_BEFORE =
  /\b(?:started|yesterday|tomorrow|car|truck|friend|wife|husband|partner|meet\w*|(?:heading|headed|going|get) to|will be)\b/;
const ELSEWHERE_AFTER = /^(?:last (?:week|night)|yesterday|tomorrow)\b|(?<!\b(?:is|are) )\bthere$/;

/** Nobody who types a mile is further than this from their device, unless it is not their mile. */
const SAME_HIKER_MILES = 25;
const WALKABLE_MILES = 200;

export function isOwnMile(typed: string, { text }: TrailMile, points: { mile?: LonLat; fix?: LonLat }): boolean {
  if (points.mile && points.fix) return milesBetween(points.mile, points.fix) < SAME_HIKER_MILES;
  const [before, after = ''] = typed.split(text).map(simplify);
  return (
    /^(the )?(pct )?$/.test(I_AM_AT.exec(`${before} `)?.[1] ?? '-') ||
    !(ELSEWHERE_BEFORE.test(before) || ELSEWHERE_AFTER.test(after))
  );
}

/** "Fires 2433", from someone whose last position was a mile not far from that. */
export function bareMile(typed: string, { position }: Memory): TrailMile | undefined {
  const last = Number(/ mi ([\d.]+)$/.exec(position?.name ?? '')?.[1]);
  const [text] =
    /(?<![\w.,:/-])\d{3,4}(?:\.\d\d?)?(?![\w:/%-]|[.,]\d| ?(?:ft|feet|acres?|yards?|m|mi|miles?|km|[ap]m|h)\b)/i.exec(
      typed,
    ) ?? [];
  return text && Math.abs(Number(text) - last) < WALKABLE_MILES ? { miles: [Number(text)], text } : undefined;
}

/** "I'm at Stevens Pass now" leaves an earlier position behind. */
export function isAtNamedPlace(typed: string): boolean {
  const words = I_AM_AT.exec(simplify(typed))?.[1].split(' ') ?? [];
  return words.slice(0, 4).some((_, at) => isWellKnown(words.slice(0, at + 1).join(' ')));
}
