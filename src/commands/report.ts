// The report of `ridgetext report`: of named inputs, which leaves the session alone, or else of the queue.

import { resolve } from 'node:path';
import { distinct, UserError, type Warning } from '../base/errors.ts';
import type { Layer } from '../engine/store/layer.ts';
import { expiredLayers } from '../engine/store/queue.ts';
import { Dispatcher } from '../engine/tools/dispatch.ts';
import type { Workspace } from '../engine/tools/tool.ts';
import { type Box, expand, overlaps } from '../geo/box.ts';
import { lastKnown } from '../places/hiker.ts';
import { type Subject, subjectOf } from '../wildfire/assess/subject.ts';
import { openReplay } from '../wildfire/feeds/replay.ts';
import { closureFiles } from '../wildfire/files/closure-files.ts';
import { layersOfFiles } from '../wildfire/files/file-layers.ts';
import { hazardOfType } from '../wildfire/hazards/list.ts';
import { showsFire } from '../wildfire/layer-notes.ts';
import { reportText } from '../wildfire/report/facts.ts';
import type { Gathered } from '../wildfire/report/gather.ts';
import { gatherReport } from '../wildfire/report/gather.ts';
import { type ReportJson, toJson } from '../wildfire/report/json.ts';
import type { Held } from '../wildfire/report/searches.ts';
import { queuedLayers } from '../wildfire/report/searches.ts';
import { searchedMiles } from '../wildfire/report/subject.ts';
import { retrieveFile } from '../wildfire/tools/retrieve-file.ts';
import { questionOf } from './inputs.ts';
import type { ReportRequest } from './options/report.ts';
import { isDirect } from './render-checks.ts';

export async function scriptReport(
  workspace: Workspace,
  sessionId: string,
  request: ReportRequest,
  signal?: AbortSignal,
): Promise<ScriptReport> {
  return describeReport(await gatherForScript(workspace, sessionId, request, signal));
}

/** Distances are in miles, bearings in degrees and times ISO. Null is unknown, never zero. */
export type ScriptReport = ReportJson & {
  warnings: Warning[];
  /** The report in words. */
  text: string;
};

export function describeReport({ report, warnings }: Gathered): ScriptReport {
  return { ...toJson(report), warnings, text: reportText(report) };
}

export async function gatherForScript(
  workspace: Workspace,
  sessionId: string,
  request: ReportRequest,
  signal?: AbortSignal,
): Promise<Gathered> {
  const { files, perimeters = [], closures, heading, radius, since } = request;
  const isSessionless = isDirect(request);
  const context = await dispatcherContext(workspace, { sessionId, isSessionless }, signal);
  const given = await layersOfFiles(files, context);
  for (const path of [perimeters].flat()) given.push((await retrieveFile(path, { type: 'wildfires' }, context)).layer);
  const queue = isSessionless ? undefined : await readQueue(workspace, sessionId, given, radius);
  const question = await questionOf(request, given, workspace, signal);
  const gathered = await gatherReport(
    {
      ...question,
      given: [...(question.given ?? []), ...(await closureFiles(closures, context))],
      checksAir: true,
      since:
        since === undefined ? undefined : (await openReplay(resolve(workspace.files.cwd, since)))(workspace.services),
      held: queue?.held,
      isOffline: !isSessionless,
      owner: isSessionless ? null : sessionId,
    },
    context,
  );
  const { report, warnings } = gathered;
  if (heading && !report.subject.hiker)
    warnings.push({ code: 'option-unused', message: '--heading does nothing without a position on a trail.' });
  return { ...gathered, warnings: distinct([...warnings, ...(queue?.warnings ?? [])]) };
}

export function dispatcherContext(
  workspace: Workspace,
  session: { sessionId: string; isSessionless: boolean },
  signal?: AbortSignal,
): ReturnType<Dispatcher['context']> {
  return new Dispatcher(workspace, { ...session, tools: [], isDirectCall: true }).context(signal);
}

/** A layer that has expired is a gap like one that failed. */
async function readQueue(
  { store }: Workspace,
  sessionId: string,
  perimeters: Layer[],
  radius = 0,
): Promise<{ held: Held; warnings: Warning[] }> {
  const session = await store.read(sessionId);
  const now = store.now();
  const layers = await queuedLayers(store, session);
  const failed = session.gaps.filter(({ type }) => hazardOfType(type));
  const expired = expiredLayers(session, now).map(({ layerId, type }) => ({
    type,
    status: 'unavailable' as const,
    message: `${layerId} expired after 30 minutes.`,
    at: now,
  }));
  if (!layers.some((layer) => layer.type === 'trail' || showsFire(layer)) && perimeters.length === 0) {
    const reasons = [...expired, ...failed].map(({ message }) => message);
    throw new UserError('empty-queue', ['No fires or trail are queued.', ...reasons].join(' '), {
      hint: 'Give a file, --trail NAME or --near PLACE, or queue a layer first.',
    });
  }
  const subject = subjectOf([...layers, ...perimeters], { lastKnown: lastKnown(session.memory, now) });
  const elsewhere = failed.filter(({ box }) => box && !concerns(subject, box));
  const gaps = [...failed.filter((gap) => !elsewhere.includes(gap)), ...expired.filter(showsFire)];
  const searched = searchedMiles([...layers, ...perimeters]);
  const warnings = [
    ...expired.map(({ message }) => ({ code: 'layer-expired', message })),
    ...elsewhere.map(({ message }) => ({ code: 'not-checked', message })),
  ];
  if (![...layers, ...gaps, ...perimeters].some(({ type }) => type === 'wildfires'))
    warnings.push({
      code: 'source-unavailable',
      message: 'No fire layer is queued. Run `ridgetext queue wildfire PLACE`.',
    });
  if (radius > searched)
    warnings.push({ code: 'radius-limited', message: `The queued fires reach only ${searched} miles.` });
  return { held: { layers, gaps }, warnings };
}

/** Whether a box is near the report's subject. A search that failed in another state is no gap in this report. */
function concerns({ spot, trail, area, radiusMiles }: Subject, box: Box): boolean {
  const asked = [spot?.box, trail?.route.box, area?.box].filter((each) => each !== undefined);
  return asked.length === 0 || asked.some((each) => overlaps(expand(each, radiusMiles), box));
}
