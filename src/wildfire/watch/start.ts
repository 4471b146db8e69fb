// Starting and ending watches.

import { SourceError, UserError } from '../../base/errors.ts';
import { DEFAULT_RADIUS_MILES, LIMITS } from '../../base/limits.ts';
import { problemsOf } from '../../base/status.ts';
import { listOf, oneLine, truncate } from '../../base/text.ts';
import { DAY } from '../../base/time.ts';
import type { Layer } from '../../engine/store/layer.ts';
import { storeLayer } from '../../engine/store/queue.ts';
import type { Store } from '../../engine/store/store.ts';
import { centerOf } from '../../geo/box.ts';
import { gapMiles } from '../../geo/gap.ts';
import { refOf } from '../../places/find-place.ts';
import { isSameSpot } from '../../places/hiker.ts';
import { checkOf } from '../assess/hazard.ts';
import { keyOfSubject } from '../assess/news.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { searchStatusOf } from '../hazards/fire/status.ts';
import { hazardOf } from '../hazards/list.ts';
import type { FireQuestion } from '../remembered.ts';
import { noteReportsRead } from '../reply/good-news.ts';
import type { Gathered, ReportContext } from '../report/gather.ts';
import { heldBy } from '../report/searches.ts';
import { FIRE_CONCERNS_MILES, resolveSubject } from '../report/subject.ts';
import { digestsOf } from './digests.ts';
import { baseline } from './news.ts';
import { failingIn, nextOutages } from './notices.ts';
import type { Watch, Watched } from './stored.ts';
import {
  followed,
  gatherWatched,
  isFollowing,
  trailToStore,
  watchesOn,
  watchSameThing,
  whereaboutsKey,
} from './watched.ts';

export interface WatchRequest extends FireQuestion {
  days?: number;
  /** A user's files. */
  given?: Layer[];
  /** Set when the caller prints the report's findings. */
  printsFindings?: boolean;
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
  const subject = await subjectFor({ ...request, given: own, radiusMiles }, context);
  const earlier = watchesOn(await store.read(sessionId)).find(isFollowing);
  const watched = { ...subject, files, ...(isFollowing(subject) && { trailName: earlier?.trailName }) };
  // Only the session's searches are reused: a later check would not have its files or trails.
  const { layers, gaps } = await heldBy(store, sessionId);
  const held = { layers: layers.filter((layer) => layer.radiusMiles !== undefined), gaps };
  const gathered = await gatherWatched(watched, context, { held });
  const { report, place: area, box } = gathered;
  if (!area || !box || searchStatusOf(report) === 'no-coverage')
    throw new SourceError('no-coverage', `No watch was started. ${problemsOf(checkOf(FIRE, report).sources)}`, {
      hint: 'This is not an all-clear. Check the local fire service.',
    });

  const failing = failingIn(report);
  // A real phone never sees what is printed.
  const isShown = !!request.printsFindings && !context.memory.ourNumber;
  const started = {
    ...watched,
    trailName: trailToStore(watched, gathered),
    near: centerOf(area.box),
    expiresAt: now + lifetime,
    seenAt: now,
    subject: keyOfSubject(report.subject),
    whereabouts: whereaboutsKey(watched, context.memory),
    box,
    digests: digestsOf(
      report.checks.flatMap((check) => check.layers),
      { ...watched, box },
    ),
    dueAt: now,
  };
  const watch = await store.update(sessionId, (session) => {
    if (session.memory.optedOut)
      throw refused('This session has sent STOP, so it gets no alerts.', 'Text START first.');
    if (isShown) noteReportsRead(session, [report], now);
    const same = watchesOn(session).find((each) => watchSameThing(each, started));
    if (!same && watchesOn(session).length >= LIMITS.watchesInSession)
      throw refused(
        `No watch was started: ${LIMITS.watchesInSession} is the most.`,
        'Text "stop watching" to end them, or run `ridgetext watch rm ID`.',
      );
    const number = session.watchCounter ?? 0;
    session.watchCounter = number + (same ? 0 : 1);
    const added = {
      ...started,
      watchId: same?.watchId ?? `watch-${number}`,
      revision: (same?.revision ?? 0) + 1,
      outages: nextOutages(same?.outages ?? [], failing, now, now),
      inherited: same?.inherited,
    };
    session.watches = [...(session.watches ?? []).filter((each) => !watchSameThing(each, started)), added];
    session.told = isShown ? { ...session.told, ...baseline(report, now) } : { ...baseline(report), ...session.told };
    return added;
  });
  return { watch, gathered };
}

