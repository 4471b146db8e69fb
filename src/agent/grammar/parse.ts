// The closed grammar. It never guesses who is where: only a text that it knows every word of can move the hiker.

import type { Meaning } from '../../languages/en.ts';
import { LIMITS } from '../../limits.ts';
import { type Coordinates, likeliestPairs } from '../../places/coordinates.ts';
import { landmarkNamed } from '../../places/gazetteer-landmarks.ts';
import { SECTIONS, sectionName } from '../../places/pct.ts';
import { toNumber } from '../../places/trail-mile.ts';
import { mileOf, pointLocation } from '../../report/reader.ts';
import type { Memory } from '../../store/session.ts';
import type { Message } from '../message.ts';
import { is, type Term, toTerms } from './terms.ts';
import { tokenize } from './tokens.ts';

/** Where a text says that its writer is. A `location` is in words that a tool takes. */
export type Whereabouts = { pair: Coordinates } | { location: string; mile?: number };

export interface Request {
  /** Whether every word is in the grammar, so long as `names` all resolve. */
  isWhole: boolean;
  isQuestion: boolean;
  /** Of fires and trails, which only a feed can confirm. */
  names: string[];
  language?: string;
  terms: Term[];
  says(...meanings: Meaning[]): boolean;
  /** What it asks about, best first, in words that a tool takes. */
  locations: string[];
  /** A second place that it asks about as well. */
  otherPlace?: string;
  /** A place that the hiker means to walk to. */
  destination?: string;
  trailName?: string;
  /** The short name of a known trail. */
  trailKey?: string;
  hiker?: Whereabouts;
  /** Whether that rests on "near", which could as well be said of somewhere else. */
  isHikerInferred: boolean;
  assumed?: Coordinates['assumed'];
  radiusMiles?: number;
  /** Set when heat detections were asked for. */
  heatHours?: number;
  settings: Pick<Memory, 'heading' | 'units' | 'device'>;
  /** Something like coordinates, which could not be read. */
  hasBadPosition: boolean;
}

export const ABOUT_FIRES: Meaning[] = [
  'fires',
  'fireAfterName',
  'fireBeforeName',
  'smoke',
  'heat',
  'heatmap',
  'sighting',
  'crossings',
  'safety',
  'danger',
  'watch',
];
const TOPICS: Meaning[] = [...ABOUT_FIRES, 'update', 'changes', 'towns', 'weather'];

const NAMES: Term['kind'][] = ['place', 'hamlet', 'state', 'guess'];
const WALKABLE_MILES = 200;
/** A larger mile cannot have been counted from the start of a section, or of a state. */
const LONGEST_MILES: Record<string, number> = { section: 200, state: 520 };

