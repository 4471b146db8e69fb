// Decides what threatens a subject. It is a pure function of its inputs, and knows no hazard by name.

import type { Warning } from '../../base/errors.ts';
import { groupBy, leastBy } from '../../base/lists.ts';
import { hasFailed, type SourceReport } from '../../base/status.ts';
import { plural } from '../../base/text.ts';
import { dataNow, isFile, type Layer } from '../../engine/store/layer.ts';
import { expand, overlaps } from '../../geo/box.ts';
import type { Features } from '../../geo/features.ts';
import type { Recalled } from '../feeds/recall.ts';
import { coverageOf, distinctSources } from './coverage.ts';
import { type Assessment, type Finding, type Hazard, type Item, isLayerOf } from './hazard.ts';
import { LEVELS, levelOf } from './levels.ts';
import { boxOfShape, isAskedAbout, measureAll, propertiesOf } from './measure.ts';
import { inTellingOrder, isDaysAway, isMinor } from './order.ts';
import { place, UNPLACED } from './placement.ts';
import type { Subject } from './subject.ts';

export function assess(subject: Subject, layers: Layer[], hazards: Hazard[], clockNow: number): Assessment {
  const checks = hazards.map((hazard) => {
    const own = layers.filter((layer) => isLayerOf(hazard, layer));
    return { hazard, layers: own, ...coverageOf(hazard.source, own, subject) };
  });
  const dated = checks.flatMap((check) => check.layers).find(({ origin }) => origin);
  const now = dated ? dataNow(dated, clockNow) : clockNow;
  const featuresOf = (type: string): Features[] =>
    layers.flatMap((layer) => (layer.type === type ? layer.features : []));
  const findings: Finding[] = [];
  for (const { hazard, layers: own } of checks) {
    const sets = own.map(({ features }) => features);
    const items = hazard.items(measureAll(sets, subject, hazard.wayMiles), {
      subject,
      layers: own,
      featuresOf,
      findings,
      now,
    });
    for (const namesakes of groupBy(items, ({ id }) => id))
      for (const item of namesakes) findings.push(findingOf(item, hazard, subject, namesakes.length > 1));
  }
  // A hazard with a `scope` says in the reply what its lists cover, so its layers raise no warnings as well.
  const selfExplaining = checks
    .flatMap((check) => (check.hazard.scope ? check.layers : []))
    .filter((layer) => !isFile(layer));
  findings.sort(gravestFirst);
  for (const finding of mustTell(findings, subject)) finding.isMustTell = true;
  return {
    subject,
    findings,
    checks,
    inputFaults: faultsOfInputs(layers, subject),
    warnings: [
      ...layers.flatMap((layer) => (selfExplaining.includes(layer) ? [] : layer.warnings)),
      ...trailWarnings(subject),
    ],
    origin: dated?.origin,
    now,
  };
}

function findingOf(item: Item, hazard: Hazard, subject: Subject, hasNamesake: boolean): Finding {
  const { id, shapes, threat, gapMiles } = item;
  const at = shapes.length > 0 ? place(shapes, subject, gapMiles) : UNPLACED;
  /**
   * The latest such time among the item's shapes. Null if any lacks one: an item is off its list only if all of it is.
   */
  function latest(field: 'lastListedAt' | 'unlistedAt'): string | null {
    const marked = shapes.length > 0 ? shapes.map(propertiesOf<Recalled>) : [item.facts as Recalled];
    const times = marked.map((marks) => marks[field]);
    return times.includes(undefined) ? null : (times.sort().at(-1) ?? null);
  }
  const corner = hasNamesake && shapes[0]?.features.firstVertex(shapes[0].index);
  return {
    ...item,
    key: `${hazard.name}:${id}${corner ? `@${corner.map((degrees) => degrees.toFixed(4))}` : ''}`,
    hazard,
    level: levelOf(threat, at),
    at,
    isMustTell: false,
    isAskedAbout: shapes.some((shape) => isAskedAbout(shape, subject)),
    lastListedAt: latest('lastListedAt'),
    unlistedAt: latest('unlistedAt'),
  };
}

function gravestFirst(a: Finding, b: Finding): number {
  const isOver = ({ at }: Finding): number => Number(at.inside || at.surrounded);
  const tierOf = ({ isAccountedFor, threat }: Finding): number => (isAccountedFor ? 2 : Number(!!threat.isLesser));
  return (
    LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) ||
    (a.level === 'danger' ? isOver(b) - isOver(a) : 0) ||
    tierOf(a) - tierOf(b) ||
    milesUntil(a) - milesUntil(b)
  );
}

/** The distance to a finding: along the trail if it blocks a hiker's way, and otherwise in a straight line. */
function milesUntil(finding: Finding): number {
  return (finding.level === 'blocking' ? finding.at.met?.walkMiles : null) ?? milesTo(finding);
}

