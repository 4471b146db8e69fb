// A question about smoke gets both what satellites see and what monitors measure, as each misses what the other finds.
import { ignoreNamed } from '../../base/errors.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import type { Place } from '../../places/find-place.ts';
import { AIR_NOT_CHECKED, airAt, airFact } from '../conditions/air/air.ts';
import { SMOKE, SMOKE_NOT_CHECKED, smokeFact } from '../conditions/smoke.ts';
import type { Report } from '../report/report.ts';
import type { FireTurn } from './fire-turn.ts';

/** Smoke is told for the place itself, so a narrow search will do. */
const RADIUS_MILES = 5;

/** For the place of the responder's smoke layer, or else of its report. It queues nothing. */
export function smokeAndAir(turn: FireTurn, report?: Report): Promise<Fact[]> {
  return turn.reading.request.says('smoke')
    ? turn.once('smoke and air', () => lookUp(turn, report))
    : Promise.resolve([]);
}

async function lookUp(turn: FireTurn, report?: Report): Promise<Fact[]> {
  const { outcomes, dispatcher, workspace, signal } = turn;
  const smoke = outcomes.findLast(({ name, details }) => name === SMOKE.name && !details.error);
  const place = smoke?.details.layer?.subject ?? (report && placeIn(report));
  if (!place) return [];
  const context = { ...(await dispatcher.context(signal)), feeds: await workspace.feeds() };
  const [layer, measured] = await Promise.all([
    smoke?.details.layer ?? SMOKE.layerAround({ place, radiusMiles: RADIUS_MILES }, context).catch(ignoreNamed),
    airAt(place, context).catch(ignoreNamed),
  ]);
  return [layer ? smokeFact(layer, place) : SMOKE_NOT_CHECKED, measured ? airFact(measured) : AIR_NOT_CHECKED];
}

function placeIn({ subject: { spot, trail, area } }: Report): Place | undefined {
  return spot ?? (trail ? { name: trail.name, box: trail.route.box } : area);
}
