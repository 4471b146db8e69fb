// What a source is. Its tool, its `queue` command, `render --with`, replay, `snapshot` and `doctor` all come from this.

import type { z } from 'zod';
import type { Warning } from '../base/errors.ts';
import type { ToolResult } from '../base/result.ts';
import type { Status } from '../base/status.ts';
import { MINUTE } from '../base/time.ts';
import type { Fact } from '../engine/facts/fact.ts';
import type { Words } from '../engine/facts/words.ts';
import type { Feed, Search } from '../engine/feeds/feed.ts';
import type { Layer } from '../engine/store/layer.ts';
import type { RetrievalContext, Retrieved } from '../engine/tools/tool.ts';
import type { Box, LonLat } from '../geo/box.ts';
import { centerOf, expand } from '../geo/box.ts';
import type { Features } from '../geo/features.ts';
import type { Place } from '../places/find-place.ts';
import type { Lookup } from '../places/lookup.ts';

export type Source = LayerSource | FactSource;

interface SourceBasics<Input> {
  /** Its tool's name, description and input. */
  name: string;
  description: string;
  input: z.ZodType<Input>;
  feeds: Feed<unknown>[];
}

/** A source that can be drawn. `layerSource` and `defineSource` make one. */
export interface LayerSource<Input = unknown> extends SourceBasics<Input> {
  /** The source's name in `queue` and `render --with`, then any other spellings. */
  kinds: string[];
  /** Its line in `queue --help`. */
  help: string;
  layerType: string;
  /** @internal */
  ignoresCase?: boolean;
  hasHours?: boolean;
  /** Where `render` stacks it. By default, over the fires and under a trail. */
  drawn?: 'underFires' | 'overTrail';
  /** Words for one of its features, if its bare properties would read badly. */
  describeOne?(feature: { features: Features; index: number }, now: number, words: Words): Described;
  /** The input that asks its tool about a place. */
  inputFor(asked: { location?: string; radiusMiles?: number; hours?: number }): unknown;
  /** Runs the source's tool, and throws when no service answered. `boxFor` says what to search around. */
  retrieve(
    input: Input,
    context: RetrievalContext,
    boxFor?: (around: Around) => Promise<Box | undefined>,
  ): Promise<Retrieved>;
  /** For reports and scripts, where a failure is an empty layer that says so. */
  layerAround(around: Around, context: RetrievalContext): Promise<Layer>;
}

export interface Described {
  /** The key of this feature's finding in a report. */
  about?(): string | undefined;
  name: string;
  details: string[];
}

/** A source that gives facts alone. */
export interface FactSource<Input = unknown> extends SourceBasics<Input> {
  answer(
    input: Input,
    context: RetrievalContext,
  ): Promise<{ result: ToolResult; details: { status: Status; warnings: Warning[]; facts: Fact[] } }>;
}

export interface Around {
  place: Place;
  /** What to search around, when that is more than the place. */
  box?: Box;
  radiusMiles: number;
  hours?: number;
  onlyUrgent?: Search['onlyUrgent'];
}

export function hasLayer(source: Source): source is LayerSource {
  return 'layerType' in source;
}

declare module '../engine/feeds/feed.ts' {
  interface Search {
    /** For a user's own source, which finds its place itself. */
    asked?: { placeName: string; radiusMiles: number; lookup: Lookup };
  }
}

/** How far back a search looks by default. */
export const USUAL_HOURS = 48;
/**
 * A search this recent is not made again, even if it failed: the person has already waited for it once. A reply trusts no
 * older one, as anything may have been listed since.
 */
export const SEARCH_HOLDS = MINUTE;

export function searchOf(around: Around, lookup: Lookup): Search {
  const { place, box = place.box, radiusMiles, hours = USUAL_HOURS, onlyUrgent } = around;
  return {
    place: box,
    box: expand(box, radiusMiles),
    onlyUrgent,
    point: place.point ?? middleOfPlace(place),
    hours,
    asked: { placeName: place.name, radiusMiles, lookup },
    signal: lookup.signal,
  };
}

/** A place's centre or, for a trail, its halfway point: the centre of a trail's box may be far from the trail. */
export function middleOfPlace({ box, onTrail }: Place): LonLat {
  const route = onTrail?.trail.route;
  return route ? route.pointAt(route.miles / 2) : centerOf(box);
}
