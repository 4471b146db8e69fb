// An evacuation is the adjoining zones of one order. Told by itself, a zone would hide the miles of the rest.

import { oldestAsOf } from '../../../base/status.ts';
import { simplify } from '../../../base/text.ts';
import { DAY, unlessFuture } from '../../../base/time.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { adjoining } from '../../../geo/adjoining.ts';
import { ringsContain } from '../../../geo/rings.ts';
import { localDay } from '../../../places/local-time.ts';
import type { Assessment, Finding, Hazard } from '../../assess/hazard.ts';
import { checkOf, findingsOf } from '../../assess/hazard.ts';
import { THREATS, type Threat } from '../../assess/levels.ts';
import type { FeatureRef, Measured } from '../../assess/measure.ts';
import { boxOfShape, byNearness, propertiesOf } from '../../assess/measure.ts';
import { place } from '../../assess/placement.ts';
import { clauses } from '../../assess/wording.ts';
import type { Recalled } from '../../feeds/recall.ts';
import { PLAIN_ENGLISH } from '../../languages/words.ts';
import { areListsChecked, scopeOfLists } from '../agencies/coverage.ts';
import type { OrderJson } from '../agencies/json.ts';
import { orderJson } from '../agencies/json.ts';
import { ordersSource } from '../agencies/source.ts';
import { describeOrderAt, instructionIn, wholeText } from '../agencies/wording.ts';
import type { Zone } from './lists.ts';
import { EVACUATION_LISTS, isAdvisory, ZONE_LEVELS } from './lists.ts';
import { EVACUATION_LOOK, ORDERED_MILES } from './look.ts';

/** Adjoining zones dated this far apart can be one order, as zones are added while a fire grows. */
const ONE_ORDER_SPANS = 7 * DAY;
/** Zones this near, with the same text and dated within `ONE_ORDER_SPANS`, are one finding. */
const ADJOINING_MILES = 0.3;

export const EVACUATION: Hazard<Zone> = {
  name: 'evacuation',
  topic: 'evacuations',
  alertKind: 'evacuation',
  source: {
    ...ordersSource(EVACUATION_LISTS, (features, { point }) => {
      const zones = features.properties as Zone[];
      const over = zones.filter((_, index) => point && ringsContain(features.parts(index), point));
      const countOf = (level: Zone['level']): number => zones.filter((zone) => zone.level === level).length;
      return {
        zones: Object.fromEntries(ZONE_LEVELS.map((level) => [level, countOf(level)])),
        insideZone: ZONE_LEVELS.find((level) => over.some((zone) => zone.level === level)),
      };
    }),
    name: 'retrieve_evacuation_layer',
    description:
      'Queue evacuation zones around a place in California, Oregon or BC. fire_report gives their trail miles.',
    kinds: ['evacuations', 'evacuation'],
    help: 'evacuation zones in California, Oregon and BC',
    noun: 'evacuations',
    title: 'Evacuations',
    listing: {
      // Zones share names, so the id includes their bounds. It leaves out the level: a zone that the agency has lowered
      // must not be recalled at its old one.
      idOf: (features, index) => idOf({ features, index }, true),
      standsFor: (listed, earlier) => standsFor(listed as Zone, earlier as Zone),
    },
    look: EVACUATION_LOOK,
    describeOne(shape, _, words) {
      const { level, agency, wording, notes } = propertiesOf<Zone>(shape);
      const note = notes && instructionIn(notes, wording ?? '');
      return {
        name: words.zoneLevels[level],
        details: [note && `"${note}"`, agency].filter((each) => !!each) as string[],
      };
    },
  },

  items: (shapes, { now }) =>
    adjoining(gravestZonesFirst(shapes), boxOfShape, ADJOINING_MILES, areOneOrder).map((own) => {
      const zones = own.map((shape) => propertiesOf<Zone>(shape));
      const [nearest] = zones;
      // The earliest zone gives the order its id, which then survives zones being added.
      const [first] = own.map((shape, at) => [zones[at].datedAt ?? '', idOf(shape, zones[at].isUnnamed)]).sort();
      return {
        id: `${nearest.level} ${first[1]}`,
        name: nearest.zone,
        threat: threatOf(nearest),
        wording: simplify(nearest.wording ?? ''),
        shapes: own,
        facts: { ...nearest, datedAt: unlessFuture(nearest.datedAt, now) },
        gapMiles: ADJOINING_MILES,
      };
    }),

  sentence(finding, { subject, now }, words) {
    const { level, wording, notes } = finding.facts;
    const kind = words.zoneLevels[level];
    const what = [kind, ownWording(finding.facts)].filter(Boolean).join(' ');
    // A note such as "Flooding" is never parted from its order.
    const note = notes && instructionIn(notes, wording ?? '');
    return `${describeOrderAt(what, finding, subject, words)}${note ? `: "${note}"` : ''} (${issuedBy(finding, now, words)})`;
  },

  sequel: ({ facts: { level, wording, notes } }) => wholeText(notes, wording ?? '', (words) => words.zoneLevels[level]),

  scope: ({ sources }, assessment) =>
    scopeOfLists(EVACUATION_LISTS, sources, {
      ...assessment,
      isEmpty: findingsOf(EVACUATION, assessment).length === 0,
    }),

  row(finding, { now }) {
    const { level, zone, notes } = finding.facts;
    const others = finding.shapes.length - 1;
    const zones = zone ? `zone ${zone}${others > 0 ? ` and ${others} more` : ''}` : others > 0 && `${others + 1} zones`;
    return {
      title: `Evacuation ${level === 'other' ? 'notice' : level}`,
      details: clauses(ownWording(finding.facts), issuedBy(finding, now, PLAIN_ENGLISH), zones),
      quote: notes,
    };
  },

  onTrail: ORDERED_MILES,
};

