// The places and trails that a text names, and whether it puts the hiker at one.

import type { Memory } from '../../../engine/store/session.ts';
import { type Coordinates, likeliestPairs } from '../../../places/coordinates/coordinates.ts';
import { landmarkNamed } from '../../../places/gazetteer/landmarks.ts';
import { pointLocation } from '../../../places/hiker.ts';
import { nameBetween } from '../../../places/trails/stretches.ts';
import type { Message } from '../message.ts';
import { is, type Term } from './terms.ts';

/** Where a text says that the hiker is. A `location` is in words that a tool takes. */
export type StatedPosition = { pair: Coordinates } | { location: string; mile?: number };

export interface PlacesInText {
  /** What the text asks about, best first, in words that a tool takes. */
  locations: string[];
  /** A second place that it asks about as well. */
  otherPlace?: string;
  /** A place that the hiker means to walk to. */
  destination?: string;
  /** A place that the text asks the distance to. The other fields then describe the starting point. */
  howFarTo?: string;
  trailName?: string;
  /** The short name of a known trail. */
  trailKey?: string;
  hiker?: StatedPosition;
  /** Set when `hiker` is only inferred, from "near" or from a question about the place, so they could be elsewhere. */
  isHikerInferred: boolean;
  /** Set when the text may be a question about `possibleHiker`, and not a statement that they are there. */
  isHikerInDoubt: boolean;
  /** A mile or coordinates that could be the hiker's, for all that the grammar can tell. */
  possibleHiker?: string;
  assumed?: Coordinates['assumed'];
  /** Something like coordinates, which could not be read. */
  hasBadPosition: boolean;
}

interface ParseContext {
  message: Message;
  memory: Memory;
  /** Whether every word is in the grammar. */
  isWhole: boolean;
  hasTopic: boolean;
}

const NAMES: Term['kind'][] = ['place', 'hamlet', 'state', 'landform', 'guess'];
/** A larger mile cannot have been counted from the start of a section, or of a state. */
const LONGEST_MILES: Record<string, number> = { section: 200, state: 520 };

export function placesInText(terms: Term[], context: ParseContext): PlacesInText {
  const { message, memory, isWhole } = context;
  const goal = goalIn(terms);
  const all = (...kinds: Term['kind'][]): Term[] => terms.filter((term) => term !== goal && is(term, ...kinds));
  const [part] = all('trailPart');
  const trailKey = all('knownTrail')[0]?.plain ?? part?.trailKey;
  const locationOf = ({ pair, numbers, text }: Term): string =>
    pair ? pointLocation(pair.point) : numbers ? describeMiles(numbers, trailKey ?? memory.trail, part) : text;

  const likely = likeliestPairs(message.pairs);
  const pairs = all('pair').filter(({ pair }) => pair && likely.includes(pair));
  const range = all('trailMiles').find(({ numbers }) => numbers?.length === 2);
  // In "mile 2400 yesterday, now mile 2412" the later one is likelier to matter.
  const miles = all('trailMiles')
    .filter(({ numbers }) => numbers?.length === 1)
    .reverse();
  const hasFigures = pairs.length + miles.length > 0 || !!range;
  const isLedTo = (term: Term): number => Number(is(leadOf(term, terms), 'near', 'at', 'iAm'));
  const names = all(...NAMES)
    .filter((term) => isMeantAsPlace(term, leadOf(term, terms), context, hasFigures))
    .sort((a, b) => isLedTo(b) - isLedTo(a));
  const stretch = isWalk(names, terms) ? (stretchBetween(names) ?? stretchOn(trailKey, names, terms)) : undefined;
  const [subject, other] = [pairs, all('fire'), stretch ? [] : names, miles].find(({ length }) => length > 0) ?? [];
  const trailName =
    stretch ?? (range && locationOf(range)) ?? part?.text ?? trailKey?.toUpperCase() ?? all('otherTrail')[0]?.text;

  const claims = [...pairs, ...miles, ...names].filter((term) => statesPosition(term, terms, context));
  const [only] = isWhole && claims.length === 1 ? claims : [];
  // With no position known, a question is all that there is to go by.
  const isInDoubt = !!only && !!(memory.position ?? message.fix) && mayBeQuestion(only, terms, message);
  const claim = isInDoubt ? undefined : only;
  return {
    locations: [
      ...new Set(
        [subject && locationOf(subject), miles[0] && locationOf(miles[0]), subject?.nearby].flatMap(
          (each) => each ?? [],
        ),
      ),
    ],
    otherPlace: other && locationOf(other),
    destination: subject && is(leadOf(subject, terms), 'boundFor') ? locationOf(subject) : undefined,
    howFarTo: goal && locationOf(goal),
    // A mile brings its own trail.
    trailName: is(subject, 'trailMiles') && !range ? undefined : trailName,
    trailKey,
    hiker: claim && (claim.pair ? { pair: claim.pair } : { location: locationOf(claim), mile: claim.numbers?.[0] }),
    isHikerInferred:
      !!claim && !isAfterIAm(claim, terms) && (is(leadOf(claim, terms), 'near', 'at') || asksAboutPlace(terms)),
    isHikerInDoubt: isInDoubt,
    possibleHiker: [...pairs, ...miles].filter((term) => !isElsewhere(term, terms)).map(locationOf)[0],
    assumed: pairs[0]?.pair?.assumed,
    hasBadPosition: !hasFigures && terms.some(looksLikeCoordinates),
  };
}

