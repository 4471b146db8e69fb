// query_layer, in the words of a report: trail miles, the hiker's language, and what a list can miss.

import { capitalised, round } from '../../base/text.ts';
import { Fact } from '../../engine/facts/fact.ts';
import type { Words } from '../../engine/facts/words.ts';
import { inSentence } from '../../engine/facts/words.ts';
import type { Layer } from '../../engine/store/layer.ts';
import { outlineOf, stretchesInside } from '../../geo/proximity.ts';
import type { Reach } from '../../geo/reach.ts';
import type { LayerMatch, Reference } from '../../toolkit/query-layer.ts';
import { describeColumns, queryTool } from '../../toolkit/query-layer.ts';
import type { Described } from '../../toolkit/source.ts';
import { hasLayer } from '../../toolkit/source.ts';
import { listCanMiss, PARTLY_CHECKED } from '../assess/gaps.ts';
import type { FeatureRef } from '../assess/measure.ts';
import { inTrailMiles } from '../assess/placement.ts';
import { subjectOf } from '../assess/subject.ts';
import { clauses, describeRanges } from '../assess/wording.ts';
import { SOURCES } from '../feeds/sources.ts';
import { hazardOfType } from '../hazards/list.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import { offListSentence } from '../report/facts.ts';

/** Nearer than this to a trail's main line, a point has that line's mile. */
const ON_LINE_MILES = 0.01;

export const queryFireLayer = queryTool({
  columns: 'their properties: fires have name, acres, containedPercent',
  match: matchFact,
  count: (count) => (words) => words.matches(count),
  mayMatch: (count) => (words) => words.mayMatch(count),
  beyondSearch: PARTLY_CHECKED,
  scopeOf({ type }) {
    const { topic } = hazardOfType(type) ?? {};
    return topic ? [listCanMiss(topic)] : [];
  },
});

function matchFact({ layer, index, columns, reference: given, reach: nearest }: LayerMatch, now: number): Fact {
  const { features } = layer;
  const reference = given?.layer ? { ...given, trail: subjectOf([given.layer]).trail } : given;
  const reach = nearest?.reach;
  function say(words: Words): string {
    const { name, details } = describe(layer, index, columns, now, words);
    const parts =
      reference && reach
        ? [placed(name, reach, { features, index }, reference, words), capitalised(clauses(...details))]
        : [[name, clauses(...details)].filter(Boolean).join(': ')];
    const doubt = offListSentence(features.properties[index], { now }, words);
    return [...parts.filter(Boolean).map((part) => `${part}.`), doubt].filter(Boolean).join(' ');
  }
  // `about` stops code from adding the report's own line on this finding, so it is set only when this one gives trail
  // miles too.
  const about = reference?.trail && describe(layer, index, columns, now, PLAIN_ENGLISH).about?.();
  return new Fact('answer', say, { about, measuredFrom: reference?.trail?.uncutName });
}

/** Describes a feature in its source's words if it has any, and otherwise by the columns that were asked about. */
function describe(
  { type, title, features }: Layer,
  index: number,
  asked: string[],
  now: number,
  words: Words,
): Described {
  const properties = features.properties[index];
  const own = SOURCES.filter(hasLayer).find(({ layerType }) => layerType === type)?.describeOne;
  return (
    own?.({ features, index }, now, words) ?? {
      name: inSentence(String(properties.name ?? title)),
      details: describeColumns(properties, asked),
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
  const covered = trail ? stretchesInside(trail.route, outlineOf(features, index)) : [];
  return trail && covered.length > 0
    ? `${name} ${words.crosses(describeRanges(inTrailMiles(trail, covered), {}, words))}`
    : words.touches(name, inSentence(other));
}
