// What a user's own source gave, and how a snapshot keeps it.
import { isDeepStrictEqual } from 'node:util';
import type { Warning } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import type { FileFormat, Limits, Search } from '../../engine/feeds/feed.ts';
import { GEOJSON_FILE } from '../../engine/feeds/geojson-file.ts';
import { parseFile } from '../../engine/feeds/json-file.ts';
import type { Box } from '../../geo/box.ts';
import { noFeatures } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { toGeoJson } from '../../geo/geojson.ts';

export interface OwnData {
  features: Features;
  facts?: Record<string, unknown>;
  /** The sentence that the source wrote about its data. */
  text?: string;
  credit?: string;
  /** The question that it answers. Unset in a file made by hand, which stands for its whole folder. */
  savedFor?: { name: string; box: Box; options: object };
  /** What the source sent that could not be placed. */
  lost?: string;
  warnings: Warning[];
}

export const OWN_FILE: FileFormat<OwnData> = {
  empty: () => ({ features: noFeatures(), warnings: [] }),
  async load(bytes, label, now) {
    const { facts, text, savedFor } = Object(parseFile(bytes, label));
    const { data: features, lost } = await GEOJSON_FILE.load(bytes, label, now);
    return { data: { features, facts, text, savedFor, warnings: [] }, lost };
  },
  save: ({ features, facts, text, savedFor }) =>
    `${JSON.stringify({ ...toGeoJson(features), facts, text, savedFor })}\n`,
  // Never clipped to the search: the facts describe all of the features, and only the source knows how far it looks.
  select: (data) => data,
};

/** An input without its place, as JSON would keep it. */
export function optionsOf(input: unknown): object {
  return JSON.parse(JSON.stringify({ ...Object(input), location: undefined, radiusMiles: undefined }));
}

/** A saved answer to a different question counts as partial, as it may lack the very thing that is asked about. */
export function limitsOfSaved({ savedFor }: OwnData, { place, input }: Search): Limits {
  if (!savedFor) return {};
  const isSameInput = input === undefined || isDeepStrictEqual(optionsOf(input), savedFor.options);
  if (isSameInput && String(place) === String(savedFor.box)) return {};
  const problem = `This is the answer that was saved for ${oneLine(String(savedFor.name))}, not one to this question.`;
  return { shortfall: { status: 'partial', problem } };
}
