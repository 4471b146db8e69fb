// What a text means, as one value. The small model's answer is merged with the grammar's parse, and no later code parses the text.

import { ignoreNamed } from '../../base/errors.ts';
import { numbersIn, simplify } from '../../base/text.ts';
import type { Memory } from '../../engine/store/session.ts';
import type { Workspace } from '../../engine/tools/tool.ts';
import type { LonLat } from '../../geo/box.ts';
import type { Coordinates } from '../../places/coordinates/coordinates.ts';
import { findPlace } from '../../places/find-place.ts';
import { DEFAULT_TRAIL, knownTrail, trailsPassing } from '../../places/trails/list.ts';
import {
  findDoubtfulTrailKey,
  findTrailKey,
  findTrailKeys,
  findTrailMile,
  toNumber,
} from '../../places/trails/names/mile.ts';
import type { Hazard } from '../assess/hazard.ts';
import { CLOSURE } from '../hazards/closure/hazard.ts';
import { EVACUATION } from '../hazards/evacuation/hazard.ts';
import { HEAT } from '../hazards/heat/hazard.ts';
import { ABOUT_FIRES, type ParsedText, parse } from './grammar/parse.ts';
import { describeMiles, type StatedPosition } from './grammar/places.ts';
import { callForHelpIn } from './grammar/whole-text.ts';
import { type Message, toMessage } from './message.ts';
import type { ReaderAnswer } from './reader.ts';

export interface Reading {
  /** Where the text says that the hiker is now. */
  hiker?: StatedPosition;
  /** The trail assumed for their mile, when neither the text nor a device's fix shows which. */
  assumedTrail?: string;
  /** Set when their mile is the small model's reading of words, and not their own digits. */
  isMileInWords: boolean;
  /** A mile or coordinates that may be theirs, in a text that nobody understood or that may be a question. */
  maybeAt?: string;
  mayHaveTurned: boolean;
  /** Where their device says that it is. */
  fix?: LonLat;
  /** Settings in the text that hold for later ones too. */
  settings: Pick<Memory, 'language' | 'heading' | 'units' | 'device' | 'trail'>;
  asksAboutFires: boolean;
  seesFire: boolean;
  hasUnreadLink: boolean;
  opensWithCallForHelp: boolean;
  /** How coordinates were corrected. */
  assumed?: Coordinates['assumed'];
  /** Whether the small model read the text. */
  isReadByModel: boolean;
  /** Whether the grammar knows every word and name in the text. */
  isInGrammar: boolean;
  /** The grammar's parse, for the keyword responder. */
  request: ParsedText;
}

/** Decided before the rest of the reading, which may wait for a feed. */
export function isEmergency(message: Message, answer: ReaderAnswer | undefined, memory: Memory): boolean {
  if (answer) return answer.emergency;
  const call = callForHelpIn(message, memory);
  // Someone who opted out gets no other reply that could send them to SOS.
  return !!call && (call.opensText || !!memory.optedOut);
}

/** What the small model or the grammar made of a call for help. */
export interface Emergency {
  language?: string;
  /** The coordinates that the small model took for the sender's. */
  pair?: Coordinates;
  hasPlace?: boolean;
}

/** The language and position of an emergency, from the small model's answer or else from the grammar. */
export function emergencyIn(message: Message, answer: ReaderAnswer | undefined, memory: Memory): Emergency {
  if (!answer) return { language: callForHelpIn(message, memory)?.language };
  return { language: languageOf(answer), pair: pairIn(message, answer), hasPlace: !!answer.place };
}

export async function read(
  message: Message,
  answer: ReaderAnswer | undefined,
  memory: Memory,
  { workspace, signal }: { workspace: Workspace; signal: AbortSignal },
): Promise<Reading> {
  const request = answerToQuestion(message, memory) ?? parse(message, memory);
  const resolves = async (name: string): Promise<unknown> =>
    findPlace(name, { feeds: await workspace.feeds(), memory, signal });
  const isInGrammar =
    request.isWhole && (await Promise.all(request.names.map(resolves)).then(() => true, ignoreNamed)) === true;
  const asksFor = { on: 'phone', off: 'sat' } as const;
  const trail = request.trailKey ?? (answer && trailIn(message, answer));
  const likelyTrail = trail ?? memory.trail ?? trailNear(message.fix ?? memory.position?.point);
  const stated = answer && whereaboutsIn(message, answer, likelyTrail);
  const hiker = stated ?? (isInGrammar && !(answer && request.isHikerInferred) ? request.hiker : undefined);
  // "AT MILE 1000" may be of another trail than the one that is remembered.
  const isTrailKnown =
    !!trail || (!!memory.trail && (findDoubtfulTrailKey(message.typed) ?? memory.trail) === memory.trail);
  const isMilePlaced = !!hiker && 'mile' in hiker && (!!stated || !!memory.trail);
  // "Any fires southbound?" may be from someone who has turned round, or who has not.
  const isHeadingAsked = !answer?.heading && !hiker && (request.isQuestion || request.says(...ABOUT_FIRES));
  const named = request.settings.heading;
  return {
    hiker,
    isMileInWords:
      !!stated && 'mile' in stated && !numbersIn(message.typed).map(toNumber).includes(Number(stated.mile)),
    mayHaveTurned: isHeadingAsked && !!named && !!memory.heading && named !== memory.heading,
    assumedTrail: isMilePlaced && !isTrailKnown && !message.fix ? likelyTrail : undefined,
    maybeAt: answer || message.fix || (isInGrammar && !request.isHikerInDoubt) ? undefined : request.possibleHiker,
    fix: message.fix,
    settings: {
      language: (answer && languageOf(answer)) ?? request.language,
      heading: isHeadingAsked && memory.heading ? undefined : (answer?.heading ?? request.settings.heading),
      units: answer?.units ?? (answer && !isInGrammar ? undefined : request.settings.units),
      device:
        (answer?.pictures && asksFor[answer.pictures]) ??
        request.settings.device ??
        (message.isFromSatellite ? 'sat' : undefined),
      trail,
    },
    asksAboutFires:
      answer?.asksAboutFires || ((!answer || isInGrammar) && request.says(...ABOUT_FIRES) && !request.says('towns')),
    seesFire: answer ? !!answer.seesFire : request.says('sighting'),
    hasUnreadLink: message.hasUnreadLink,
    opensWithCallForHelp: !!callForHelpIn(message, memory)?.opensText,
    assumed: hiker && 'pair' in hiker ? hiker.pair.assumed : request.assumed,
    isReadByModel: !!answer,
    isInGrammar,
    request,
  };
}

