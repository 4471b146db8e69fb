// The keyword responder's whole grammar: what is wanted, and where.
import { isWellKnown } from '../lookup/names.ts';
import { landmarkNamed } from '../places/gazetteer-landmarks.ts';
import { SECTIONS, sectionName } from '../places/pct.ts';
import { findSection, findTrailKey } from '../places/trail-mile.ts';
import { parseTrailRequest } from '../places/trail-name.ts';
import { simplify } from '../text.ts';
import { seesFire } from './emergency.ts';
import type { Message } from './message.ts';
import { isAtNamedPlace } from './own-position.ts';

export type Topic = 'raw' | 'towns' | 'weather' | 'changes' | 'update' | 'crossings' | 'safety' | 'fires';

export interface Request {
  topic?: Topic;
  /** A place that the text names, and the trail. Coordinates and miles are in the message. */
  place?: string;
  trail?: string;
  /** Whether the place is one that they mean to walk to. */
  isDestination: boolean;
  /** A second place, which is not searched. */
  otherPlace?: string;
  /** Words that were not understood, and could be a place. */
  isPartlyRead: boolean;
  /** Something like coordinates, which could not be read. */
  hasBadPosition: boolean;
  /** Set when heat detections were asked for. */
  heatHours?: number;
}

const TOPICS: [Topic, RegExp][] = [
  ['raw', /\b(geojson|raw data|kml|shapefile)\b/],
  ['towns', /\b((nearest|closest) (town|city|village)s?|pueblo mas cercano)\b/],
  ['weather', /\b(weather|forecast|winds?|red flag|clima|pronostico|viento)\b/],
  ['changes', /\b(changed?|changes|cambi\w+)\b/],
  [
    'safety',
    /\b(safe|clear|open|closed|closures?|ok to|danger\w*|keep going|turn (back|around)|(way|get|bail) out|evac\w*|peligro\w*|segur[oa]|abiert[oa]|cerrad[oa])\b/,
  ],
  ['update', /^(any )?(updates?|news|again|refresh|actualiza\w*|novedades)\b/],
  ['crossings', /\b(cross(es|ing|ings)?|cruza)\b/],
  ['fires', /\b((wild)?fires?|smok(e|y|ey)|burn(ing|s)?|flames|ash|perimeters?|hot ?spots?|incendios?|fuegos?|humo)\b/],
];

