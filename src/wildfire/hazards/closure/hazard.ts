// A closure is one order, with all of its areas, lines and sites.

import { groupBy } from '../../../base/lists.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { localDay } from '../../../places/local-time.ts';
import type { Assessment, Finding, Hazard } from '../../assess/hazard.ts';
import { checkOf, findingsOf, nearestFirst } from '../../assess/hazard.ts';
import { THREATS } from '../../assess/levels.ts';
import { propertiesOf } from '../../assess/measure.ts';
import { clauses } from '../../assess/wording.ts';
import { PLAIN_ENGLISH } from '../../languages/words.ts';
import { areListsChecked, scopeOfLists } from '../agencies/coverage.ts';
import type { OrderJson } from '../agencies/json.ts';
import { orderJson } from '../agencies/json.ts';
import { ordersSource } from '../agencies/source.ts';
import { describeCoveredMiles, describeOrderAt } from '../agencies/wording.ts';
import type { ClosedShape } from './lists.ts';
import { CLOSURE_LISTS } from './lists.ts';
import { CLOSED_MILES, CLOSURE_LOOK } from './look.ts';

export const CLOSURE: Hazard<ClosedShape> = {
  name: 'closure',
  topic: 'closures',
  alertKind: 'closure',
  source: {
    ...ordersSource(CLOSURE_LISTS, ({ properties }) => ({
      orderCount: new Set((properties as ClosedShape[]).map(({ order }) => order)).size,
    })),
    name: 'retrieve_closure_layer',
    description:
      'Queue Forest Service fire closures (Oregon, Washington) and CDT closures around a place. Never shows that a trail is open.',
    kinds: ['closures', 'closure'],
    help: 'closures in Oregon, Washington and on the CDT',
    noun: 'closures',
    title: 'Closures',
    listing: { idOf: (features, index) => idOf(propertiesOf({ features, index })) },
    look: CLOSURE_LOOK,
    describeOne: (shape, _, words) => ({
      name: words.closure,
      details: [inSentence(propertiesOf<ClosedShape>(shape).name ?? '', 60)],
    }),
  },

  items: (shapes) =>
    groupBy(shapes, (shape) => idOf(propertiesOf(shape))).map((own) => {
      const all = own.map((shape) => propertiesOf<ClosedShape>(shape));
      const filled = (field: keyof ClosedShape): string[] => all.flatMap((each) => each[field] ?? []);
      const facts = {
        ...all[0],
        // Most of an order's lines lack its link, and an order that was extended may keep its old date on some.
        url: filled('url')[0] ?? null,
        startsAt: filled('startsAt').sort()[0] ?? null,
        endsAt: filled('endsAt').sort().at(-1) ?? null,
      };
      return { id: idOf(all[0]), name: facts.name, threat: THREATS.closure, shapes: own, facts };
    }),

  sentence(finding, { subject, now }, words) {
    const { name, agency } = finding.facts;
    const { covers, inside } = finding.at;
    const named = name && !words.isBrief ? `${words.closure} "${inSentence(name, 60)}"` : words.closure;
    const isUnderfoot = inside && covers.length > 0 && subject.spot?.isHiker;
    const where = isUnderfoot
      ? clauses(`${words.trailClosed} ${describeCoveredMiles(finding, subject, words)}`, words.whereYouAre)
      : describeOrderAt(covers.length > 0 && !inside ? words.trailClosed : named, finding, subject, words);
    return clauses(where, periodOf(finding, now, words)) + (agency ? ` (${agency})` : '');
  },

  sequel({ facts: { name, url } }, assessment) {
    const isOneOfSeveral = findingsOf(CLOSURE, assessment).length > 1;
    if (!url) return undefined;
    // A full stop straight after a link would be taken as part of it.
    return {
      quoted: url,
      say: (words) => words.seeLink(url, name && isOneOfSeveral ? `"${inSentence(name, 30)}"` : words.details),
    };
  },

  scope: ({ sources }, assessment) =>
    scopeOfLists(CLOSURE_LISTS, sources, { ...assessment, isEmpty: findingsOf(CLOSURE, assessment).length === 0 }),

  row: (finding, { now }) => ({
    title: ['Closure', finding.name].filter(Boolean).join(': '),
    details: [finding.facts.agency, periodOf(finding, now, PLAIN_ENGLISH)].filter(Boolean).join(', '),
    link: finding.facts.url,
  }),

  onTrail: CLOSED_MILES,
};

function idOf({ order, endsAt, url }: ClosedShape): string {
  return order ?? `${endsAt} ${url}`;
}

/** An order is in force to the end of its last day, in local time. */
function periodOf({ facts: { startsAt, endsAt }, at }: Finding<ClosedShape>, now: number, words: Words): string {
  const today = localDay(now, at.reach.to);
  const [starts, ends] = [startsAt, endsAt].map((time) => time?.slice(0, 10));
  // A list is not updated when an order runs out, nor always when it is extended.
  const until = ends ? (ends < today ? words.pastItsEnd : words.until)(words.day(ends, today)) : words.noEndDate;
  return starts && starts > today ? `${words.starting(words.day(starts, today))} ${until}` : until;
}

export type ClosureJson = Pick<ClosedShape, 'name' | 'url' | 'startsAt' | 'endsAt'> & OrderJson;

/** Null when no list answered. */
export function closuresJson(assessment: Assessment): ClosureJson[] | null {
  const found = nearestFirst(CLOSURE, assessment);
  if (found.length === 0 && !areListsChecked(CLOSURE_LISTS, checkOf(CLOSURE, assessment).sources, assessment.subject))
    return null;
  return found.map(({ facts: { name, url, startsAt, endsAt, agency = null }, at, unlistedAt }) => ({
    name,
    url,
    startsAt,
    endsAt,
    ...orderJson(at, agency, unlistedAt),
  }));
}