export function parse(message: Message, memory: Memory): Request {
  const { tokens, language } = tokenize(message, memory.language);
  const terms = withBareMile(toTerms(tokens), mileOf(memory.position?.name));
  const first = (...kinds: Term['kind'][]): Term | undefined => terms.find((term) => is(term, ...kinds));
  const hasTopic = !!first(...TOPICS, 'fire');
  const isWhole = terms.every((_, at) => isInGrammar(terms, at, hasTopic));
  const leadOf = (term: Term): Term | undefined => leadIn(terms, terms.indexOf(term));

  const part = first('trailPart');
  const trailKey = first('knownTrail')?.plain ?? (part && 'pct');
  const locationOf = (term: Term): string => {
    if (term.pair) return pointLocation(term.pair.point);
    return term.numbers ? describeMiles(term.numbers, trailKey ?? memory.trail, part) : term.text;
  };
  const likely = likeliestPairs(message.pairs);
  const pairs = terms.filter(({ pair }) => pair && likely.includes(pair));
  const [range] = terms.filter((term) => is(term, 'trailMiles') && term.numbers?.length === 2);
  // Of "mile 2400 yesterday, now mile 2412", neither is known to be theirs, and both are answered.
  const points = terms.filter((term) => is(term, 'trailMiles') && term.numbers?.length === 1).reverse();
  const named = terms.filter((term) => is(term, ...NAMES));
  const isPlaced = pairs.length > 0 || points.length > 0 || !!range;
  const places = named
    .filter((term) => isMeantAsPlace(term, leadOf(term), { isWhole, hasTopic, hasOther: isPlaced || !!message.fix }))
    .sort((a, b) => Number(is(leadOf(b), 'near', 'at', 'iAm')) - Number(is(leadOf(a), 'near', 'at', 'iAm')));
  const stretch = isWalk(
    places.map(leadOf),
    places.map((term) => isAfterIAm(terms, term)),
  )
    ? stretchBetween(places)
    : undefined;
  const [kind = []] = [pairs, terms.filter((term) => is(term, 'fire')), stretch ? [] : places, points].filter(
    ({ length }) => length > 0,
  );

  const claims = [...pairs, ...points, ...places].filter((term) => isClaim(term, terms, message, memory));
  const [claim] = isWhole && claims.length === 1 ? claims : [];
  const heading = first('north', 'south')?.kind as Memory['heading'];
  const radius = first('radius');
  const trailName =
    stretch ?? (range && locationOf(range)) ?? part?.text ?? trailKey?.toUpperCase() ?? first('otherTrail')?.text;
  return {
    isWhole,
    isQuestion: message.typed.includes('?'),
    names: terms.filter((term) => is(term, 'fire', 'otherTrail')).map(({ text }) => text),
    language,
    terms,
    says: (...meanings) => !!first(...meanings),
    locations: [...new Set([kind[0], points[0]].flatMap((term) => (term ? locationOf(term) : [])))],
    otherPlace: kind[1] && locationOf(kind[1]),
    destination: !stretch && is(kind[0] && leadOf(kind[0]), 'boundFor') ? locationOf(kind[0]) : undefined,
    trailName: points.length > 0 && kind === points && !range ? undefined : trailName,
    trailKey,
    hiker: claim && (claim.pair ? { pair: claim.pair } : { location: locationOf(claim), mile: claim.numbers?.[0] }),
    isHikerInferred: !!claim && is(leadOf(claim), 'near', 'at') && !isAfterIAm(terms, claim),
    assumed: pairs[0]?.pair?.assumed,
    radiusMiles: radius && Math.min(Number(radius.numbers), LIMITS.radiusMiles),
    heatHours: first('heat') && Math.min(168, Number(first('lastHours')?.numbers) || 48),
    settings: {
      heading: isWhole ? heading : undefined,
      units: radius?.isMetric ? 'km' : unitsAskedFor(terms),
      device: first('noPictures') ? 'sat' : first('pictures') && 'phone',
    },
    hasBadPosition:
      message.pairs.every(({ isAppended }) => isAppended) && !isPlaced && terms.some(looksLikeCoordinates),
  };
}

/** "I am" is in the grammar only before a position: before anything else it may be a call for help. */
function isInGrammar(terms: Term[], at: number, hasTopic: boolean): boolean {
  const term = terms[at];
  if (is(term, 'hamlet')) return hasTopic && !isAfterIAm(terms, term);
  if (!is(term, 'iAm')) return !is(term, 'unknown', 'number', 'guess');
  const next = terms.slice(at + 1).find((each) => !is(each, 'at', 'near', 'the', 'filler'));
  return is(next, 'pair', 'trailMiles', 'place', 'knownTrail', 'trailPart', 'north', 'south');
}

/** The word that introduces a term, if any does. A trail's name is part of its mile. */
function leadIn(terms: Term[], at: number): Term | undefined {
  const before = terms[at - 1];
  if (terms[at].startsClause) return undefined;
  return is(before, 'the', 'knownTrail', 'trailPart') ? leadIn(terms, at - 1) : before;
}

function isAfterIAm(terms: Term[], term: Term): boolean {
  const lead = leadIn(terms, terms.indexOf(term));
  return is(lead, 'iAm') || (!!lead && is(lead, 'at', 'near') && is(leadIn(terms, terms.indexOf(lead)), 'iAm'));
}