function refused(message: string, hint: string): UserError {
  return new UserError('watch-refused', message, { hint });
}

async function keepFile(store: Store, sessionId: string, layer: Layer, lifetime: number): Promise<string> {
  const { payload } = await storeLayer(store, sessionId, layer, `watch ${layer.title}`);
  await store.extendPayload(payload, lifetime + DAY);
  return payload;
}

async function subjectFor(request: WatchRequest & { radiusMiles: number }, context: ReportContext): Promise<Watched> {
  const { memory, conversation } = context;
  const { radiusMiles } = request;
  const hiker = memory.position && followed<Watched>({ name: '', placedAt: 0, radiusMiles }, memory);
  const isUnnamed = !request.location && !request.trailName && !request.given?.length;
  if (isUnnamed && hiker && !request.given) return hiker;
  const {
    location,
    trailName,
    given = [],
  } = isUnnamed && !request.given ? { ...request, ...memory.lastRequest } : request;
  const lookup = { ...context, feeds: await context.workspace.feeds() };
  const { place, subject, trail } = await resolveSubject({ location, trailName }, lookup);
  const titles = given.map(({ title }) => title);
  if (!place && given.length > 0) return { name: truncate(oneLine(listOf(titles, 'and')), 60), radiusMiles };
  const fire = subject.area?.fire ? subject.area : undefined;
  if (hiker?.place && conversation) {
    // A fire that they name must be in range, or they would wait for word of it in vain.
    const toFire = fire ? Math.ceil(gapMiles(fire.box, hiker.place.box)) : Infinity;
    if (toFire <= FIRE_CONCERNS_MILES) return { ...hiker, radiusMiles: Math.max(radiusMiles, toFire) };
    if (!fire && isSameSpot(place?.point, hiker.place.point)) return hiker;
  }
  if (!place || fire)
    throw new UserError('place-needed', 'No watch was started: it needs a place or trail to measure from.', {
      hint: 'Give coordinates, a town, a trail, a trail mile or a file of your route.',
    });
  if (trail && !place.point && subject.area?.name === trail.trail.name)
    return { name: place.name, trailName: location ?? trailName, radiusMiles };
  // Someone who watches a place may be far from it, and so is never "you".
  const fixed = { ...refOf(place), isHiker: false };
  return { name: place.name, place: fixed, trailName: place.onTrail?.key ?? trailName, radiusMiles };
}

/** Ends all of a session's watches, or the one that is named, and returns them. */
export async function stopWatches(store: Store, sessionId: string, watchId?: string): Promise<Watch[]> {
  const ended = await store.update(sessionId, (session) => {
    const isChosen = (watch: Watch): boolean => watchId === undefined || watch.watchId === watchId;
    const chosen = watchesOn(session).filter(isChosen);
    if (watchId !== undefined && chosen.length === 0)
      throw new UserError('watch-not-found', `There is no watch ${truncate(oneLine(watchId), 40)}.`, {
        hint: 'Run `ridgetext watch` for a list.',
      });
    session.watches = session.watches?.filter((watch) => !isChosen(watch));
    return chosen;
  });
  await Promise.all(ended.flatMap(({ files = [] }) => files).map((key) => store.backend.blobs.delete(key)));
  return ended;
}
