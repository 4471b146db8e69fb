// Watches, for the commands and the library.

import type { Warning } from '../base/errors.ts';
import type { Status } from '../base/status.ts';
import { isWithin, MINUTE, toIso } from '../base/time.ts';
import { Dispatcher } from '../engine/tools/dispatch.ts';
import type { Workspace } from '../engine/tools/tool.ts';
import type { Agent } from '../engine/turn/arrival.ts';
import { layersOfFiles } from '../wildfire/files/file-layers.ts';
import { reportText } from '../wildfire/report/facts.ts';
import { type Alert, type AlertJson, describeAlert, type FoundAlert } from '../wildfire/watch/alerts/alert.ts';
import { checkWatches, type RoundOptions } from '../wildfire/watch/alerts/round.ts';
import { startWatch } from '../wildfire/watch/start.ts';
import type { Watch } from '../wildfire/watch/stored.ts';
import { currentWatches, isFollowing, watchesOn } from '../wildfire/watch/watched.ts';
import type { AddWatchRequest } from './options/watch.ts';

export interface WatchJson {
  watchId: string;
  expiresAt: string;
  place: string;
  /** Whether the place is the hiker's latest position. */
  follows: boolean;
  radiusMiles: number;
  blindSince: string | null;
}

function describeWatch(watch: Watch): WatchJson {
  const { watchId, expiresAt, name, radiusMiles, outages } = watch;
  const times = outages.flatMap(({ since }) => since ?? []);
  return {
    watchId,
    expiresAt: toIso(expiresAt),
    place: name,
    follows: isFollowing(watch),
    radiusMiles,
    blindSince: times.length > 0 ? toIso(Math.min(...times)) : null,
  };
}

export async function listWatches({ store }: Workspace, sessionId: string): Promise<WatchJson[]> {
  return watchesOn(await store.read(sessionId)).map(describeWatch);
}

/** `text` describes conditions now. The watch treats them as already reported, and alerts only on changes. */
export async function addWatch(
  workspace: Workspace,
  sessionId: string,
  { file, near, trail, radius, days }: AddWatchRequest,
  signal?: AbortSignal,
): Promise<WatchJson & { text: string; status: Status; warnings: Warning[] }> {
  const context = await new Dispatcher(workspace, { sessionId, tools: [], isDirectCall: true }).context(signal);
  const given = file === undefined ? undefined : await layersOfFiles([file], context);
  const request = { location: near, trailName: trail, radiusMiles: radius, days, given, printsFindings: true };
  const { watch, gathered } = await startWatch(sessionId, request, context);
  const { report, warnings } = gathered;
  return {
    ...describeWatch(watch),
    text: reportText(report, ({ level }) => level !== 'background'),
    status: report.status,
    warnings,
  };
}

/** If a check is killed, its claim on an alert blocks other checks for this long. */
const CLAIM_HOLDS = 2 * MINUTE;

/**
 * Gives each alert to `deliver`, then records it as sent. One for a real phone is shown, but left for `serve` to text.
 */
export async function deliverEach(
  app: Agent,
  options: RoundOptions,
  deliver: (alert: AlertJson) => unknown,
): Promise<void> {
  for await (const found of checkWatches(app, options))
    await claimAndDeliver(app, [found], (alerts) => alerts.map(deliver));
}

/** As `deliverEach`, for a caller that takes all the alerts at once. */
export async function deliverAll(
  app: Agent,
  options: RoundOptions,
  deliver: (alerts: AlertJson[]) => unknown = () => undefined,
): Promise<AlertJson[]> {
  // A watch may alert again once the slowest feed answers, so only its last and fullest alert is kept.
  const latest = new Map<string, FoundAlert>();
  for await (const found of checkWatches(app, options))
    latest.set(JSON.stringify([found.alert.session, found.alert.watch.watchId]), found);
  return claimAndDeliver(app, [...latest.values()], deliver);
}

async function claimAndDeliver(
  app: Agent,
  all: FoundAlert[],
  deliver: (alerts: AlertJson[]) => unknown,
): Promise<AlertJson[]> {
  const ours: FoundAlert[] = [];
  for (const found of all) if (found.alert.ourNumber || (await claim(app, found.alert))) ours.push(found);
  const claimed = ours.filter(({ alert }) => !alert.ourNumber);
  const alerts = ours.map(({ alert }) => describeAlert(alert));
  try {
    await deliver(alerts);
    for (const { confirm } of claimed) await confirm();
  } finally {
    for (const { alert } of claimed)
      await app.store.update(alert.session, ({ watches = [] }) => {
        for (const watch of watches) if (watch.watchId === alert.watch.watchId) watch.claimedAt = undefined;
      });
  }
  return alerts;
}

/** Claims an alert, so that only one of two concurrent checks delivers it. */
function claim({ store }: Agent, { session: sessionId, watch: { watchId, revision } }: Alert): Promise<boolean> {
  return store.update(sessionId, (session) => {
    session.watches = currentWatches(session, store.now());
    const watch = session.watches.find((each) => each.watchId === watchId && each.revision === revision);
    const isFree = !!watch && !isWithin(CLAIM_HOLDS, watch.claimedAt ?? 0, Date.now());
    if (isFree) watch.claimedAt = Date.now();
    return isFree;
  });
}
