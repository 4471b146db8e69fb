// `turns replay`: a logged turn run again on its own session, data and clock, in a store that is thrown away.

import type { App } from '../../app/app.ts';
import { ignoreNamed, UserError } from '../../base/errors.ts';
import { Http } from '../../base/http.ts';
import { listOf, oneLine } from '../../base/text.ts';
import { LastSeen } from '../../engine/store/last-seen.ts';
import { mapKey } from '../../engine/store/map-files.ts';
import { scratchBackend } from '../../engine/store/scratch-backend.ts';
import { nextTurnId } from '../../engine/store/session.ts';
import type { Agent } from '../../engine/turn/arrival.ts';
import { replaysOf, type TurnLog } from '../../engine/turn/log/log.ts';
import { type LoggedTurn, stepsOf } from '../../engine/turn/log/logged-turn.ts';
import type { Recording } from '../../engine/turn/log/recorder.ts';
import { loadValue } from '../../engine/turn/log/stored-values.ts';
import type { Model } from '../../engine/turn/model/model.ts';
import { respond } from '../../engine/turn/respond.ts';
import { Trail } from '../../places/trails/trail.ts';
import { liveFeeds } from '../../wildfire/feeds/live.ts';
import { openReplay } from '../../wildfire/feeds/replay.ts';
import type { AlertOptions } from '../../wildfire/watch/alerts/alert.ts';
import { findAlert } from '../../wildfire/watch/alerts/alert.ts';
import { RecordedData } from './recorded-data.ts';
import { answersIn, playBack, type RecordedAnswer } from './recorded-model.ts';

export type TurnRun = Pick<LoggedTurn, 'parts' | 'maps' | 'responder' | 'status' | 'ms' | 'usage' | 'error'> & {
  /** Each call, with its input. */
  tools: string[];
  /** Of each draft: its fault, or "accepted". */
  drafts: string[];
};

export interface Replayed {
  turnId: string;
  /** Whether it sent the same parts and the same picture. */
  same: boolean;
  /** Null when neither has one, or the first is gone. */
  samePicture: boolean | null;
  before: TurnRun;
  after: TurnRun;
  /** What has changed since the turn was recorded, which may be why the replies differ. */
  notes: string[];
  /** Where the new run is logged. Null for one that only repeated the first. */
  loggedAs: { session: string; turnId: string } | null;
}

type LogEntryArguments = Parameters<TurnLog['save']>;

export async function openRecorded(
  app: App,
  sessionId: string,
  id: string,
): Promise<{ turn: LoggedTurn; recording: Recording }> {
  const { turn, recording } = await app.turns.open(sessionId, id);
  if (recording)
    return { turn, recording: checkedAssistant(await loadValue(app.store, recording, Trail.unpack), app, turn) };
  throw new UserError('turn-not-recorded', `Only the text and reply of ${turn.turnId} were kept, and not its data.`, {
    hint: 'Send its text again with `ridgetext chat`.',
  });
}

/** Another assistant's tools would give another reply, and pass it off as what this turn now does. */
function checkedAssistant(recording: Recording, { ownAssistant }: App, { turnId }: LoggedTurn): Recording {
  const [then, now] = [recording.assistant, ownAssistant?.name ?? 'RidgeText'];
  if (then === now) return recording;
  throw new UserError('wrong-assistant', `${turnId} was answered by ${oneLine(then)}, not by ${oneLine(now)}.`, {
    hint: then === 'RidgeText' ? 'Leave out --assistant.' : 'Give its module with --assistant.',
  });
}

export function liveModel({ model }: App, flag: string): Model {
  if (model) return model;
  throw new UserError('missing-key', `${flag} asks the model, which needs ANTHROPIC_API_KEY and a network.`, {
    hint: `Set the key, or leave out ${flag}.`,
  });
}

