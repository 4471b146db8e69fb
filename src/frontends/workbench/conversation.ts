// Plays one conversation of a test file, in a session of its own and on a clock that moves only when the file says.

import { type App, withAssistant, withData } from '../../app/app.ts';
import { packagePath } from '../../base/package.ts';
import { listOf } from '../../base/text.ts';
import { MINUTE } from '../../base/time.ts';
import { LastSeen } from '../../engine/store/last-seen.ts';
import { scratchBackend } from '../../engine/store/scratch-backend.ts';
import type { Session } from '../../engine/store/session.ts';
import { eraseSession } from '../../engine/store/sessions.ts';
import type { Usage } from '../../engine/turn/log/logged-turn.ts';
import type { Model } from '../../engine/turn/model/model.ts';
import { readPrompt } from '../../engine/turn/model/prompt-file.ts';
import { respond } from '../../engine/turn/respond.ts';
import type { LonLat } from '../../geo/box.ts';
import { failuresOf, type UnmetExpectation } from './expectations.ts';
import { answersIn, playBack, type RecordedAnswer } from './recorded-model.ts';
import type { Given, TestConversation } from './test-file.ts';

export interface RecordedTurn {
  say: string;
  answers: RecordedAnswer[];
}

/** Who answers: the model, a recording of it, or with neither the keyword responder. */
export interface Responder {
  live?: Model;
  recorded?: Omit<Model, 'send'> & { turns: RecordedTurn[] };
}

export interface TestedTurn {
  say: string;
  line: number;
  session: string;
  /** Null when nothing was sent. */
  turnId: string | null;
  passed: boolean;
  failures: UnmetExpectation[];
  parts: string[];
  ms: number;
  usage: Usage;
}

export async function playConversation(
  given: App,
  session: string,
  conversation: TestConversation,
  { live, recorded }: Responder,
  signal?: AbortSignal,
): Promise<{ results: TestedTurn[]; recorded: RecordedTurn[] }> {
  const app = await appFor(conversation, given);
  const { data = app.config.data ?? packagePath('samples'), tools, always } = conversation;
  const prompt = app.config.prompt ?? (conversation.prompt && (await readPrompt(conversation.prompt, app.config.cwd)));
  let now = app.store.now();
  const store = app.store.with({ now: () => now });
  // What an earlier run saw in the folder must not be recalled in this one.
  const services = { ...app.services, lastSeen: new LastSeen(scratchBackend(store.backend)) };
  const agent = { ...withData({ ...app, services }, data), store, logsTurns: true };
  // An unreadable replay folder is a mistake in the test file, so it throws here and does not become a reply.
  await agent.feeds();
  await eraseSession(app, session);
  await store.repair(session, (fresh) => {
    fresh.memory = { device: conversation.device };
    remember(fresh, conversation.given ?? {}, now);
  });

  const played = { results: [] as TestedTurn[], recorded: [] as RecordedTurn[] };
  for (const [at, { say, line, minutesLater = 0, expect = {} }] of conversation.turns.entries()) {
    now += minutesLater * MINUTE;
    const isRecorded = recorded?.turns[at]?.say === say;
    const playback = recorded && playBack({ ...recorded, prompt }, isRecorded ? recorded.turns[at].answers : []);
    const model = live ? { ...live, prompt } : playback?.model;
    const reply = await respond({ ...agent, model }, session, say, { tools, signal });
    const misfits = playback?.misfits() ?? [];
    const failures = [
      ...(misfits.length > 0 ? [noLongerFits(isRecorded ? misfits : ['this text is not in it'])] : []),
      ...[...always, expect].flatMap((expectations) => failuresOf(expectations, reply)),
    ];
    const { turnId, parts, ms, usage } = reply;
    played.results.push({ say, line, session, turnId, passed: failures.length === 0, failures, parts, ms, usage });
    played.recorded.push({
      say,
      answers: model && turnId ? answersIn((await app.turns.get(session, turnId)).steps) : [],
    });
  }
  // Undo any STOP: no person is behind a test session, and an opted-out session can never be erased.
  await store.update(session, ({ memory }) => Object.assign(memory, { optedOut: undefined }));
  return played;
}

export async function appFor({ assistant }: TestConversation, app: App): Promise<App> {
  return assistant ? withAssistant(app, assistant) : app;
}

function noLongerFits(misfits: string[]): UnmetExpectation {
  return {
    check: 'recording',
    expected: 'one that fits',
    got: `it no longer fits: ${listOf(misfits, 'and')}. Run --record again`,
  };
}

function remember(session: Session, given: Given, now: number): void {
  const {
    position,
    positionName: name,
    minutesAgo = 0,
    near = position,
    exchanges = [],
    layersMade = 0,
    mapsMade = 0,
    ...settings
  } = given;
  // A recorded model names layers and maps by their numbers.
  Object.assign(session, { counter: layersMade, mapCounter: mapsMade });
  const toPoint = ([lat, lon]: [number, number]): LonLat => [lon, lat];
  Object.assign(session.memory, settings, {
    position: position && { point: toPoint(position), name, at: now - minutesAgo * MINUTE },
    near: near && toPoint(near),
  });
  session.history = exchanges.map(({ say: text, reply }) => ({ text, reply, at: now, turnId: 'given' }));
}
