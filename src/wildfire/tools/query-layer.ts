// The sentence for a feature that query_layer found.

import { capitalised, round } from '../../base/text.ts';
import { Fact } from '../../engine/facts/fact.ts';
import type { Layer } from '../../engine/store/layer.ts';
import type { Features } from '../../geo/features.ts';
import { Outline, stretchesInside } from '../../geo/proximity.ts';
import type { Reach } from '../../geo/reach.ts';
import type { Trail } from '../../places/trails/trail.ts';
import type { Described } from '../../toolkit/source.ts';
import { hasLayer } from '../../toolkit/source.ts';
import type { FeatureRef } from '../assess/measure.ts';
import { inTrailMiles } from '../assess/placement.ts';
import { clauses, describeRanges } from '../assess/wording.ts';
import { SOURCES } from '../feeds/sources.ts';
import type { Words } from '../languages/words.ts';
import { inSentence, PLAIN_ENGLISH } from '../languages/words.ts';
import { offListSentence } from '../report/facts.ts';

/** What distances are measured to. */
export interface Reference {
  name: string;
  features: Features;
  trail?: Trail;
}

/** Nearer than this to a trail's main line, a point has that line's mile. */
const ON_LINE_MILES = 0.01;

interface Match {
  layer: Layer;
  index: number;
  /** Those that were asked about. */
  columns: string[];
  reference?: Reference;
  reach?: Reach;
}

export function matchFact({ layer, index, columns, reference, reach }: Match, now: number): Fact {
  const { features } = layer;
  function say(words: Words): string {
    const { name, details } = describe(layer, index, columns, now, words);
    const parts =
      reference && reach
        ? [placed(name, reach, { features, index }, reference, words), capitalised(clauses(...details))]
        : [[name, clauses(...details)].filter(Boolean).join(': ')];
    const doubt = offListSentence(features.properties[index], { now }, words);
    return [...parts.filter(Boolean).map((part) => `${part}.`), doubt].filter(Boolean).join(' ');
  }
  // Only a line that places it by the trail says all that a report's would.
  const about = reference?.trail && describe(layer, index, columns, now, PLAIN_ENGLISH).about;
  return new Fact('answer', say, { about });
}

/** In its source's words if that has any, and otherwise by the columns that were asked about. */
function describe(
  { type, title, features }: Layer,
  index: number,
  asked: string[],
  now: number,
  words: Words,
): Described {
  const properties = features.properties[index];
  const own = SOURCES.filter(hasLayer).find(({ layerType }) => layerType === type)?.describeOne;
  const shown = [...new Set(asked)].filter((column) => column !== 'name' && column !== 'miles');
  return (
    own?.({ features, index }, now, words) ?? {
      name: inSentence(String(properties.name ?? title)),
      details: shown.map((column) => inSentence(`${column}: ${properties[column] ?? '?'}`, 60)),
    }
  );
}

function placed(
  name: string,
  reach: Reach,
  { features, index }: FeatureRef,
  { name: other, trail }: Reference,
  words: Words,
): string {
  const onLine = trail?.route.locateWithin(reach.from, ON_LINE_MILES);
  if (reach.miles > 0) {
    const from =
      trail && onLine ? words.trailMile(String(round(trail.toTrailMile(onLine.mile), 1))) : inSentence(other);
    return words.edge(name, words.away(words.reach(reach.miles, reach.bearing), from));
  }
  const covered = trail ? stretchesInside(trail.route, new Outline(features, index, features.box(index)[0])) : [];
  return trail && covered.length > 0
    ? `${name} ${words.crosses(describeRanges(inTrailMiles(trail, covered), {}, words))}`
    : words.touches(name, inSentence(other));
}
