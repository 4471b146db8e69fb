import { simplify } from '../text.ts';
import { KNOWN_TRAILS } from './list.ts';
import { findTrailKey, findTrailMile } from './miles.ts';
import type { PctState } from './pct.ts';

/** A trail as someone named it, and which part of it they meant. */
export interface TrailRequest {
  /** "pct", or the name as typed when it is no trail we know. Undefined for a bare "mile 412". */
  trail?: string;
  /** Whether the words leave no doubt that a trail is meant, and not a town. */
  isCertain: boolean;
  state?: PctState;
  letter?: string;
  /** One mile, or the two ends of a range. */
  miles?: [number] | [number, number];
}

const STATE_WORDS: [PctState, RegExp][] = [
  ['WA', /\b(?:washington|wash|wa)\b/],
  ['CA', /\b(?:california|calif|cali|ca)\b/],
  ['OR', /\b(?:oregon|or)\b/],
];
const SECTION = /\b(?:section|seccion|sect|sec) ([a-z])\b/;

const LONGEST_NAME = 300;

export function parseTrailRequest(words: string): TrailRequest {
  return parseName(words.slice(0, LONGEST_NAME));
}

function parseName(text: string): TrailRequest {
  const mile = findTrailMile(text);
  const miles = mile?.miles;
  const left = mile ? text.replace(mile.text, ' ') : text;
  // "PCT 2410" is read whole, its trail included.
  const name = (mile?.trail && !findTrailKey(left) ? `${mile.trail.toUpperCase()} ${left}` : left)
    .replace(/^\s*(?:on\s+)?the\s+/i, '')
    .replace(/[\s,]+$/, '')
    .trim();
  const words = simplify(name).replace(/ (?:national scenic )?trail\b/, '');

  const letter = (SECTION.exec(words) ??
    /^(?:pct )?(?:wa|ca|or|washington|california|oregon) ([a-z])$/.exec(words))?.[1];
  const state = STATE_WORDS.find(([, pattern]) => pattern.test(words))?.[0];
  const rest = STATE_WORDS.reduce((left, [, pattern]) => left.replace(pattern, ''), words.replace(SECTION, ''))
    .replace(/\b(?:pct|pacific crest|the|of|in|on|whole|[a-z])\b/g, '')
    .trim();
  if (rest === '' && (letter || /\b(?:pct|pacific crest)\b/.test(words))) {
    return { trail: 'pct', isCertain: true, state, letter: letter?.toUpperCase(), miles };
  }

  const known = Object.keys(KNOWN_TRAILS).find(
    (short) => short === words || simplify(KNOWN_TRAILS[short]) === simplify(name).replace('national scenic ', ''),
  );
  return {
    trail: known ?? (name || undefined),
    isCertain: !!known || !!miles || /\S\s+(?:trail|loop)$/i.test(name),
    miles,
  };
}
