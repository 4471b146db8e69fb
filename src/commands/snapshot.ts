// `ridgetext snapshot`: asks every source's feeds about one place, and saves them as a replay folder.

import { resolve } from 'node:path';
import type { App } from '../app/app.ts';
import { availableSources } from '../app/tools.ts';
import { distinct, UserError, type Warning } from '../base/errors.ts';
import { combinedStatus, type SourceReport, type Status, sourceWarnings } from '../base/status.ts';
import type { Feed, Fetched, Search } from '../engine/feeds/feed.ts';
import { centerOf, type LonLat } from '../geo/box.ts';
import type { Features } from '../geo/features.ts';
import type { Route } from '../geo/route.ts';
import { fetchBaseFiles, tilesToKeep } from '../maps/base/saved-base.ts';
import { searchOf } from '../toolkit/source.ts';
import { fetchFeeds } from '../wildfire/feeds/search.ts';
import { FIRE_FEEDS, readFires } from '../wildfire/hazards/fire/source.ts';
import { FIRMS } from '../wildfire/hazards/heat/firms.ts';
import { resolveSubject } from '../wildfire/report/subject.ts';
import { scriptContext } from './inputs.ts';
import type { SnapshotRequest } from './options/snapshot.ts';
import { checkFolderIsFree, writeSnapshot } from './snapshot-folder.ts';

export interface SavedSnapshot {
  path: string;
  files: string[];
  /** Each count is null if none was found and its feeds did not answer in full. */
  fireCount: number | null;
  hotspotCount: number | null;
  /** Null unless a base was asked for. */
  tileCount: number | null;
  /** The status of the fire and heat feeds. Any other feed that failed is a warning, and a fault in the folder. */
  status: Status;
  warnings: Warning[];
}

export async function takeSnapshot(
  workspace: App,
  folder: string,
  { near, trail: trailName, radius, withBase }: SnapshotRequest,
  signal?: AbortSignal,
): Promise<SavedSnapshot> {
  const path = resolve(workspace.files.cwd, folder);
  await checkFolderIsFree(path);
  const context = await scriptContext(workspace, signal);
  const { place, box, trail } = await resolveSubject({ location: near, trailName, radiusMiles: radius }, context);
  if (!place)
    throw new UserError('bad-usage', 'A snapshot needs somewhere to look.', {
      hint: 'Add --near PLACE or --trail NAME.',
    });

  const { feeds } = context;
  const search = searchOf({ place, box, radiusMiles: radius }, context);
  // A user's own source is asked about the place alone, and its saved answer is for that.
  const searchOfFeed = ({ isLiveUnlessSaved }: Feed<unknown>): Search =>
    isLiveUnlessSaved ? searchOf({ place, radiusMiles: radius }, context) : search;
  const every = [...new Set(availableSources(workspace).flatMap((source) => source.feeds))];
  const [places, ...answers] = await Promise.all([
    feeds.places({ box: search.box }, signal),
    ...every.map(async (feed) => [feed, (await fetchFeeds([feed], searchOfFeed(feed), feeds))[0]] as const),
  ]);
  const fetched = new Map(answers);
  signal?.throwIfAborted();
  const fetchedFrom = (feed: Feed): Fetched => fetched.get(feed) as Fetched;
  const fires = readFires(FIRE_FEEDS.map(fetchedFrom), search, feeds, feeds.origin?.now ?? context.now());
  const heat = fetchedFrom(FIRMS);
  // A feed that does not cover the area, such as US weather in Canada, is left out and not saved as an outage.
  const hazards: Feed<unknown>[] = [...FIRE_FEEDS, FIRMS];
  const isLeftOut = ([feed, { sources }]: [Feed<unknown>, Fetched<unknown>]): boolean =>
    !hazards.includes(feed) && combinedStatus(sources) === 'no-coverage';

  const subject = trail && !place.point ? pointsAlong(trail.trail.route) : [place.point ?? centerOf(place.box)];
  const base = withBase
    ? await fetchBaseFiles(tilesToKeep(search.box, subject), workspace.services, signal)
    : undefined;

  const files = await writeSnapshot(path, {
    name: place.name,
    now: feeds.origin?.now ?? context.now(),
    fictional: feeds.origin?.label === 'SAMPLE',
    covers: fires.searched ?? search.box,
    onlyUsAndCanada: !!fires.meetsBorder,
    feeds: new Map([...fetched].filter((each) => !isLeftOut(each))),
    places,
    trail,
    tiles: base?.files,
  });
  return {
    path,
    files,
    fireCount: countOf(fires.features, fires.sources),
    hotspotCount: countOf(heat.data, heat.sources),
    tileCount: base?.files.size ?? null,
    status: combinedStatus([...fires.sources, ...heat.sources]),
    warnings: distinct([
      ...[fires, ...fetched.values(), places, ...(trail ? [trail] : [])].flatMap(sourceWarnings),
      ...fires.warnings,
      ...(base?.warnings ?? []),
    ]),
  };
}

function countOf({ count }: Features, sources: SourceReport[]): number | null {
  return count > 0 || combinedStatus(sources) === 'ok' ? count : null;
}

function pointsAlong(route: Route): LonLat[] {
  return Array.from({ length: Math.ceil(route.miles) + 1 }, (_, mile) => route.pointAt(Math.min(mile, route.miles)));
}
