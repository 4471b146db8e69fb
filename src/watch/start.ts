// Starting and ending watches.

import { checkOf } from '../assess/hazard.ts';
import { SourceError, UserError } from '../errors.ts';
import { centerOf } from '../geo/box.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { searchStatusOf } from '../hazards/fire/status.ts';
import { hazardOf } from '../hazards/list.ts';
import { DEFAULT_RADIUS_MILES, LIMITS } from '../limits.ts';
import { refOf } from '../places/find-place.ts';
import { isSameSpot } from '../places/hiker.ts';
import type { Gathered, ReportContext } from '../report/gather.ts';
import type { Report } from '../report/report.ts';
import type { Held } from '../report/searches.ts';
import { heldBy } from '../report/searches.ts';
import { resolveSubject } from '../report/subject.ts';
import { problemsOf } from '../status.ts';
import type { Layer } from '../store/layer.ts';
import { storeLayer } from '../store/queue.ts';
import type { FireQuestion } from '../store/session.ts';
import type { Store } from '../store/store.ts';
import type { Told, Watch, Watched } from '../store/watch.ts';
import { listOf, oneLine, truncate } from '../text.ts';
import { DAY } from '../time.ts';
import { Area, WATCHED } from './areas.ts';
import { faultsOf, gatherWatched } from './look.ts';
import { compare, isUrgent, withTold } from './news.ts';
import { firstSight } from './sight.ts';
import { areOfOneThing, followed, isFollowing, stanceOf, trailOf } from './watched.ts';

export interface WatchRequest extends FireQuestion {
  days?: number;
  /** A user's files. */
  given?: Layer[];
}

export const USUAL_DAYS = 14;

/** A watch of the same thing is renewed, and not doubled. */
export async function startWatch(
  sessionId: string,
  request: WatchRequest,
  context: ReportContext,
): Promise<{ watch: Watch; gathered: Gathered }> {
  const { store } = context.workspace;
  const now = context.now();
  const lifetime = (request.days ?? USUAL_DAYS) * DAY;
  const leastRadius = context.conversation?.leastRadiusMiles ?? 0;
  const radiusMiles = Math.max(leastRadius, request.radiusMiles ?? DEFAULT_RADIUS_MILES);
  const own = request.given?.filter((layer) => !hazardOf(layer));
  const files = own && (await Promise.all(own.map((layer) => keepFile(store, sessionId, layer, lifetime))));
  const subject = await subjectFor({ ...request, given: own }, context);
  const { watches = [] } = await store.read(sessionId);
  const trailName = isFollowing(subject) ? watches.find(isFollowing)?.trailName : subject.trailName;
  const watched = { ...subject, trailName, files, radiusMiles };
  const gathered = await gatherWatched(watched, context, { held: await searchesHeld(store, sessionId) });
  const { report, place: area, box } = gathered;
  if (!area || !box || searchStatusOf(report) === 'no-coverage')
    throw new SourceError('no-coverage', `No watch was started. ${problemsOf(checkOf(FIRE, report).sources)}`, {
      hint: 'This is not an all-clear. Check the local fire service.',
    });

  const { failing } = faultsOf(report);
  const { failingSince, gaps } = firstSight(failing, now);
  const searches = WATCHED.flatMap((hazard) => checkOf(hazard, report).layers);
  const started = {
    ...watched,
    trailName: trailOf(watched, gathered),
    near: centerOf(area.box),
    expiresAt: now + lifetime,
    box,
    digest:
      failing.length > 0 || context.conversation
        ? undefined
        : new Area(searches).digestFor({ ...watched, box }, context.memory),
    seenAt: now,
    failingSince,
  };
  const watch = await store.update(sessionId, (session) => {
    if (session.memory.optedOut)
      throw refused('This session has sent STOP, so it gets no alerts.', 'Text START first.');
    const same = session.watches?.find((each) => areOfOneThing(each, started));
    const others = session.watches?.filter((each) => each !== same) ?? [];
    if (others.length >= LIMITS.watchesInSession)
      throw refused(
        `No watch was started: ${LIMITS.watchesInSession} is the most.`,
        'Text "stop watching" to end them, or run `ridgetext watch rm ID`.',
      );
    const number = session.watchCounter ?? 0;
    session.watchCounter = number + (same ? 0 : 1);
    const told = { ...firstTold(report, started, same, context), gaps };
    const added = {
      ...started,
      told,
      watchId: same?.watchId ?? `watch-${number}`,
      revision: (same?.revision ?? 0) + 1,
    };
    session.watches = [...others, added];
    return added;
  });
  return { watch, gathered };
}

