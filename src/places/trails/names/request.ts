import { simplify } from '../../../base/text.ts';
import type { KnownTrail } from '../known-trail.ts';
import { DEFAULT_TRAIL, TRAILS } from '../list.ts';
import { findDoubtfulTrailKey, findTrailKey, findTrailMile } from './mile.ts';
import { withTrailNames } from './word-initials.ts';

/** A trail as someone named it, and which part of it they meant. */
export interface TrailRequest {
  /** "pct", or the name as typed when it is no trail we know. Undefined for a bare "mile 412". */
  trail?: string;
  /** The trail in "AT MILE 1000", where the capitals may be initials or only shouting. `trail` is then unset. */
  doubtfulTrail?: string;
  /** Whether the words leave no doubt that a trail is meant, and not a town. */
  isCertain: boolean;
  state?: string;
  letter?: string;
  /** One mile, or the two ends of a range. */
  miles?: [number] | [number, number];
}

const STATE_NICKNAMES: Record<string, string[]> = { WA: ['wash'], CA: ['calif', 'cali'] };
const SECTION = /\b(?:section|seccion|sect|sec) ([a-z])\b/;
/** The "at" that remains of "at mile 1000" once the mile is blanked out. */
const PREPOSITION = /\bat {2,}/i;

export const LONGEST_NAME = 300;

export function parseTrailRequest(words: string): TrailRequest {
  const text = words.slice(0, LONGEST_NAME);
  return { ...parseName(withTrailNames(text)), doubtfulTrail: findDoubtfulTrailKey(text) };
}

function parseName(text: string): TrailRequest {
  const mile = findTrailMile(text);
  const miles = mile?.miles;
  const left = mile ? text.replace(mile.text, ' ').replace(PREPOSITION, ' ') : text;
  // In "PCT 2410" the mile's text includes the trail, so the trail is put back.
  const name = (mile?.trail && !findTrailKey(left) ? `${mile.trail.toUpperCase()} ${left}` : left)
    .replace(/^\s*(?:on\s+)?the\s+/i, '')
    .replace(/[\s,]+$/, '')
    .trim();
  const words = simplify(name).replace(/ (?:national scenic )?trail\b/, '');

  const part = [DEFAULT_TRAIL, ...TRAILS].map((trail) => partOf(trail, words)).find(Boolean);
  if (part) return { ...part, isCertain: true, miles };

  const known = TRAILS.find(
    (trail) => trail.key === words || simplify(trail.name) === simplify(name).replace('national scenic ', ''),
  )?.key;
  return {
    trail: known ?? (name || undefined),
    isCertain: !!known || !!miles || /\S\s+(?:trail|loop)$/i.test(name),
    miles,
  };
}

/** Reads words that name nothing but this trail, one of its states and one of its sections. */
function partOf(trail: KnownTrail, words: string): Omit<TrailRequest, 'isCertain'> | undefined {
  if (!trail.sections) return undefined;
  const anyOf = (spellings: string[]): RegExp =>
    new RegExp(String.raw`\b(?:${spellings.map(simplify).join('|')})\b`, 'g');
  const trailWords = anyOf([trail.key, trail.name.replace(/ Trail$/, '')]);
  const states = Object.entries(trail.states ?? {}).map(([code, name]) => ({
    code,
    pattern: anyOf([name, ...(STATE_NICKNAMES[code] ?? []), code]),
  }));
  // "Or" is Oregon only where no other state is named.
  const named = states.filter(({ pattern }) => words.search(pattern) >= 0);
  const state = named.find(({ pattern }) => words.match(pattern)?.some((word) => word !== 'or')) ?? named[0];
  const unnamed = words.replace(trailWords, '').trim();
  const rest = state ? unnamed.replace(state.pattern, '') : unnamed;
  // In "WA J" the letter stands alone, but the N of "N California" is no section.
  const letter = (SECTION.exec(words) ?? (state ? /^ ([a-z])$/.exec(rest) : null))?.[1];
  const others = rest.replace(SECTION, '').replace(/\b(?:the|of|in|on|or|whole|[a-z])\b/g, '');
  const isNamed = others.trim() === '' && (letter || words.search(trailWords) >= 0);
  return isNamed ? { trail: trail.key, state: state?.code, letter: letter?.toUpperCase() } : undefined;
}
