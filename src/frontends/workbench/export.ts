// `turns export`: real turns as a test file, with their model answers and, if it has no folder, their data.

import { lstat, rm } from 'node:fs/promises';
import { basename, dirname, relative, resolve } from 'node:path';
import { Document, visit } from 'yaml';
import type { App } from '../../app/app.ts';
import { toOutputError, UserError, type Warning } from '../../base/errors.ts';
import { ifPresent, writeWhole } from '../../base/files.ts';
import { Http } from '../../base/http.ts';
import { packagePath } from '../../base/package.ts';
import type { Tape } from '../../base/tape.ts';
import { oneLine, round } from '../../base/text.ts';
import { MINUTE } from '../../base/time.ts';
import { sentencesOf } from '../../engine/sms/parts.ts';
import { scratchBackend } from '../../engine/store/scratch-backend.ts';
import { eraseSession } from '../../engine/store/sessions.ts';
import { TurnLog } from '../../engine/turn/log/log.ts';
import { type LoggedTurn, stepsOf } from '../../engine/turn/log/logged-turn.ts';
import type { Recording } from '../../engine/turn/log/recorder.ts';
import type { LonLat } from '../../geo/box.ts';
import { playConversation } from './conversation.ts';
import { saveRecordedData } from './export-data.ts';
import { answersIn } from './recorded-model.ts';
import { besideTest, recordingPath, writeRecording } from './recording-file.ts';
import { openRecorded } from './replay.ts';
import { type Given, readTestFile } from './test-file.ts';

export interface Exported {
  path: string;
  turnIds: string[];
  /** All that was written, the test first. */
  files: string[];
  /** Whether the test passes as it stands. */
  passes: boolean;
  warnings: Warning[];
}

interface ExportedTurn {
  turn: LoggedTurn;
  recording: Recording;
}

const TRIAL = 'export';
const SENTENCES_EXPECTED = 3;
const EXCHANGES_GIVEN = 3;
const DATA_STAMP = /^(SAMPLE|ARCHIVE) \d/;

export async function exportTurns(
  app: App,
  sessionId: string,
  ids: string[],
  { output, signal }: { output: string; signal?: AbortSignal },
): Promise<Exported> {
  const { cwd, assistantFile } = app.config;
  const path = resolve(cwd, output);
  const [dataPath, promptPath] = ['data', 'prompt.txt'].map((ending) => besideTest(path, ending));
  await checkFree([path, recordingPath(path), dataPath, promptPath]);
  const sources: ExportedTurn[] = [];
  for (const id of ids) sources.push(await openRecorded(app, sessionId, id));
  const alert = sources.find(({ recording }) => recording.options.alert);
  if (alert)
    throw new UserError('turn-not-recorded', `${alert.turn.turnId} is a watch's alert, and a test is made of texts.`, {
      hint: `Leave it out, or run it again with \`ridgetext turns replay ${alert.turn.turnId}\`.`,
    });
  const model = sources.find(({ recording }) => recording.model)?.recording.model;

  const files = [path];
  try {
    const folder = await sharedReplayFolder(sources);
    const isSaved =
      !folder &&
      (await saveRecordedData(
        app,
        dataPath,
        sources.map(({ recording }) => recording),
      ));
    if (isSaved) files.push(dataPath);
    if (model?.prompt) {
      files.push(promptPath);
      await writeWhole(promptPath, `${model.prompt}\n`);
    }
    const data = isSaved ? dataPath : (folder ?? packagePath('samples'));
    const settings = {
      data: data === packagePath('samples') ? 'sample' : relative(dirname(path), data).replace(/^(sample)?$/i, './$1'),
      prompt: model?.prompt && basename(promptPath),
      assistant: assistantFile && relative(dirname(path), resolve(cwd, assistantFile)),
    };
    await writeWhole(path, toYaml(sources, settings));

    // The test is played once, to see that it passes and to fingerprint the requests that it now makes.
    const [conversation] = (await readTestFile(path, app.config.cwd)).conversations;
    const turns = sources.map(({ turn }, at) => ({
      say: conversation.turns[at].say,
      answers: answersIn(turn.steps).map(({ asked: _, ...answer }) => answer),
    }));
    const trial = forTrial(app);
    const responder = { recorded: model && { ...model, turns } };
    const { results, recorded } = await playConversation(trial, TRIAL, conversation, responder, signal).finally(() =>
      eraseSession(trial, TRIAL),
    );
    if (model)
      files.push(await writeRecording(path, { model: model.main, smallModel: model.small, conversations: [recorded] }));
    const passes = results.every(({ passed }) => passed);
    return { path, turnIds: sources.map(({ turn }) => turn.turnId), files, passes, warnings: passes ? [] : [DIFFERS] };
  } catch (error) {
    for (const file of files) await rm(file, { recursive: true, force: true }).catch(() => undefined);
    throw toOutputError(error, output);
  }
}

