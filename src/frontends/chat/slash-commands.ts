// The chat screen's slash commands. They never reach the model.

import { spawn } from 'node:child_process';
import chalk from 'chalk';
import type { App } from '../../app/app.ts';
import { UserError } from '../../base/errors.ts';
import { describeBytes, oneLine, plural, truncate } from '../../base/text.ts';
import { describeAge } from '../../base/time.ts';
import { liveDatasets } from '../../engine/store/datasets.ts';
import { findMap, liveLayers } from '../../engine/store/queue.ts';
import { type LayerRef, type SavedMap, type Session, startAfresh } from '../../engine/store/session.ts';
import { faultsOf } from '../../maps/contents.ts';
import { timelineOf } from '../workbench/timeline.ts';
import { type Display, PROMPT_ROWS, type ScreenEntry } from './display.ts';
import { columnsToFit, previewOf } from './preview.ts';
import { cut, noteRows, textRows, warningRows } from './rows.ts';

interface SlashContext {
  app: App;
  sessionId: string;
  display: Display;
}

export interface SlashCommand {
  name: string;
  does: string;
  /** For a command that takes an id: those that Tab offers. */
  ids?(session: Session): string[];
  /** Gives plain text to wrap, or an entry that is already laid out. */
  run(context: SlashContext, id: string): Promise<string | ScreenEntry>;
}

const TURNS_OFFERED = 20;

const mapIds = ({ maps }: Session): string[] => maps.map(({ mapId }) => mapId);

const turnIds = ({ turnCounter }: Session): string[] =>
  Array.from({ length: Math.min(turnCounter, TURNS_OFFERED) }, (_, back) => `turn-${turnCounter - 1 - back}`).reverse();

export const COMMANDS: SlashCommand[] = [
  { name: '/map', does: 'show the last map, as large as the terminal allows', ids: mapIds, run: showMap },
  { name: '/open', does: 'open the last map in an image viewer', ids: mapIds, run: openMap },
  { name: '/turn', does: 'show the last turn, step by step', ids: turnIds, run: showTurn },
  { name: '/layers', does: 'what is queued, and what the last map holds', run: listLayers },
  { name: '/reset', does: 'forget this conversation and its layers', run: reset },
  { name: '/help', does: 'what to text, the commands and the keys', run: async (context) => help(context) },
  // Listed for help only: use-line.ts quits at once, without waiting for a turn.
  { name: '/quit', does: 'leave', run: async () => '' },
];

export function isCommand(text: string): boolean {
  return /^\/[a-z]*( |$)/i.test(text);
}

export function usageOf({ name, ids }: SlashCommand): string {
  return ids ? `${name} [ID]` : name;
}

export async function runSlashCommand(text: string, context: SlashContext): Promise<ScreenEntry> {
  const [name, ...ids] = text.toLowerCase().split(/\s+/);
  const command = COMMANDS.find((each) => each.name === name);
  if (!command) throw new UserError('bad-usage', `There is no ${truncate(name, 40)}.`, { hint: 'Try /help.' });
  if (ids.length > (command.ids ? 1 : 0))
    throw new UserError('bad-usage', `That is too much for ${name}.`, { hint: `Try ${usageOf(command)}.` });
  const shown = await command.run(context, ids[0] ?? 'last');
  return typeof shown === 'string' ? { rows: textRows(shown, context.display.columns) } : shown;
}

const HOW_TO_ASK = `Text as a hiker would: "fires near Stevens Pass", "fires 47.43,-121.41".
Then: "zoom in", "satellite", "add hotspots", "lose the trail".`;

function help({ app }: SlashContext): string {
  return [
    app.ownAssistant?.wordsFor({}).help ?? HOW_TO_ASK,
    ...COMMANDS.map((command) => `  ${usageOf(command).padEnd(12)}${command.does}`),
    'Tab completes a command or an ID. Up and Down recall messages.',
    'Ctrl-C cancels a turn, or else clears the line, or else leaves.',
  ].join('\n');
}