const NAMED_FIRE =
  /\b(?:the|on|about) ((?:(?!the |on |that |this |any |a |nearest |closest |big |new )[\w'-]+ ){1,3}(?:fire|complex))\b/i;
/** "bolt creek fire update", when that is the whole text. */
const ONLY_A_FIRE =
  /^(?!.*\b(?:any|a|the|that|this|no|forest|wild|nearest|closest|big|new)\b)((?:[\w'-]+ ){1,3}fire)(?: (?:update|status|news|info))?\W*$/i;
const BAD_POSITION = /\d\.\d+[, ]+(?:-\d|\d+\.\d\d)|\d\.\d{3}|\d ?°(?! ?[FC]\b)|\b(?:lat|lon)\w* -?\d/i;
const BEFORE_PLACE =
  /\b(?:near|nr|around|by|close to|at|in|on|along|between|about|for|with|w\/?|and|do|(?:thru |heading |headed |going |hiking )?to|from|past|leaving|(?:north|south|east|west|miles?) of|cerca del?|en|por)\s+|[?!;+\n]|,(?! ?[A-Za-z]{2}\b| ?[A-Z])|\.(?<!\b(?:mt|st|ft|co)\.)(?: |$)/gi;
const LEADS_TO_PLACE = /^(near|nr|around|by|close to|at|in|on|along|between|thru to|cerca del?|en)\b/i;
const LEADS_ONWARD = /\b(to|and)\s*$/i;
const TRAVELLING = /\b(hik|walk|get|go|head|way|route|trail|continu|push|mak|travel|driv|thru)\w* (\w+ ){0,2}to\b/;
const HOME_TOWN = /\b(?:[Ii](?:['’]?m| am)|[Ww]e(?:['’]?re| are)) from [\p{L}.]+(?: \p{Lu}\p{L}+)?/gu;
const NOT_A_PLACE =
  /^(|no|(me|us)( .*)?|here|there|mi|aqui|north|south|east|west|foot|fire|time|la|el|(my|our|this|that|the)( \w+)?|danger|peligro|trouble|next .*|front.*|ahead.*|nearby|now|today|tonight|tomorrow|range|it|(that|the) fire|el (sendero|camino))$/;
const ONLY_SMALL_TALK =
  /^(?:(?:are|there|how|far|close|the|what|whats|where|tell|me|us|i|we|you|should|know|worry|or|no|here|ahead|nearby|by|it|since|yesterday|hay|cerca) )*$/;
const UNNAMED_TRAIL = /\b(the|this|that|my|our|a|what|which) (trail|loop)$/i;
const FILLER =
  /\b(?:nobo|sobo|[ns]b|(?:north|south)bound|(?:heading|rumbo) \w+|please|pls|today|tonight|tomorrow|right now|now|no pics|any|show me|map of|a map|map|update|is|being|evacuated|safe|open|area|or not|(?:wild)?fires?|incendios?|weather|forecast|hot ?spots|smoke)\b/gi;

export function readRequest({ typed, coordinates, mile, radius }: Message): Request {
  const words = simplify(typed.replaceAll('🔥', ' fire '));
  const topics = TOPICS.filter(([, pattern]) => pattern.test(words)).map(([name]) => name);
  // A forecast is no answer to someone who speaks of fire or smoke.
  const topic =
    topics.find((name) => name !== 'weather' || !topics.includes('fires')) ?? (seesFire(typed) ? 'fires' : undefined);
  const section = findSection(typed);
  const rest = [coordinates?.text, mile?.text, radius?.text, section]
    .reduce<string>((left, read) => (read ? left.replace(read, ';') : left), typed.replace(/\S+\.\w+\/\S*/g, ';'))
    .replace(HOME_TOWN, ';')
    .replace(/; (?:of|from|de) /i, '; near ');
  const phrases = phrasesIn(rest);
  const isTrail = (phrase: string): boolean => parseTrailRequest(phrase).isCertain || !!findTrailKey(phrase);
  const namedTrail = phrases.find(({ text }) => parseTrailRequest(text).isCertain && !UNNAMED_TRAIL.test(text))?.text;
  const places = phrases.filter(
    ({ text, isLedTo }) => !isTrail(text) && !NOT_A_PLACE.test(simplify(text)) && (isLedTo || !isOnlyTopic(text)),
  );
  const isPlaced = coordinates?.isAppended === false || !!mile;
  const known = isPlaced ? undefined : places.find(({ text }) => isWellKnown(text))?.text;
  // A name that is not well known counts after "near", or if it and "fires" are all that was written.
  const isTerse = topic !== 'safety' && phrases.length === 1 && !coordinates && !mile && words.split(' ').length <= 4;
  const unknown = topic && places.find(({ isLedTo }) => isLedTo || isTerse)?.text;
  const fire = NAMED_FIRE.exec(rest)?.[1] ?? (known ? undefined : ONLY_A_FIRE.exec(rest)?.[1]);
  const place = fire ?? (topic ? places.find(({ isLedTo }) => isLedTo)?.text : undefined) ?? known ?? unknown;
  const otherPlace = place && places.find(({ text }) => text !== place && isWellKnown(text))?.text;
  const leadTo = (name?: string): string => places.find(({ text }) => text === name)?.lead ?? '';
  // Someone who is at one of them wants that one, unless they are bound for the other.
  const isWalk = place && otherPlace && (!isAtNamedPlace(typed) || LEADS_ONWARD.test(leadTo(otherPlace)));
  const stretch = isWalk ? stretchBetween(place, otherPlace) : undefined;
  const hours = /\b(?:last|past) (\d{1,3}) ?h/.exec(words)?.[1];
  return {
    topic: topic ?? (place ? 'fires' : undefined),
    place: stretch ? undefined : place,
    isDestination: !stretch && /\bto\s*$/i.test(leadTo(place)) && TRAVELLING.test(words),
    otherPlace: stretch ? undefined : otherPlace,
    trail: stretch ?? section ?? findTrailKey(typed)?.toUpperCase() ?? namedTrail,
    isPartlyRead:
      !place && (/\d{3}/.test(rest) || places.some(({ text }) => !ONLY_SMALL_TALK.test(`${simplify(text)} `))),
    hasBadPosition: !coordinates && !mile && BAD_POSITION.test(rest),
    heatHours: /\b(heat|hot ?spots?)\b/.test(words) ? Math.min(168, Number(hours) || 48) : undefined,
  };
}

/** A well-known place that a text names, which an answer had better be about. */
export function knownPlaceIn(message: Message): string | undefined {
  const { place } = readRequest(message);
  return place && isWellKnown(place) ? place : undefined;
}

/** "From White Pass to Stevens Pass" asks about the trail between them. */
function stretchBetween(...names: string[]): string | undefined {
  const [start, end] = names.flatMap((name) => landmarkNamed(name) ?? []).sort((a, b) => a.mile - b.mile);
  if (!end || start === end) return undefined;
  const section = SECTIONS.find((each) => each.start === start && each.end === end);
  return section ? sectionName(section) : `PCT miles ${start.mile}-${end.mile}`;
}

/** "What changed" and "hay humo" are questions, not places. */
function isOnlyTopic(phrase: string): boolean {
  const left = TOPICS.reduce((words, [, pattern]) => words.replace(pattern, ''), simplify(phrase));
  return ONLY_SMALL_TALK.test(`${left} `.replace(/ +/g, ' ').trimStart());
}

/** The pieces between prepositions and punctuation. "Bend OR" and "the AT" keep their capitals' meaning. */
function phrasesIn(text: string): { text: string; lead: string; isLedTo: boolean }[] {
  const cuts = [...text.matchAll(BEFORE_PLACE)].filter(([cut]) => !/^(AT|IN|ON)\b/.test(cut) || !/[a-z]/.test(text));
  return [undefined, ...cuts]
    .map((cut, at) => ({
      text: text
        .slice(cut ? cut.index + cut[0].length : 0, cuts[at]?.index)
        .replace(FILLER, ' ')
        .replace(/\s+/g, ' ')
        .replace(/^[\s,]*(?:the (?=\S))?|[\s,]+$/gi, ''),
      lead: cut?.[0] ?? '',
      isLedTo: LEADS_TO_PLACE.test(cut?.[0] ?? ''),
    }))
    .filter(({ text: phrase }) => /\p{L}/u.test(phrase) && !/^(trail|lake|area|pass|camp)$/i.test(phrase));
}
