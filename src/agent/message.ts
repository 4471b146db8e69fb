// What code reads from a text before any responder sees it.
import { NamedError } from '../errors.ts';
import type { LonLat } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { findTrail } from '../lookup/trail.ts';
import {
  type Coordinates,
  deviceLinkIn,
  findCoordinates,
  hasUnreadLink,
  withoutDeviceText,
} from '../places/coordinates.ts';
import { appendedPosition } from '../places/position/device.ts';
import {
  findHeading,
  findRadius,
  findSection,
  findTrailKey,
  findTrailMile,
  type TrailMile,
} from '../places/trail-mile.ts';
import type { Language } from '../report/wording/lines.ts';
import type { Device } from '../sms/parts.ts';
import type { Memory } from '../store/session.ts';
import { simplify } from '../text.ts';
import type { Workspace } from '../tools/tool.ts';
import { bareMile, isAtNamedPlace, mileOf, ownMileIn } from './own-position.ts';

export interface Message {
  text: string;
  /** What the person typed, without what their device added. */
  typed: string;
  coordinates?: Coordinates;
  /** Where their device says that it is, whatever they typed. */
  fix?: LonLat;
  mile?: TrailMile;
  /** The mile or miles as a tool takes them. */
  mileWords?: string;
  radius?: { miles: number; text: string };
  /** A position that could be had only by opening a link. */
  hasUnreadLink: boolean;
  hasMoved: boolean;
  /** The device that the words ask for. */
  asksFor?: Device;
  /** What this text settles. */
  settles: Memory;
}

const STANDING_STILL_MILES = 0.1;
/** Nobody who types a mile is further than this from their device, unless it is not their mile. */
const SAME_HIKER_MILES = 25;
/** A larger mile cannot have been counted from the start of a section, or of a state. */
const LONGEST_MILES = { section: 200, state: 520 };

const NO_PICTURES =
  /\b(no (more )?(pics?|pictures?|images?|photos?|maps?|mms)|text only|sin (fotos?|imagenes|mapas?))\b/;
const PICTURES = /\b((send|with) (pics|pictures|images|photos)|(pics|pictures|maps) (on|ok)|con (fotos|imagenes))\b/;
const SPANISH =
  /\b(hay|incendios?|fuegos?|humo|cerca|estoy|estamos|millas?|rumbo|sendero|donde|hola|gracias|por favor|seguro|segura|mapa|fotos|pueblo|clima|novedades|actualiza\w*|veo|llamas|peligro|abierto)\b/g;
const ENGLISH = /\b(fires?|wildfires?|near|the|any|what|whats|is|trail|map|update|smoke|where)\b/g;

export async function readMessage(
  given: string,
  memory: Memory,
  workspace: Workspace,
  { signal, sentAt }: { signal: AbortSignal; sentAt?: number },
): Promise<Message> {
  const text = withAnswerFilledIn(given, memory.pending);
  const typed = withoutDeviceText(text);
  const words = simplify(typed);
  const coordinates = findCoordinates(text);
  const firstMile = findTrailMile(typed) ?? bareMile(typed, mileOf(memory.position?.name));
  const ownMile = ownMileIn(typed, firstMile);
  const mile = ownMile ?? firstMile;
  const trail = findTrailKey(typed);
  const mileWords =
    mile && describeMile(mile, trail ?? memory.trail, (trail ?? 'pct') === 'pct' ? findSection(typed) : undefined);
  const asksFor = NO_PICTURES.test(words) ? 'sat' : PICTURES.test(words) ? 'phone' : undefined;
  const found: Memory = {
    device: asksFor ?? (deviceLinkIn(text) && 'sat'),
    language: languageOf(words),
    heading: findHeading(typed),
    trail,
  };
  const settles: Memory = {
    ...Object.fromEntries(Object.entries(found).filter(([, value]) => value)),
    pending: undefined,
  };

  const at = sentAt ?? workspace.store.now();
  const stated = coordinates && { point: coordinates.point, at };
  if (mileWords && ownMile?.miles.length === 1 && (!coordinates || coordinates.isAppended)) {
    const placed = await placeMile(mileWords, { ...memory, ...settles }, workspace, signal);
    const isBelieved = placed && (!stated || milesBetween(placed.point, stated.point) < SAME_HIKER_MILES);
    // A mile that cannot be placed still means that they are no longer where they were.
    settles.position = isBelieved ? { ...placed, at } : stated;
    if (!settles.position) settles.lastRequest = { location: mileWords };
  } else if (stated) settles.position = stated;
  else if (memory.position && isAtNamedPlace(typed)) settles.position = undefined;
  const [before, after] = [memory.position?.point, settles.position?.point];
  if (settles.position) settles.near = settles.position.point;

  return {
    text,
    typed,
    coordinates,
    fix: appendedPosition(text)?.point,
    mile,
    mileWords,
    radius: findRadius(typed),
    hasUnreadLink: !coordinates && hasUnreadLink(text),
    hasMoved: !!before && 'position' in settles && (!after || milesBetween(before, after) > STANDING_STILL_MILES),
    asksFor,
    settles,
  };
}

function describeMile({ miles }: TrailMile, key = '', section?: string): string {
  const isOfSection = section && miles[0] <= LONGEST_MILES[/\bsec/i.test(section) ? 'section' : 'state'];
  const trail = isOfSection ? section : trailWords(section ? 'pct' : key);
  return `${trail} mile${miles.length > 1 ? 's' : ''} ${miles.join('-')}`.trim();
}

function trailWords(key: string): string {
  return key.length <= 3 ? key.toUpperCase() : key;
}

/** By a count of words, as "fires near Hay Creek" has both kinds. */
function languageOf(words: string): Language | undefined {
  const [spanish, english] = [SPANISH, ENGLISH].map((pattern) => words.match(pattern)?.length ?? 0);
  if (spanish === english) return undefined;
  return spanish > english ? 'es' : 'en';
}

/** If it fails, the tool that is asked about the same mile will say why. */
async function placeMile(
  words: string,
  memory: Memory,
  workspace: Workspace,
  signal: AbortSignal,
): Promise<Omit<NonNullable<Memory['position']>, 'at'> | undefined> {
  try {
    const { spot } = await findTrail(words, { feeds: await workspace.feeds(), memory, signal });
    return spot && { point: spot.point, name: spot.name };
  } catch (error) {
    if (error instanceof NamedError) return undefined;
    throw error;
  }
}

/** "2", "WA" or "pct", in answer to our question, becomes the text that raised it, made clear. */
function withAnswerFilledIn(text: string, pending: Memory['pending']): string {
  const answer = simplify(withoutDeviceText(text)).replace(/^(the|on the|on|in) /, '');
  if (!pending || !answer) return text;
  const { candidates } = pending;
  if (candidates.length === 0) return findTrailKey(text) && !findTrailMile(text) ? `${text} ${pending.text}` : text;
  const matching = candidates.filter((name) =>
    answer.split(' ').every((word) => ` ${simplify(name)}`.includes(` ${word}`)),
  );
  const chosen = /^\d$/.test(answer) ? candidates[Number(answer) - 1] : matching.length === 1 && matching[0];
  return chosen ? pending.text.replace(pending.words, () => chosen) : text;
}