async function showMap({ app, sessionId, display }: SlashContext, id: string): Promise<string | ScreenEntry> {
  const { columns, rows, graphics } = display;
  const map = await savedMap(app, sessionId, id);
  if (graphics === 'none') return `A map needs a terminal with colour. /open shows it, or see ${oneLine(map.path)}`;
  const image = await app.mapFiles.read(map);
  if (!image) throw new UserError('map-not-found', `The image of ${map.mapId} is gone.`, { hint: 'Ask for it again.' });
  const tail = ` · made ${describeAge(app.store.now() - map.createdAt)} ago · /open for detail`;
  const caption = [
    ...noteRows(cut(`${map.mapId}: ${map.title}`, columns - tail.length) + tail, columns),
    ...mapWarnings(map).flatMap((flaw) => warningRows(flaw, columns)),
  ];
  const width = await columnsToFit(image, { columns, rows: rows - PROMPT_ROWS - caption.length });
  return { rows: caption, picture: await previewOf(image, width, graphics) };
}

/**
 * Repeats a map's warnings as text: its banner is unreadable in blocks, and a map that lacks a feed looks free of fire.
 */
function mapWarnings({ layers, gaps, expired = [] }: SavedMap): string[] {
  return [
    ...faultsOf({ layers: [], gaps, expired }).map(({ message }) => message),
    ...layers
      .filter(({ status }) => status !== 'ok')
      .map(({ title, status }) => `${title}: ${status.replace('-', ' ')}.`),
  ];
}

/** The path is an argument of its own, and never passes through a shell. */
async function openMap({ app, sessionId }: SlashContext, id: string): Promise<string> {
  const { path } = await savedMap(app, sessionId, id);
  const opener = { darwin: 'open', win32: 'explorer' }[process.platform as string] ?? 'xdg-open';
  const viewer = spawn(opener, [path], { stdio: 'ignore', detached: true });
  viewer.unref();
  return new Promise((resolve) => {
    viewer.on('spawn', () => resolve(`Opening ${path}`));
    viewer.on('error', () => resolve(`Could not run ${opener}. The map is at ${path}`));
  });
}

async function savedMap({ store }: App, sessionId: string, id: string): Promise<SavedMap> {
  const session = await store.read(sessionId);
  if (session.maps.length === 0)
    throw new UserError('map-not-found', 'There is no map yet.', { hint: 'Ask a question first: /help shows how.' });
  return findMap(session, id);
}

async function showTurn({ app, sessionId, display }: SlashContext, id: string): Promise<string | ScreenEntry> {
  const turn = await app.turns.get(sessionId, id).catch((error) => {
    // The log's own hint would send them to `ridgetext chat`, where they are.
    if (id === 'last' && error instanceof UserError && error.code === 'turn-not-found') return undefined;
    throw error;
  });
  if (!turn) return 'There is no turn yet. Ask a question first: /help shows how.';
  return { rows: timelineOf(turn, { width: display.columns, paint: chalk }).split('\n') };
}

async function reset({ app, sessionId }: SlashContext): Promise<string> {
  await app.store.repair(sessionId, (session) => {
    // No id is ever used twice.
    const { counter, mapCounter, turnCounter } = session;
    startAfresh(session, { counter, mapCounter, turnCounter, watchCounter: session.watchCounter });
  });
  return 'The conversation, its layers and any watch are forgotten. Its turns stay in the log until they expire, or `ridgetext sessions rm` erases them.';
}

async function listLayers({ app: { store }, sessionId }: SlashContext): Promise<string> {
  const session = await store.read(sessionId);
  const lastMap = session.maps.at(-1);
  const datasets = liveDatasets(session, store.now()).map(
    ({ datasetId, title, rowCount }) => `${datasetId}: ${title}, ${plural(rowCount, 'row')}`,
  );
  const describe = ({ layerId, title, featureCount, bytes }: LayerRef): string =>
    `${layerId}: ${title}, ${plural(featureCount, 'feature')}, ${describeBytes(bytes)}`;
  const group = (heading: string, rows: string[]): string =>
    `${heading}:${rows.map((row) => `\n  ${oneLine(row)}`).join('') || ' nothing'}`;
  return [
    ...(datasets.length > 0 ? [group('Datasets', datasets)] : []),
    group('Queued', liveLayers(session, store.now()).map(describe)),
    ...(lastMap ? [group(`On ${lastMap.mapId}`, lastMap.layers.map(describe))] : []),
  ].join('\n');
}