function trailNear(point?: LonLat): string {
  return ((point && trailsPassing(point)[0]) ?? DEFAULT_TRAIL).key;
}

function whereaboutsIn(message: Message, answer: ReaderAnswer, trail: string): StatedPosition | undefined {
  const [pair, mile] = [pairIn(message, answer), mileIn(message, answer)];
  if (pair && !pair.isAppended) return { pair };
  if (mile !== undefined) return { location: describeMiles([mile], trail), mile };
  const place = answer.place?.trim().slice(0, 100);
  const typed = numbersIn(message.typed);
  if (!place || !numbersIn(place).every((number) => typed.includes(number))) return undefined;
  const [placeMile] = findTrailMile(place)?.miles ?? [];
  const placeTrail = findTrailKey(place) ?? findDoubtfulTrailKey(place);
  // The model may have made a trail of the "at" in "at mile 1000".
  return placeMile !== undefined && placeTrail && !findTrailKeys(message.typed).includes(placeTrail)
    ? { location: describeMiles([placeMile], trail), mile: placeMile }
    : { location: place };
}

function pairIn({ pairs }: Message, { coordinates }: ReaderAnswer): Coordinates | undefined {
  return coordinates === null ? undefined : pairs[coordinates];
}

/**
 * The model's mile, if it is credible. One that is not among the text's digits is taken as given in words, unless the
 * text has another number that could be a mile.
 */
function mileIn({ typed }: Message, { mile }: ReaderAnswer): number | undefined {
  const numbers = numbersIn(typed).map(toNumber);
  if (mile === null || !(mile >= 0)) return undefined;
  return numbers.includes(mile) || !(findTrailMile(typed) || numbers.some((number) => number >= 100))
    ? mile
    : undefined;
}

/** A trail counts only if the text names it: a model too can take "at" for the AT. */
function trailIn({ typed }: Message, { trail }: ReaderAnswer): string | undefined {
  if (!trail || !simplify(trail)) return undefined;
  const key = findTrailKey(trail);
  if (knownTrail(key)?.initialsAreAWord) return findTrailKeys(typed).find((named) => named === key);
  return simplify(typed).includes(simplify(trail)) ? (key ?? trail) : undefined;
}

function languageOf({ language }: ReaderAnswer): string | undefined {
  return /^[a-z]{2,3}(?![a-z])/.exec(language.toLowerCase())?.[0];
}

/**
 * Reads "2", "WA" or "pct" as the answer to our last question, by parsing the text that raised it again with that
 * choice filled in.
 */
function answerToQuestion({ typed }: Message, memory: Memory): ParsedText | undefined {
  const { pending } = memory;
  const answer = simplify(typed).replace(/^(the|on the|on|in) /, '');
  if (!pending || !answer) return undefined;
  const { text, words, candidates } = pending;
  if (candidates.length === 0) {
    // Here even "on at" is the trail.
    const trail = knownTrail(findTrailKey(typed) ?? answer);
    const named = trail?.key === answer ? trail.name : typed;
    return trail && numbersIn(typed).length === 0 ? parse(toMessage(`${named}. ${text}`), memory) : undefined;
  }
  const matching = candidates.filter((name) =>
    answer.split(' ').every((word) => ` ${simplify(name)}`.includes(` ${word}`)),
  );
  const chosen = /^\d$/.test(answer) ? candidates[Number(answer) - 1] : matching.length === 1 && matching[0];
  if (!chosen) return undefined;
  const request = parse(toMessage(text), memory);
  const field = (['trailName', 'howFarTo'] as const).find((name) => request[name] === words);
  const made = field ? { [field]: chosen } : { locations: [chosen] };
  return { ...request, ...made, isWhole: true, names: [], hiker: field === 'howFarTo' ? request.hiker : undefined };
}

/** The hazards besides fire that a text asks for by name. */
export function hazardsIn({ request: { says } }: Reading): Hazard[] {
  return [says('heat', 'heatmap') && HEAT, says('evacuations') && EVACUATION, says('closures') && CLOSURE].filter(
    (hazard) => !!hazard,
  );
}
