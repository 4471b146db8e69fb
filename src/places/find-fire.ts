// Finds a fire by its name, in the user's files or else in the list of current fires.

import { sourceFailed, UserError } from '../base/errors.ts';
import { hasAnswered, hasFailed, problemsOf } from '../base/status.ts';
import { quoted, simplify } from '../base/text.ts';
import type { Layer, PlaceRef } from '../engine/store/layer.ts';
import { concatFeatures } from '../geo/builder.ts';
import type { Features } from '../geo/features.ts';
import { chooseNamesake, type Lookup } from './lookup.ts';

declare module '../engine/store/layer.ts' {
  interface PlaceRef {
    /** The fire's name, when the place is a fire. */
    fire?: string;
  }
}

type ListedFire = { name: string; id: string | null; state: string | null };

/** "Bear Fire", or "Bear Fire (WA)" as we offer it when there are several. */
const FIRE_NAME = /^(?:the )?(.+?) (fire|complex)(?: \((.+)\)|,? ([a-z]{2}))?$/i;

export function namesFire(words: string): boolean {
  return FIRE_NAME.test(words.trim());
}

export async function findFire(words: string, lookup: Lookup): Promise<PlaceRef> {
  const [, name, kind, offered, state] = FIRE_NAME.exec(words.trim()) ?? [];
  const keyOf = (text: string): string => simplify(text).replace(/ (fire|complex)$/, '');
  const given = concatFeatures(lookup.givenFires ?? []);
  const isGiven = given.properties.some((fire) => keyOf(String(fire.name)) === keyOf(name));
  const { features, sources: asked } = isGiven
    ? { features: given, sources: [] }
    : await lookup.feeds.fireList(lookup.signal);
  // Canada's fires are numbered, so an outage of its list matters only for a name with a digit.
  const sources = asked.filter((source) => /\d/.test(name) || hasAnswered(source) || source.country !== 'CA');
  const fires = features.properties as ListedFire[];
  const named = features.indices().filter((index) => keyOf(fires[index].name) === keyOf(name));
  const candidates = named
    .map((index) => {
      const fire = fires[index];
      const isStateEnough = fire.state && named.every((other) => other === index || fires[other].state !== fire.state);
      const mark = (isStateEnough ? fire.state : (fire.id ?? fire.state)) ?? undefined;
      const title = `${fire.name.replace(/ (fire|complex)$/i, '')} ${/complex/i.test(kind) ? 'Complex' : 'Fire'}`;
      return {
        name: mark ? `${title} (${mark})` : title,
        box: features.box(index),
        fire: fire.name,
        marks: [mark, fire.state, fire.id].map((each) => each?.toUpperCase()),
      };
    })
    .filter(({ marks }) => !(offered ?? state) || marks.includes((offered ?? state).toUpperCase()))
    .map(({ marks: _, ...subject }) => subject);
  if (candidates.length > 0) return chooseNamesake(words, candidates, lookup);
  if (!isGiven && (sources.some(hasFailed) || !sources.some(hasAnswered)))
    throw sourceFailed(
      `Could NOT look up ${quoted(words)}. ${problemsOf(sources)}`,
      'This is not an all-clear. Try again in 15 min.',
    );
  throw new UserError(
    'fire-not-found',
    `No current record has the name ${quoted(words)}, which does not mean that it is out.`,
    {
      hint: 'Give a nearby town or coordinates, and I will search there.',
    },
  );
}

export function firesIn(layers: Layer[]): Features[] {
  return layers.filter(({ type }) => type === 'wildfires').map(({ features }) => features);
}
