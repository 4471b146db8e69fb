// The evacuations and closures of a report, as a watch knows them.

import type { Finding } from '../assess/hazard.ts';
import { findingsOf } from '../assess/hazard.ts';
import { nameOfSubject } from '../assess/wording.ts';
import { CLOSURE } from '../hazards/closure/hazard.ts';
import { EVACUATION } from '../hazards/evacuation/hazard.ts';
import type { Zone } from '../hazards/evacuation/lists.ts';
import { Fact } from '../languages/fact.ts';
import { groupBy } from '../lists.ts';
import { tell } from '../report/facts.ts';
import type { Report } from '../report/report.ts';
import type { Known } from '../store/watch.ts';
import { capitalised } from '../text.ts';
import { nearnessOf } from './known.ts';
import type { Sighting } from './sightings.ts';

const SIDES = ['north', 'east', 'south', 'west'];

/** Zones are redrawn and renamed as an order grows, so all those of one level are known as one. */
export function orderSightings(report: Report): Sighting[] {
  const isListed = ({ lastListedAt }: Finding): boolean => !lastListedAt;
  const zones = findingsOf(EVACUATION, report).filter(isListed);
  const closures = findingsOf(CLOSURE, report).filter(isListed);
  return [
    ...zones
      .filter(({ facts, at }) => facts.level !== 'other' && at.isAcrossWay)
      .map((zone) => zoneSighting(zone, report)),
    ...nearestOnEachSide(zones, report),
    ...closures
      .filter(({ at }) => at.isAcrossWay)
      .map((closure): Sighting => {
        const name = closure.name ?? 'Closure';
        const { fact } = tell(closure, report);
        return { key: `closure ${name}`, what: 'closure', name, now: knownOf(closure, report), fact };
      }),
    ...inArea(zones, 'evacuations', report),
    ...inArea(closures, 'closures', report),
  ];
}

function zoneSighting(finding: Finding<Zone>, report: Report): Sighting {
  const { level, zone, wording } = finding.facts;
  const { fact } = tell(finding, report);
  const what = level === 'order' ? 'order' : 'warning';
  return { key: `zone ${level}`, what, name: zone ?? wording ?? level, now: knownOf(finding, report), fact };
}

/** Of the orders that are near but not on the way. One on another side can cut off another way out. */
function nearestOnEachSide(zones: Finding<Zone>[], report: Report): Sighting[] {
  const near = zones.filter(({ level, at }) => level === 'near' && at.distanceMiles !== null);
  return groupBy(near, sideOf).map(([nearest]) => {
    const sighting = zoneSighting(nearest, report);
    return { ...sighting, now: { ...sighting.now, reaches: [sideOf(nearest)] } };
  });
}

function sideOf({ at }: Finding): string {
  return SIDES[Math.round((at.bearing ?? 0) / 90) % 4];
}

function knownOf({ at }: Finding, { subject }: Report): Known {
  const { reaches = [], ...now } = nearnessOf(at, at.isAcrossWay, !!subject.spot);
  const otherTrails = at.covers.filter(({ trail }) => trail !== subject.trail).map(({ trail }) => trail.name);
  return { ...now, reaches: [...reaches, ...otherTrails] };
}

/** A state or park has no one point to measure from, so its orders are counted, and told apart by name. */
function inArea(found: Finding[], topic: 'evacuations' | 'closures', report: Report): Sighting[] {
  if (found.length === 0 || found[0].at.distanceMiles !== null) return [];
  const { subject } = report;
  const now = { ...knownOf(found[0], report), reaches: found.map(({ id }) => id) };
  const fact = new Fact('answer', (words) =>
    words.ordersNear(
      capitalised(words.topics[topic]),
      found.length,
      words.within(words.radius(subject.radiusMiles), nameOfSubject(subject) ?? ''),
    ),
  );
  return [{ key: `area ${topic}`, what: topic === 'closures' ? 'closure' : 'order', name: topic, now, fact }];
}