/** Wording that we cannot rank may be an order's, as "Tactical Evacuation" is, so it counts as one. */
function threatOf(zone: Zone): Threat {
  if (isAdvisory(zone)) return { ...THREATS.warning, kind: 'advisory', rank: -1 };
  return zone.level === 'warning' ? THREATS.warning : { ...THREATS.order, kind: zone.level };
}

/** Whether a zone says all that an earlier one did. Wording that we cannot rank gives way only to an order. */
function standsFor(listed: Zone, earlier: Zone): boolean {
  return (
    listed.level === 'order' ||
    listed.wording === earlier.wording ||
    isAdvisory(earlier) ||
    (listed.level === 'warning' && earlier.level === 'warning')
  );
}

/** The agency's name for the level, in quotes, where it is not ours. */
function ownWording({ level, wording }: Zone): string | undefined {
  const isOurs = !wording || simplify(PLAIN_ENGLISH.zoneLevels[level]).endsWith(simplify(wording));
  return isOurs ? undefined : `"${inSentence(wording)}"`;
}

function idOf(shape: FeatureRef, hasGround = false): string {
  const { agency, zone } = propertiesOf<Zone>(shape);
  const ground = hasGround && boxOfShape(shape).map((edge) => edge.toFixed(3));
  return [agency, zone ?? 'zone', ground].filter(Boolean).join(' ');
}

function rankOf({ level }: Zone): number {
  return ZONE_LEVELS.indexOf(level);
}

function gravestZonesFirst(shapes: Measured[]): Measured[] {
  return shapes.toSorted((a, b) => rankOf(propertiesOf(a)) - rankOf(propertiesOf(b)));
}

/**
 * A neighbouring zone with another text or date is another order, so that an old flood's text is never quoted for a
 * fire.
 */
function areOneOrder(a: Measured, b: Measured): boolean {
  const [one, other] = [a, b].map((shape) => propertiesOf<Zone & Recalled>(shape));
  const apart = Math.abs(Date.parse(one.datedAt ?? '') - Date.parse(other.datedAt ?? ''));
  return (
    // Zones over different waypoints stay apart, so that each waypoint is named.
    a.fromPlace === b.fromPlace &&
    one.wording === other.wording &&
    one.notes === other.notes &&
    !one.lastListedAt === !other.lastListedAt &&
    (one.datedAt === other.datedAt || apart <= ONE_ORDER_SPANS)
  );
}

function issuedBy({ facts: { agency, datedAt }, at }: Finding<Zone>, now: number, words: Words): string {
  const dayOf = (time: number): string => localDay(time, at.reach.to);
  return clauses(agency, datedAt ? words.day(dayOf(Date.parse(datedAt)), dayOf(now)) : words.undated);
}

export type ZoneJson = Pick<Zone, 'level' | 'wording' | 'zone' | 'notes'> &
  OrderJson & {
    /** The order's date, or if it has none, the list's. */
    asOf: string | null;
  };

/** One for each zone: the gravest first, and of those the nearest. Null when no list answered. */
export function evacuationsJson(assessment: Assessment): ZoneJson[] | null {
  const { subject, now } = assessment;
  const { sources } = checkOf(EVACUATION, assessment);
  const shapes = findingsOf(EVACUATION, assessment).flatMap((finding) => finding.shapes);
  if (shapes.length === 0 && !areListsChecked(EVACUATION_LISTS, sources, subject)) return null;
  return gravestZonesFirst(shapes.sort(byNearness(subject))).map((shape) => {
    const {
      level,
      wording,
      zone,
      notes,
      datedAt,
      agency = null,
      unlistedAt = null,
    } = propertiesOf<Zone & Recalled>(shape);
    const asOf = unlessFuture(datedAt, now) ?? oldestAsOf(sources);
    return { level, wording, zone, notes, ...orderJson(place([shape], subject), agency, unlistedAt), asOf };
  });
}