/** "Mile 2410" and "I'm at mile 2410" say where someone is. "Is mile 2410 safe" and "to mile 2410" do not. */
function isClaim(term: Term, terms: Term[], { fix }: Message, { position }: Memory): boolean {
  if (isAfterIAm(terms, term)) return true;
  const lead = leadIn(terms, terms.indexOf(term));
  if (is(term, ...NAMES) || is(lead, 'asks', 'to', 'boundFor', 'and', 'between', 'safety')) return false;
  if (!is(lead, 'near', 'at') || (is(lead, 'at') && lead === terms[0])) return true;
  return !fix && (!!term.pair || !position || terms.some((each) => is(each, 'north', 'south')));
}

/** Among unknown words, "Hope" or "Austin" counts only if something leads to it, or there is nothing better. */
function isMeantAsPlace(
  term: Term,
  lead: Term | undefined,
  { isWhole, hasTopic, hasOther }: Record<string, boolean>,
): boolean {
  if (is(term, 'hamlet', 'guess')) return hasTopic && (isWhole || is(lead, 'near'));
  return isWhole || is(lead, 'near') || !hasOther;
}

/** Two landmarks mean the trail between them, unless the hiker is at one and not bound for the other. */
function isWalk(leads: (Term | undefined)[], areHere: boolean[]): boolean {
  return leads.length > 1 && (!areHere.includes(true) || leads.some((lead) => is(lead, 'to', 'boundFor', 'and')));
}

function stretchBetween(places: Term[]): string | undefined {
  const [start, end] = places
    .slice(0, 2)
    .flatMap(({ text }) => landmarkNamed(text) ?? [])
    .sort((a, b) => a.mile - b.mile);
  if (!end || start === end) return undefined;
  const section = SECTIONS.find((each) => each.start === start && each.end === end);
  return section ? sectionName(section) : `PCT miles ${start.mile}-${end.mile}`;
}

/** A number near their last mile is one in "fires 2433" or "at 2433". Among other words it may be a time or a height. */
function withBareMile(terms: Term[], lastMile: number): Term[] {
  const isAlone = !terms.some((term) => is(term, 'unknown', 'hamlet', 'guess'));
  return terms.map((term, at) => {
    const mile = is(term, 'number') && !is(terms[at + 1], 'miles', 'mile', 'km') ? toNumber(term.text) : Number.NaN;
    const isLed = terms[at - 1]?.plain === 'at' || is(terms[at - 1], 'iAm', 'near');
    const isMile = mile >= 100 && Math.abs(mile - lastMile) < WALKABLE_MILES && (isAlone || isLed);
    return isMile ? { ...term, kind: 'trailMiles', numbers: [mile] } : term;
  });
}

export function describeMiles(miles: number[], trail = '', part?: Term): string {
  const name =
    part && miles[0] <= LONGEST_MILES[part.plain] ? part.text : trail.length <= 3 ? trail.toUpperCase() : trail;
  return `${name} mile${miles.length > 1 ? 's' : ''} ${miles.join('-')}`.trim();
}

/** "km" asks for them, and "in miles" asks for those back. "20 km" is only a distance. */
function unitsAskedFor(terms: Term[]): Memory['units'] {
  const at = terms.findLastIndex((term, index) =>
    is(term, 'km') ? !is(terms[index - 1], 'number') : is(term, 'miles') && (index === 0 || is(terms[index - 1], 'at')),
  );
  return at < 0 ? undefined : is(terms[at], 'km') ? 'km' : 'mi';
}

function looksLikeCoordinates(term: Term, at: number, terms: Term[]): boolean {
  const isDecimal = (each: Term): boolean => is(each, 'number') && each.text.includes('.');
  return isDecimal(term) && (/\.\d{3}|\..*\./.test(term.text) || terms.slice(at + 1, at + 3).some(isDecimal));
}