export async function replayTurn(
  app: App,
  sessionId: string,
  id: string,
  { live, signal }: { live?: boolean; signal?: AbortSignal },
): Promise<Replayed> {
  const { turn: before, recording } = await openRecorded(app, sessionId, id);
  const playback = recording.model && playBack(recording.model, answersOf(before, recording));
  const model = live
    ? { ...liveModel(app, '--live'), prompt: app.config.prompt ?? recording.model?.prompt }
    : playback?.model;
  const data = new RecordedData(recording);
  const entries: LogEntryArguments[] = [];
  const agent: Agent = {
    ...(await appAsRecorded(app, sessionId, recording, data)),
    model,
    logsTurns: true,
    turns: { save: async (...entry) => void entries.push(entry) },
  };
  // A turn that fails is logged too, and that is a result like any other.
  const { alert } = recording.options;
  const running = alert
    ? alertAgain(agent, sessionId, { ...(alert as AlertOptions), signal })
    : respond(agent, sessionId, before.text, { ...recording.options, signal });
  const reply = await running.catch((error) => (entries.length > 0 ? undefined : Promise.reject(error)));
  const [saved] = entries;
  const after = saved?.[1] ?? { ...before, ...reply, turnId: before.turnId, steps: [] };
  const samePicture = await isSamePicture(app, before, after);
  const same =
    JSON.stringify(before.parts) === JSON.stringify(after.parts) &&
    samePicture !== false &&
    before.error?.code === after.error?.code;

  // A picture that is no different is not worth keeping twice.
  const isRepeat = same && !live && (samePicture === true || !after.maps?.length);
  const drawn = (await agent.store.read(sessionId)).maps.filter(
    ({ path }) => !recording.session.maps.some((map) => map.path === path),
  );
  const loggedAs = saved && !isRepeat ? await logReplay(app, saved, drawn) : null;
  if (isRepeat) for (const { path } of drawn) await app.mapFiles.remove(mapKey(path));
  const notes = [
    ...(live ? [] : (playback?.misfits() ?? [])).map((clause) => `Since it was recorded, ${clause}.`),
    ...(!live && app.config.prompt ? ['The recorded answers do not heed --prompt. Add --live to try it.'] : []),
    ...(data.unrecorded.size > 0
      ? [`It asked for what the turn had not read: ${listOf([...data.unrecorded], 'and')}.`]
      : []),
  ];
  const sides = { before: toTurnRun(before), after: toTurnRun(isRepeat ? { ...after, maps: before.maps } : after) };
  return { turnId: before.turnId, same, samePicture, ...sides, notes, loggedAs };
}

/** Runs a watch's check again. An alert logs its own turn; the empty result is used when today's code sends none. */
async function alertAgain(...occasion: Parameters<typeof findAlert>): Promise<Pick<LoggedTurn, 'parts' | 'maps'>> {
  await (await findAlert(...occasion))?.confirm();
  return { parts: [], maps: [] };
}

/**
 * The recorded answers. A queued text was read on arrival, with an earlier history, so that request is not compared.
 */
function answersOf({ steps }: LoggedTurn, { options }: Recording): RecordedAnswer[] {
  return answersIn(steps).map((answer) =>
    answer.role === 'reader' && options.sentAt ? { ...answer, asked: undefined } : answer,
  );
}

/** The app as the turn found it, with no way to the network or the session. */
async function appAsRecorded(app: App, sessionId: string, recording: Recording, data: RecordedData): Promise<App> {
  const now = (): number => recording.now;
  const store = app.store.with({ backend: scratchBackend(app.store.backend), now });
  await store.update(sessionId, (session) => Object.assign(session, structuredClone(recording.session)));
  const http = Http.unplugged(app.config.secrets);
  const services = { ...app.services, http, lastSeen: new LastSeen(store.backend), tape: data.tape };
  const { folder, origin } = recording.feeds ?? {};
  const standIn = (folder && (await openReplay(folder).catch(ignoreNamed))?.(services)) || liveFeeds(services);
  const feeds = data.feeds(standIn);
  return {
    ...app,
    store,
    services,
    mapFiles: app.mapFiles.withoutUploads(),
    base: recording.base,
    isReplay: !!origin,
    feeds: async () => feeds,
  };
}

async function isSamePicture({ mapFiles }: App, ...turns: Pick<LoggedTurn, 'maps'>[]): Promise<boolean | null> {
  const [first, second] = turns.map(({ maps }) => maps?.[0]);
  if (!first || !second) return first === second ? null : false;
  const [old, fresh] = await Promise.all([first, second].map((path) => mapFiles.read({ path })));
  return old && fresh ? old.equals(fresh) : null;
}

async function logReplay(
  { store, turns }: App,
  [sessionId, turn, recording, redact]: LogEntryArguments,
  maps: { path: string }[],
): Promise<NonNullable<Replayed['loggedAs']>> {
  const session = replaysOf(sessionId);
  const turnId = await store.update(session, nextTurnId);
  await Promise.all(maps.map(({ path }) => store.claim(session, mapKey(path))));
  await turns.save(session, { ...turn, turnId }, recording, redact);
  return { session, turnId };
}

function toTurnRun({ parts, maps, responder, status, ms, usage, error, steps }: LoggedTurn): TurnRun {
  const tools = stepsOf(steps, 'tool').map(({ name, input }) => `${name} ${JSON.stringify(input ?? {})}`);
  const drafts = stepsOf(steps, 'draft').map(({ rejected }) => rejected ?? 'accepted');
  return { parts, maps, responder, status, tools, drafts, ms, usage, error };
}