/**
 * Today's state is taken as told. A text may have no room for it all, so there a crossing or an order, and anything
 * that a renewed watch had yet to tell, counts only once the reply has carried it.
 */
function firstTold(report: Report, watch: Watched, renewed: Watch | undefined, context: ReportContext): Told {
  const before = context.conversation && renewed;
  const stance = stanceOf(watch, before || watch, context.now());
  const { sightings, news, told } = compare(report, before ? before.told : { known: {}, gaps: {} }, stance);
  if (before) return told;
  const owed = context.conversation ? news.filter(isUrgent).map(({ key }) => key) : [];
  return withTold(
    told,
    sightings.filter(({ key }) => !owed.includes(key)),
  );
}

/** Not the session's files or trails: a later check would not have them. */
async function searchesHeld(store: Store, sessionId: string): Promise<Held> {
  const { layers, gaps } = await heldBy(store, sessionId);
  return { layers: layers.filter(({ radiusMiles }) => radiusMiles !== undefined), gaps };
}

function refused(message: string, hint: string): UserError {
  return new UserError('watch-refused', message, { hint });
}

async function keepFile(store: Store, sessionId: string, layer: Layer, lifetime: number): Promise<string> {
  const { payload } = await storeLayer(store, sessionId, layer, `watch ${layer.title}`);
  await store.extendPayload(payload, lifetime + DAY);
  return payload;
}

async function subjectFor(request: WatchRequest, context: ReportContext): Promise<Omit<Watched, 'radiusMiles'>> {
  const { memory, conversation } = context;
  const hiker = memory.position && followed({ name: '', placedAt: -Infinity, radiusMiles: 0 }, memory);
  const isUnnamed = !request.location && !request.trailName && !request.given?.length;
  if (isUnnamed && hiker && !request.given) return hiker;
  const {
    location,
    trailName,
    given = [],
  } = isUnnamed && !request.given ? { ...request, ...memory.lastRequest } : request;
  const lookup = { ...context, feeds: await context.workspace.feeds() };
  const { place, subject, trail } = await resolveSubject({ location, trailName }, lookup);
  const isOfFire = !!subject.area?.fire;
  if (!place && given.length > 0)
    return {
      name: truncate(
        oneLine(
          listOf(
            given.map(({ title }) => title),
            'and',
          ),
        ),
        60,
      ),
    };
  if (hiker && conversation && (isOfFire || isSameSpot(place?.point, memory.position?.point))) return hiker;
  if (!place || isOfFire)
    throw new UserError('place-needed', 'No watch was started: it needs a place or trail to measure from.', {
      hint: 'Give coordinates, a town, a trail, a trail mile or a file of your route.',
    });
  if (trail && !place.point && subject.area?.name === trail.trail.name)
    return { name: place.name, trailName: location ?? trailName };
  // Someone who watches a place may be far from it, and so is never "you".
  return {
    name: place.name,
    place: { ...refOf(place), isHiker: false },
    trailName: place.onTrail?.key ?? trailName,
  };
}

/** All of a session's, unless one is named. Gives those that were ended. */
export async function stopWatches(store: Store, sessionId: string, watchId?: string): Promise<Watch[]> {
  const ended = await store.update(sessionId, (session) => {
    const { watches = [] } = session;
    const chosen = watches.filter((watch) => watchId === undefined || watch.watchId === watchId);
    if (watchId !== undefined && chosen.length === 0)
      throw new UserError('watch-not-found', `There is no watch ${truncate(oneLine(watchId), 40)}.`, {
        hint: 'Run `ridgetext watch` for a list.',
      });
    session.watches = watches.filter((watch) => !chosen.includes(watch));
    return chosen;
  });
  await Promise.all(ended.flatMap(({ files = [] }) => files).map((key) => store.backend.blobs.delete(key)));
  return ended;
}
