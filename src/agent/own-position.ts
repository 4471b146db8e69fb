// Whether a text's mile or place says where its writer is. When in doubt it does, and the reply shows it.
import { isWellKnown } from '../lookup/names.ts';
import { findTrailMile, type TrailMile } from '../places/trail-mile.ts';
import { simplify } from '../text.ts';

const CLAUSE_END = /[;!?\n]|[.,](?!\d)/;

/** "We're" is "were" once simplified, and so counts only where "we were" cannot be meant. */
const I_AM =
  '(?:\\b(?:i m|im|i am|we re|we are|estoy|estamos)|(?:^|\\b(?:ok|okay|hi|hey|and|so) )(?:were|now|currently))(?: (?:now|currently|camped|camping))*';
const GOT_TO = '\\b(?:made it|got) to';
const I_AM_AT = new RegExp(`(?:${I_AM} (?:at|in|near|by|en)|${GOT_TO}) (.*)`);

/** These are tested on the clause that leads to a mile. */
const HERE = new RegExp(`${I_AM}(?: (?:at|near|by|around|en|on|the|la|pct))*$`);
const ANOTHER_TIME =
  /\b(?:(?<!(?:smoke|fire|it) )(?:started|began)|yesterday|tomorrow|(?:will|ill|well) be|meet\w*|(?:heading|headed|going|get) to(?: the)?(?: pct)?$)\b/;
const SOMEONE_ELSE =
  /\b(?:(?:car|truck|friend|wife|husband|partner)s?\b|(?<!(?:position|location|camp) )(?:is|was) (?:\w+ )?(?:at|near)(?: pct)?$)/;
const IN_COMPANY = /\b(?:and i|and me|me and|with (?:my|our|a))\b/;
const ELSEWHERE_AFTER =
  /^(?:last (?:week|night)|yesterday|tomorrow)\b|\b(?:fires?|smoke|anything|safe|ok) (?:over |up |down )?there$/;

const BARE_NUMBER =
  /(?<![\w.,:/-])\d{3,4}(?:\.\d\d?)?(?![\w:/%-]|[.,]\d| ?(?:ft|feet|ac|acres?|yards?|m|meters|mi|miles?|km|[ap]m|h|hrs)\b)/i;
const LEADS_TO_MILE = new RegExp(`(?:(?:${I_AM}|fires?|^camped|^) ?(?:at|near|en la)|${GOT_TO})$`);
const ONLY_ABOUT_A_MILE =
  /^(?:(?:any|(?:wild)?fires?|smoke|update|now|at|near|around|ahead|please|pls|[ns]o?bo?|heading|going|(?:north|south)(?:bound)?|incendios?) )*$/;
const WALKABLE_MILES = 200;

/** Of "started at mile 2400, now at mile 2436", the second. Undefined if no mile is spoken of as theirs. */
export function ownMileIn(typed: string, mile = findTrailMile(typed)): TrailMile | undefined {
  if (!mile) return undefined;
  const [before, ...rest] = typed.split(mile.text);
  const after = rest.join(mile.text);
  const clause = lastClauseOf(before);
  const isElsewhere =
    ANOTHER_TIME.test(clause) ||
    (SOMEONE_ELSE.test(clause) && !IN_COMPANY.test(clause)) ||
    ELSEWHERE_AFTER.test(simplify(after));
  if (!isElsewhere || HERE.test(clause)) return mile;
  return rest.length > 0 ? ownMileIn(after, findTrailMile(after) ?? bareMile(after, mile.miles[0])) : undefined;
}

/** "Fires 2433" or "I'm at 2433", near their last mile. Among other words a number may be a time or a height. */
export function bareMile(typed: string, lastMile: number): TrailMile | undefined {
  const { 0: text, index } = BARE_NUMBER.exec(typed) ?? {};
  if (!text || !(Math.abs(Number(text) - lastMile) < WALKABLE_MILES)) return undefined;
  const before = lastClauseOf(typed.slice(0, index));
  const [after] = typed.slice((index ?? 0) + text.length).split(CLAUSE_END);
  const isMile = LEADS_TO_MILE.test(before) || ONLY_ABOUT_A_MILE.test(`${simplify(`${before} ${after}`)} `.trimStart());
  return isMile ? { miles: [Number(text)], text } : undefined;
}

/** "I'm at Stevens Pass now" leaves an earlier position behind. */
export function isAtNamedPlace(typed: string): boolean {
  return typed.split(CLAUSE_END).some((clause) => {
    const words = I_AM_AT.exec(simplify(clause))?.[1].split(' ') ?? [];
    return words.slice(0, 4).some((_, at) => isWellKnown(words.slice(0, at + 1).join(' ')));
  });
}

/** Of a position named "PCT mi 2410". NaN for any other. */
export function mileOf(name = ''): number {
  return Number(/ mi ([\d.]+)$/.exec(name)?.[1]);
}

function lastClauseOf(text: string): string {
  return simplify(text.split(CLAUSE_END).at(-1) ?? '');
}
