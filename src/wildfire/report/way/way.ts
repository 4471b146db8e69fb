// The way from a position to a place, or to the next road or trailhead, with a report of what lies along it.

import { UserError } from '../../../base/errors.ts';
import { findPlace } from '../../../places/find-place.ts';
import type { ChosenTrail } from '../../../places/find-trail.ts';
import { trailUnder } from '../../../places/find-trail.ts';
import type { Heading } from '../../../places/hiker.ts';
import { hikerLocation, type Spot } from '../../../places/hiker.ts';
import type { AccessKind } from '../../../places/named-place.ts';
import { knownTrail } from '../../../places/trails/list.ts';
import { assess } from '../../assess/assess.ts';
import { directionOf, ON_TRAIL_MILES } from '../../assess/hiker.ts';
import { subjectOf } from '../../assess/subject.ts';
import { HAZARDS } from '../../hazards/list.ts';
import type { Gathered, ReportContext } from '../gather.ts';
import { gatherReport } from '../gather.ts';
import type { Report } from '../report.ts';
import { toReport } from '../report.ts';
import type { Held } from '../searches.ts';
import { boundAt } from '../subject.ts';
import { type Destination, type NextPlace, namedDestination, nextPlaces, type Start } from './destinations.ts';

export interface WayQuestion {
  to?: string;
  next?: AccessKind;
  /** By default, where the hiker is. */
  location?: string;
  heading?: Heading;
}

export interface Way extends Gathered {
  from: Spot;
  start?: Start;
  /** Set when the next road or trailhead was asked for. */
  next?: { kind: AccessKind; found: NextPlace[] };
  /** Each has a report of the hazards at that place. */
  destinations: (Destination & { there: Report })[];
}

/** A fire or an order this close to a place is at it. */
const AT_PLACE_MILES = 3;

export async function findWay(question: WayQuestion, held: Held, context: ReportContext): Promise<Way> {
  const online = { ...context, feeds: await context.workspace.feeds() };
  const { to, next: kind, location = hikerLocation(context.memory) } = question;
  const place = location === undefined ? undefined : await findPlace(location, online);
  if (!place?.point)
    throw new UserError('place-needed', 'There is no position to measure from.', {
      hint: 'Give coordinates, a pass or a trail mile as location.',
    });
  const from = { ...place, point: place.point };
  const start = startAt(from, place.onTrail ?? (await trailUnder(from.point, online)));
  const bound = boundAt(from, question.heading, context);
  const heading = bound === 'either' ? undefined : bound;

  const next = kind && { kind, found: start ? await nextPlaces(kind, start, heading, online) : [] };
  const destinations = to
    ? [await namedDestination(to, start, online)]
    : (next?.found.flatMap(({ destination }) => destination ?? []) ?? []);

  // What lies behind a hiker is told last, so their heading is set aside when that is where they ask about.
  const direction = heading && start?.directions?.[heading];
  const isBack = destinations.some(
    ({ onTrail }) => start && onTrail && (onTrail.mile - start.mile) * (direction ?? 0) < 0,
  );
  const walk = {
    bound: isBack ? undefined : heading,
    to: destinations.flatMap(({ spot, onTrail }) => (onTrail ? [spot.point] : [])),
  };
  const gathered = await gatherReport({ location, trailName: start?.chosen.key, walk, held }, context);
  const searched = gathered.report.checks.flatMap(({ layers }) => layers);
  const reportAt = (spot: Spot): Report =>
    toReport(
      assess(
        { ...subjectOf(gathered.layers, { asked: spot, walksTo: [spot.point] }), radiusMiles: AT_PLACE_MILES },
        searched,
        HAZARDS,
        context.now(),
      ),
    );
  return {
    ...gathered,
    from,
    start,
    next,
    destinations: destinations.map((each) => ({ ...each, there: reportAt(each.spot) })),
  };
}

function startAt(from: Spot, chosen?: ChosenTrail): Start | undefined {
  const located = chosen?.trail.route.locateWithin(from.point, ON_TRAIL_MILES);
  if (!chosen || !located) return undefined;
  const north = directionOf('north', chosen.trail, knownTrail(chosen.key)?.count?.towards);
  return { chosen, ...located, directions: north && { north, south: north > 0 ? -1 : 1 } };
}