/** An app that stores nothing, writes none of the user's files, and has no network. */
function forTrial(app: App): App {
  const store = app.store.with({ backend: scratchBackend(app.store.backend) });
  const tape: Tape = (key, read) => (key.startsWith('export ') ? Promise.resolve(undefined as never) : read());
  return {
    ...app,
    config: { ...app.config, prompt: undefined },
    store,
    turns: new TurnLog(store),
    mapFiles: app.mapFiles.withoutUploads(),
    base: 'auto',
    services: { ...app.services, http: Http.unplugged(app.config.secrets), tape },
  };
}

const DIFFERS = {
  code: 'export-differs',
  message:
    'The test does not pass as it stands; `ridgetext test` shows how. Export a follow-up together with the turns before it, as in `turns export turn-0 turn-1`. One folder cannot hold two places or two days of live data.',
};

async function checkFree(paths: string[]): Promise<void> {
  for (const path of paths) {
    if (await ifPresent(lstat(path)).catch((error) => Promise.reject(toOutputError(error, path))))
      throw new UserError('file-exists', `${oneLine(path)} exists.`, {
        hint: 'Choose another name, or delete it first.',
      });
  }
}

/** The replay folder that they all read, if it is still there. */
async function sharedReplayFolder(sources: ExportedTurn[]): Promise<string | undefined> {
  const [folder, ...others] = new Set(sources.flatMap(({ recording: { feeds } }) => (feeds ? [feeds.folder] : [])));
  return folder && others.length === 0 && (await ifPresent(lstat(folder))) ? folder : undefined;
}

function toYaml(sources: ExportedTurn[], settings: object): string {
  const [{ recording: first }] = sources;
  const { device = first.session.memory.device, tools } = first.options;
  const turns = sources.map(({ turn, recording }, at) => ({
    say: turn.text,
    minutesLater:
      Math.max(0, Math.round((recording.now - (sources[at - 1]?.recording.now ?? Infinity)) / MINUTE)) || undefined,
    expect: expectationsOf(turn),
  }));
  const given = givenOf(first);
  const hasGiven = Object.values(given).some(Boolean);
  const document = new Document({
    ...settings,
    device,
    tools: tools === 'data' ? tools : undefined,
    given: hasGiven ? given : undefined,
    turns,
  });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every((item) => /^[\w.-]+$/.test(String(item)));
    },
  });
  document.commentBefore = ' What was sent, as a start. Cut it down to what must stay true.';
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** The leading facts, and not the model's own words, which a new recording would change. */
function expectationsOf({ steps, responder, status, maps, emergency, parts }: LoggedTurn): object {
  const sentences = stepsOf(steps, 'compose')
    .flatMap((step) => step.sentences)
    .flatMap(({ text, by }) => sentencesOf(text).map((sentence) => ({ text: sentence.trim(), by })))
    .filter(({ text }) => !DATA_STAMP.test(text));
  const facts = sentences.filter(({ by }) => by === 'code');
  const tools = stepsOf(steps, 'tool').map(({ name }) => name);
  return {
    tools: tools.length > 0 ? tools : undefined,
    contains: (facts.length > 0 ? facts : sentences).slice(0, SENTENCES_EXPECTED).map(({ text }) => text),
    responder: responder ?? undefined,
    status: status ?? undefined,
    map: !!maps?.length,
    emergency: emergency || undefined,
    maxParts: parts.length > 1 ? parts.length : undefined,
  };
}

/** What the session knew before the first of the turns. */
function givenOf({ session: { memory, history, counter, mapCounter }, now }: Recording): Given {
  const { position, near, heading, trail, language, units } = memory;
  const latLon = (point?: LonLat): [number, number] | undefined => point && [round(point[1], 6), round(point[0], 6)];
  const exchanges = history
    .filter(({ reply }) => reply)
    .slice(-EXCHANGES_GIVEN)
    .map(({ text: say, reply }) => ({ say, reply }));
  return {
    position: latLon(position?.point),
    positionName: position?.name,
    minutesAgo: (position && Math.max(0, Math.round((now - position.at) / MINUTE))) || undefined,
    near: String(near) === String(position?.point) ? undefined : latLon(near),
    heading,
    trail,
    language,
    units,
    layersMade: counter || undefined,
    mapsMade: mapCounter || undefined,
    exchanges: exchanges.length > 0 ? exchanges : undefined,
  };
}