function milesTo({ at }: Finding): number {
  return [at.milesFromPerson, at.milesFromWay, at.milesFromArea].find(Number.isFinite) ?? at.reach.miles;
}

/** When the question is about one fire, no finding further than this from that fire must be told. */
const BESIDE_FIRE_MILES = 5;
/** Fires on several sides decide which way is out. More than this many would leave no room for an order. */
const FIRES_AT_HAND = 3;

/**
 * The findings that every reply tells: the first in order, any that covers the person, the fires at hand, the first of
 * each kind in their way, the nearest of some kinds, and the fire that they asked about.
 */
function mustTell(findings: Finding[], subject: Subject): Finding[] {
  const { spot, area } = subject;
  const around = !spot && area?.fire ? expand(area.box, BESIDE_FIRE_MILES) : undefined;
  const raised = findings.filter(
    ({ level, isAccountedFor, shapes }) =>
      level !== 'background' &&
      !isAccountedFor &&
      (!around || shapes.length === 0 || shapes.some((shape) => overlaps(around, boxOfShape(shape)))),
  );
  // Kinds are split further, so that an unlisted finding cannot displace a listed one, nor a relayed alert an
  // evacuation order.
  const kindOf = ({ hazard, threat, lastListedAt }: Finding): string =>
    `${hazard.name} ${threat.kind} ${!lastListedAt}`;
  const inTheWay = raised.filter((each) => each.level !== 'near' && !isMinor(each));
  const nearestOfEach = (some: Finding[]): Finding[] =>
    groupBy(some, kindOf).flatMap((kind) => leastBy(kind, milesTo) ?? []);
  const nearestTold = raised.filter(
    (each) =>
      each.threat.isNearestTold && (each.at.milesFromPerson <= subject.radiusMiles || !isDaysAway(each, subject)),
  );
  return [
    ...inTellingOrder({ findings: raised, subject }).slice(0, 1),
    ...inTheWay.filter(({ at }) => at.inside || at.surrounded),
    ...inTheWay.filter(({ level, threat }) => level === 'danger' && threat.kind === 'fire').slice(0, FIRES_AT_HAND),
    ...groupBy(inTheWay, (each) => `${kindOf(each)} ${each.level} ${each.at.isAcrossWay} ${sideOf(each, subject)}`).map(
      ([first]) => first,
    ),
    ...nearestOfEach(nearestTold),
    ...nearestOfEach(
      raised.filter((each) => !isMinor(each) && each.at.milesFromPerson <= (each.threat.minorBeyond?.miles ?? -1)),
    ),
    ...nearestOfEach(nearestTold.filter(({ threat }) => !threat.isInferred)),
    ...findings.filter((finding) => finding.isAskedAbout).slice(0, 1),
  ];
}

/** Which way along the trail a finding blocks a hiker who may walk either way. Each way has its own first. */
function sideOf({ level, at: { met } }: Finding, { hiker, trail }: Subject): number {
  if (level !== 'blocking' || !met || !hiker || hiker.direction || !trail) return 0;
  return Math.sign(met.trailMile - trail.toTrailMile(hiker.mile));
}

function faultsOfInputs(layers: Layer[], { lostTrail }: Subject): SourceReport[] {
  const inPart = ({ sources: [source] }: Layer): SourceReport => ({
    ...source,
    status: 'partial',
    problem: `Part of ${source.name} could not be read.`,
  });
  return [
    ...distinctSources(layers.filter(({ type }) => type === 'trail')).filter(hasFailed),
    ...layers.filter(({ isIncomplete }) => isIncomplete).map(inPart),
    ...(lostTrail && hasFailed(lostTrail) ? [lostTrail] : []),
  ];
}

function trailWarnings({
  trail,
  otherTrails = [],
  sideTracks,
  copies = 0,
  isRetraced,
  unmeasured,
}: Subject): Warning[] {
  const left = sideTracks === 1 ? '1 side track was' : `${sideTracks} side tracks were`;
  return [
    ...(sideTracks > 0 ? [{ code: 'side-tracks', message: `Measured along the main line; ${left} left out.` }] : []),
    ...(copies > 0
      ? [{ code: 'line-repeated', message: `Left out ${plural(copies, 'line')} that another one repeats.` }]
      : []),
    ...(isRetraced
      ? [
          {
            code: 'line-retraced',
            message: 'Two lines follow the same ground. Both count, as a return or a second lap.',
          },
        ]
      : []),
    ...otherTrails.map(({ name }) => ({
      code: 'separate-trails',
      message: `${name} is measured apart from ${trail?.name}, in its own miles.`,
    })),
    ...unmeasured.map((title) => ({
      code: 'trail-unmeasured',
      message: `${title} was not measured: a report takes one trail.`,
    })),
  ];
}