/** The place in "how far to Stevens Pass". "How far is the fire from it" has none. */
function goalIn(terms: Term[]): Term | undefined {
  const at = terms.findIndex((term) => is(term, 'howFar'));
  const found = (at < 0 ? [] : terms.slice(at + 1)).find(
    (term) => !is(term, 'the', 'to', 'boundFor', 'knownTrail', 'filler', 'asks', 'iAm') && !isStart(term, terms),
  );
  return is(found, 'pair', ...NAMES) || (is(found, 'trailMiles') && found?.numbers?.length === 1) ? found : undefined;
}

/** The place in "how far from Snoqualmie Pass to ...". */
function isStart(term: Term, terms: Term[]): boolean {
  return is(leadOf(term, terms), 'asks') && terms.slice(terms.indexOf(term)).some((each) => is(each, 'to', 'boundFor'));
}

/** The word that introduces a term, if any does. A trail's name is part of its mile. */
function leadOf(term: Term, terms: Term[]): Term | undefined {
  const before = term.startsClause ? undefined : terms[terms.indexOf(term) - 1];
  return before && is(before, 'the', 'knownTrail', 'trailPart') ? leadOf(before, terms) : before;
}

export function isAfterIAm(term: Term, terms: Term[]): boolean {
  const lead = leadOf(term, terms);
  return is(lead, 'iAm') || (!!lead && is(lead, 'at', 'near') && is(leadOf(lead, terms), 'iAm'));
}

/** "Mile 2410" and "I'm at mile 2410" say where someone is. "Is mile 2410 safe" and "to mile 2410" do not. */
function statesPosition(term: Term, terms: Term[], { message, memory }: ParseContext): boolean {
  if (isAfterIAm(term, terms)) return true;
  const lead = leadOf(term, terms);
  if (is(term, ...NAMES) || isElsewhere(term, terms)) return false;
  const hasHeading = terms.some((each) => is(each, 'north', 'south'));
  // "Mile 2436 safe?" and "fires near mile 2436" place the hiker there only if their position is otherwise unknown.
  const isUnknown = !message.fix && !memory.position;
  if (asksAboutPlace(terms)) return isUnknown || hasHeading;
  if (!is(lead, 'near', 'at') || (is(lead, 'at') && lead === terms[0])) return true;
  return isUnknown || hasHeading || (!!term.pair && !message.fix);
}

/**
 * "Fires near 44.1,-121.8" and "mile 1500?" may be sent from that place, or be about it. With a heading, they are from
 * it.
 */
function mayBeQuestion(claim: Term, terms: Term[], { typed }: Message): boolean {
  if (isAfterIAm(claim, terms) || terms.some((each) => is(each, 'north', 'south'))) return false;
  const lead = leadOf(claim, terms);
  const isStatedFirst = is(lead, 'at') && lead === terms[0];
  return !isStatedFirst && (is(lead, 'near', 'at') || typed.trimEnd().endsWith('?'));
}

function isElsewhere(term: Term, terms: Term[]): boolean {
  return is(leadOf(term, terms), 'asks', 'howFar', 'to', 'boundFor', 'and', 'between', 'safety');
}

function asksAboutPlace(terms: Term[]): boolean {
  return terms.some((term) => is(term, 'safety', 'weather', 'air', 'closures'));
}

/** Among unknown words, "Hope" or "Austin" counts only after "near", or if there is nothing better. */
function isMeantAsPlace(
  term: Term,
  lead: Term | undefined,
  { isWhole, hasTopic, message }: ParseContext,
  hasFigures: boolean,
): boolean {
  if (is(term, 'landform')) return isWhole || (hasTopic && is(lead, 'near'));
  if (is(term, 'hamlet', 'guess')) return hasTopic && (isWhole || is(lead, 'near'));
  return isWhole || is(lead, 'near') || !(hasFigures || message.fix);
}

/** Two landmarks mean the trail between them, unless the hiker is at one and not bound for the other. */
function isWalk(names: Term[], terms: Term[]): boolean {
  const isAtOne = names.some((name) => isAfterIAm(name, terms));
  return names.length > 1 && (!isAtOne || names.some((name) => is(leadOf(name, terms), 'to', 'boundFor', 'and')));
}

function stretchBetween(places: Term[]): string | undefined {
  return nameBetween(places.slice(0, 2).flatMap(({ text }) => landmarkNamed(text) ?? []));
}

/** "PCT from Etna to Ashland". Two towns with only "and" between them are two questions. */
function stretchOn(trailKey: string | undefined, names: Term[], terms: Term[]): string | undefined {
  const [from, to] = terms.filter((term) => names.includes(term));
  const isJoined = is(leadOf(to, terms), 'to') || (is(leadOf(from, terms), 'between') && is(leadOf(to, terms), 'and'));
  return trailKey && isJoined && !isAfterIAm(from, terms)
    ? `${trailKey.toUpperCase()} from ${from.text} to ${to.text}`
    : undefined;
}

export function describeMiles(miles: number[], trail = '', part?: Term): string {
  const name =
    part && miles[0] <= LONGEST_MILES[part.plain] ? part.text : trail.length <= 3 ? trail.toUpperCase() : trail;
  return `${name} mile${miles.length > 1 ? 's' : ''} ${miles.join('-')}`.trim();
}

function looksLikeCoordinates(term: Term, at: number, terms: Term[]): boolean {
  const isDecimal = (each: Term): boolean => is(each, 'number') && each.text.includes('.');
  return isDecimal(term) && (/\.\d{3}|\..*\./.test(term.text) || terms.slice(at + 1, at + 3).some(isDecimal));
}
