// Watches, for the commands and the library.

import type { Warning } from '../errors.ts';
import { reportText } from '../report/facts.ts';
import { layersOfFiles } from '../sources/user/file-layers.ts';
import type { Status } from '../status.ts';
import type { Watch } from '../store/watch.ts';
import { toIso } from '../time.ts';
import { Dispatcher } from '../tools/dispatch/dispatch.ts';
import type { Workspace } from '../tools/tool.ts';
import { type AlertJson, confirm, describeAlert } from '../watch/alert.ts';
import { checkWatches } from '../watch/check.ts';
import { startWatch } from '../watch/start.ts';
import { followed, isFollowing } from '../watch/watched.ts';

export interface AddRequest {
  file?: string;
  near?: string;
  trail?: string;
  radius?: number;
  days?: number;
}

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
  const { watchId, expiresAt, name, radiusMiles, failingSince } = watch;
  const times = Object.values(failingSince);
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
  const { watches = [], memory } = await store.read(sessionId);
  return watches.map((watch) => describeWatch(followed(watch, memory)));
}

/** `text` is today's state, which the watch takes as told. */
export async function addWatch(
  workspace: Workspace,
  sessionId: string,
  { file, near, trail, radius, days }: AddRequest,
  signal?: AbortSignal,
): Promise<WatchJson & { text: string; status: Status; warnings: Warning[] }> {
  const context = await new Dispatcher(workspace, { sessionId, tools: [], isDirectCall: true }).context(signal);
  const given = file === undefined ? undefined : await layersOfFiles([file], context);
  const request = { location: near, trailName: trail, radiusMiles: radius, days, given };
  const { watch, gathered } = await startWatch(sessionId, request, context);
  const { report, warnings } = gathered;
  return { ...describeWatch(watch), text: reportText(report), status: report.status, warnings };
}

/** Gives the alerts to `deliver`, and only then takes them as told. A real phone's are left for `serve` to text. */
export async function deliverAlerts(
  workspace: Workspace,
  options: { sessionId?: string; signal?: AbortSignal },
  deliver: (alerts: AlertJson[]) => unknown = () => undefined,
): Promise<AlertJson[]> {
  const alerts = [];
  for await (const some of checkWatches(workspace, options)) alerts.push(...some);
  const described = alerts.map(describeAlert);
  await deliver(described);
  for (const alert of alerts) if (!alert.ourNumber) await confirm(workspace.store, alert);
  return described;
}
