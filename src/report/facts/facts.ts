// A report as facts: the key one first, and each ranked by how much its absence would mislead.
import { Fact, housekeeping } from '../../languages/fact.ts';
import { PLAIN_ENGLISH } from '../../languages/words.ts';
import { RANKS, toParts } from '../../sms/parts.ts';
import { airFact } from '../../sources/air/air.ts';
import { describeOrigin, hasAnswered, type Origin } from '../../status.ts';
import type { MeasuredFire } from '../measure/fire.ts';
import type { MeasuredHeat } from '../measure/heat.ts';
import { heatLeads, isInDanger, isOnTheWay, mostPressing, nearestTheWayAhead, nearestWildfire } from '../priority.ts';
import type { Report } from '../report.ts';
import { reportCaution } from './caution.ts';
import { changeFacts } from './changes.ts';
import { closingFacts, countFact } from './closing.ts';
import { fireSentences } from './fire-sentence.ts';
import { heatOnTheWaySentences, isNearestOnTheWay, nearestHeatSentences } from './heat-sentence.ts';
import { type OrderFacts, orderFacts } from './orders.ts';

export interface ReportFacts {
  /** In the order of a text. */
  all: Fact[];
  fires: Map<MeasuredFire, Fact>;
  nearestHeat?: Fact;
  heatOnTheWay?: Fact;
  /** Set unless every source answered in full. */
  warning?: Fact;
  count?: Fact;
  changes: Fact[];
  orders: OrderFacts;
}

export const IN_DANGER = housekeeping('danger', (words) => words.inDanger);

/** Fires after this many are told only if they matter more than their distance says. */
const FIRES_ALWAYS_TOLD = 3;

/** A fire or heat this close to the hiker comes before the answer to any question. */
const DANGER_MILES = 2;

export function reportFacts(report: Report): ReportFacts {
  const {
    hotspots: { nearest },
    heatOnTheWay: beside,
    found,
  } = report;
  const fires = new Map(
    mostPressing(report).map((fire, at) => [
      fire,
      new Fact(rankOfFire(fire, at, report), (words) => fireSentences(fire, report, words)),
    ]),
  );
  const nearestHeat = nearest
    ? new Fact(rankOfHeat(nearest, report), (words) => nearestHeatSentences(nearest, report, words))
    : undefined;
  const heatOnTheWay = isNearestOnTheWay(report)
    ? nearestHeat
    : beside && new Fact('mustTell', (words) => heatOnTheWaySentences(beside, report, words));
  const warning = report.status === 'ok' ? undefined : new Fact('danger', (words) => reportCaution(report, words));
  const [count, changes] = [countFact(report), changeFacts(report)];

  const factsOf = (test: (fire: MeasuredFire) => boolean): Fact[] =>
    [...fires].flatMap(([fire, fact]) => (test(fire) ? fact : []));
  const [first] = fires.values();
  const orders = orderFacts(report);
  const [leading] = orders.zones.filter(({ fact }) => fact.rank === RANKS.danger);
  const inTheWay = [...orders.zones, ...orders.closures].filter(({ fact }) => fact.isAlwaysTold);
  // When not even fires could be checked, a list of what else was not would only bury that.
  const isAnythingChecked = [...report.fireSources, ...report.evacuations.sources, ...report.closures.sources].some(
    hasAnswered,
  );
  const inOrder = [
    ...factsOf(({ inside, surrounded }) => inside || surrounded).slice(0, 1),
    isInDanger(report) && IN_DANGER,
    leading?.order.inside && leading.fact,
    // Flames beside the hiker come before an order that is miles ahead.
    ...(leading ? [nearestHeat, first].filter((fact) => fact?.rank === RANKS.danger) : []),
    leading?.fact,
    warning,
    ...factsOf(({ name }) => name === found.area?.fire),
    ...(heatLeads(report) ? [nearestHeat, heatOnTheWay] : [first, heatOnTheWay]),
    ...inTheWay.map(({ fact }) => fact),
    ...inTheWay.map(({ more }) => more),
    ...fires.values(),
    nearestHeat,
    ...[...orders.zones, ...orders.closures].flatMap(({ fact, more }) => [fact, more]),
    ...changes,
    count,
    ...closingFacts(report),
    ...(isAnythingChecked ? [...orders.scope.evacuations, ...orders.scope.closures] : []),
    report.air?.sources.some((source) => source.status !== 'not-checked' && source.status !== 'no-coverage') &&
      airFact(report.air, 'detail'),
  ];
  const all = [...new Set(inOrder)].filter((fact) => !!fact);
  return { all, fires, nearestHeat, heatOnTheWay, warning, count, changes, orders };
}

function rankOfFire(fire: MeasuredFire, place: number, report: Report): keyof typeof RANKS {
  const isNearest = fire === report.fires[0];
  if (isNearest && (fire.inside || fire.surrounded || isByHiker(fire, report))) return 'danger';
  if (isNearest || place === 0 || fire === mostPressing(report).find(isOnTheWay)) return 'mustTell';
  if (fire.name === report.found.area?.fire || fire === nearestWildfire(report)) return 'answer';
  if (isOnTheWay(fire) || fire === nearestTheWayAhead(report)) return 'urgent';
  return place < FIRES_ALWAYS_TOLD ? 'furtherFire' : 'onRequest';
}

function rankOfHeat(heat: MeasuredHeat, report: Report): keyof typeof RANKS {
  if (heatLeads(report)) return isByHiker(heat, report) ? 'danger' : 'mustTell';
  if (isNearestOnTheWay(report)) return 'mustTell';
  if (isByHiker(heat, report)) return 'answer';
  return (heat.distanceMiles ?? Infinity) < (report.fires[0]?.distanceMiles ?? 0) ? 'urgent' : 'furtherHeat';
}

function isByHiker({ distanceMiles }: MeasuredFire | MeasuredHeat, { found }: Report): boolean {
  return !!found.spot?.isHiker && (distanceMiles ?? Infinity) <= DANGER_MILES;
}

/** Marks data that is not live. */
export function stampOf(origin?: Origin): Fact[] {
  return origin ? [housekeeping('danger', () => `${describeOrigin(origin)}.`)] : [];
}

/** The whole text that a phone would get. */
export function reportText(report: Report): string {
  const facts = [...stampOf(report.origin), ...reportFacts(report).all].filter(({ rank }) => rank < RANKS.onRequest);
  return toParts(
    facts.map((fact) => fact.line(PLAIN_ENGLISH)),
    'phone',
  ).parts.join(' ');
}
