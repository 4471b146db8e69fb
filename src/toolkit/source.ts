// What a source is. Its tool, its `queue` command, `render --with`, replay, `snapshot` and `doctor` all come from this.

import type { z } from 'zod';
import type { Warning } from '../base/errors.ts';
import type { ToolResult } from '../base/result.ts';
import type { Status } from '../base/status.ts';
import type { Clock } from '../base/time.ts';
import type { Fact } from '../engine/facts/fact.ts';
import type { Feed, Search, Services } from '../engine/feeds/feed.ts';
import type { Feeds } from '../engine/feeds/feeds.ts';
import type { Layer } from '../engine/store/layer.ts';
import type { Memory } from '../engine/store/session.ts';
import type { FileAccess } from '../formats/input.ts';
import type { Box } from '../geo/box.ts';
import type { Features } from '../geo/features.ts';
import type { Place } from '../places/find-place.ts';
import type { Lookup } from '../places/lookup.ts';
import type { Words } from '../wildfire/languages/words.ts';

export type Source = LayerSource | FactSource;

interface Listed<Input> {
  /** Its tool's name, description and input. */
  name: string;
  description: string;
  input: z.ZodType<Input>;
  feeds: Feed<unknown>[];
}

/** A source that can be drawn. `layerSource` and `defineSource` make one. */
export interface LayerSource<Input = unknown> extends Listed<Input> {
  /** Its word in `queue` and `render --with`, then any other spellings. */
  kinds: string[];
  /** Its line in `queue --help`. */
  help: string;
  layerType: string;
  hasHours?: boolean;
  /** Where `render` stacks it. By default, over the fires and under the trail. */
  drawn?: 'underFires' | 'overTrail';
  /** Words for one of its features, if its bare properties would read badly. */
  describeOne?(feature: { features: Features; index: number }, now: number, words: Words): Described;
  /** The input that asks its tool about a place. */
  inputFor(asked: { location: string; radiusMiles?: number; hours?: number }): unknown;
  /** Its tool's work, which throws when no service answered. `boxFor` says what to search around. */
  retrieve(
    input: Input,
    context: RetrievalContext,
    boxFor?: (around: Around) => Promise<Box | undefined>,
  ): Promise<Retrieved>;
  /** For reports and scripts, where a failure is an empty layer that says so. */
  layerAround(around: Around, context: RetrievalContext): Promise<Layer>;
}

export interface Described {
  /** The key of the finding that it would be in a report. */
  about?: string;
  name: string;
  details: string[];
}

/** A source that gives facts alone. */
export interface FactSource<Input = unknown> extends Listed<Input> {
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
  onlyHazards?: Search['onlyHazards'];
}

/** A retrieval sees no store, so it cannot queue out of turn. */
export interface RetrievalContext extends Lookup {
  feeds: Feeds;
  files: FileAccess;
  now: Clock;
  services: Services;
  /** A model that has read an untrusted file must not be able to send it anywhere. */
  mayFetch(url: string): boolean;
}

export interface Retrieved {
  layer: Layer;
  /** A few bytes for the model, beside the layer's id. */
  summary?: ToolResult;
  remember?: Memory;
}

export function hasLayer(source: Source): source is LayerSource {
  return 'layerType' in source;
}
