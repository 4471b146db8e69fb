// Whether a text's mile or place says where its writer is. When in doubt it does, and the reply shows it.
import { isWellKnown } from '../lookup/names.ts';
import { findTrailMile, type TrailMile } from '../places/trail-mile.ts';
import type { Memory } from '../store/session.ts';
import { simplify } from '../text.ts';

const CLAUSE_END = /[;!?\n]|[.,](?!\d)/;

/** "We're" is "were" once simplified, and so counts only where "we were" cannot be meant. */
const I_AM_AT =
  /(?:\b(?:i m|im|i am|we re|we are|estoy|estamos)|^(?:were|now|currently)) (?:(?:now|currently|camped|camping) )*(?:at|in|near|by|en) (.*)/;

const LEADING_TO_MILE = '(?: (?:at|near|by|around|from|the|pct))*$';
const ANOTHER_TIME = new RegExp(
  String.raw`\b(?:started|began|yesterday|tomorrow|(?:will|ill|well) be|meet(?:ing)?(?: \w+){0,2}|(?:heading|headed|going|get) to)${LEADING_TO_MILE}`,
);
const SOMEONE_ELSE = new RegExp(
  String.raw`(?<!\b(?:and|with) (?:my |our |a )?)\b(?:car|truck|friend|wife|husband|partner)s?(?: (?:is|are|was|parked))*${LEADING_TO_MILE}`,
);
const ELSEWHERE_AFTER =
  /^(?:last (?:week|night)|yesterday|tomorrow)\b|\b(?:fires?|smoke|anything|safe|ok) (?:over |up |down )?there$/;

const BARE_NUMBER = /(?<![\w.,:/-])\d{3,4}(?:\.\d\d?)?(?![\w:/%-]|[.,]\d)/;
const ONLY_ABOUT_A_MILE =
  /^(?:(?:any|(?:wild)?fires?|smoke|update|now|at|near|around|im|i|am|were|we|are|[ns]o?bo?|incendios?|estoy|en) )*$/;
const WALKABLE_MILES = 200;

/** Of "started at mile 2400, now at mile 2436", the second. Undefined if no mile is spoken of as theirs. */
export function ownMileIn(typed: string, mile = findTrailMile(typed)): TrailMile | undefined {
  if (!mile) return undefined;
  const [before, ...rest] = typed.split(mile.text);
  const after = rest.join(mile.text);
  const clause = simplify(before.split(CLAUSE_END).at(-1) ?? '');
  const isElsewhere = ANOTHER_TIME.test(clause) || SOMEONE_ELSE.test(clause);
  if (!isElsewhere && (I_AM_AT.test(`${clause} `) || !ELSEWHERE_AFTER.test(simplify(after)))) return mile;
  return rest.length > 0 ? ownMileIn(after) : undefined;
}

/** "Fires 2433", from someone whose last mile was not far from that. Any other word could make it a time or a height. */
export function bareMile(typed: string, { position }: Memory): TrailMile | undefined {
  const last = Number(/ mi ([\d.]+)$/.exec(position?.name ?? '')?.[1]);
  const [text] = BARE_NUMBER.exec(typed) ?? [];
  if (!text || !ONLY_ABOUT_A_MILE.test(`${simplify(typed.replace(text, ' '))} `.trimStart())) return undefined;
  return Math.abs(Number(text) - last) < WALKABLE_MILES ? { miles: [Number(text)], text } : undefined;
}

/** "I'm at Stevens Pass now" leaves an earlier position behind. */
export function isAtNamedPlace(typed: string): boolean {
  return typed.split(CLAUSE_END).some((clause) => {
    const words = I_AM_AT.exec(simplify(clause))?.[1].split(' ') ?? [];
    return words.slice(0, 4).some((_, at) => isWellKnown(words.slice(0, at + 1).join(' ')));
  });
}
