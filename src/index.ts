// The library. bin/library.mjs loads it, and `npm run types` declares its exports for users, in bin/library.d.mts.

import { z } from 'zod';
import { openApp } from './app/app.ts';
import type { AppSettings } from './app/config.ts';
import { toolsOf } from './app/tools.ts';
import { UserError } from './base/errors.ts';
import type { ToolResult } from './base/result.ts';
import { TEXT } from './commands/options/kinds.ts';
import { RENDER_OPTIONS, type RenderOptions } from './commands/options/render.ts';
import { REPORT_OPTIONS, type ReportOptions } from './commands/options/report.ts';
import { requestOf } from './commands/options/table.ts';
import { TURNS_OPTIONS, type TurnsOptions } from './commands/options/turns.ts';
import { type RenderedMap, scriptRender } from './commands/render.ts';
import { refuseStdout } from './commands/render-checks.ts';
import { type ScriptReport, scriptReport } from './commands/report.ts';
import { deliverAll } from './commands/watch.ts';
import type { Device } from './engine/sms/parts.ts';
import { Dispatcher } from './engine/tools/dispatch.ts';
import { definitionOf, type ToolDefinition } from './engine/tools/tool.ts';
import type { LoggedTurn, TurnSummary } from './engine/turn/log/logged-turn.ts';
import type { Reply } from './engine/turn/reply.ts';
import { respond } from './engine/turn/respond.ts';
import {
  type AssistantDefinition,
  type DefinedAssistant,
  isOwnTool,
  defineAssistant as makeAssistant,
} from './toolkit/custom/define-assistant.ts';
import { defineSource as makeSource } from './toolkit/custom/define-source.ts';
import { defineTool as makeTool, type ToolSpecification } from './toolkit/custom/define-tool.ts';
import type { DefinedTool, SourceDefinition } from './toolkit/custom/definition.ts';
import { isAssistant } from './toolkit/custom/load.ts';
import type { AlertJson } from './wildfire/watch/alerts/alert.ts';

export type { Warning } from './base/errors.ts';
export type { SourceReport, Status } from './base/status.ts';
export type { Step, Usage } from './engine/turn/log/logged-turn.ts';
export type { ToolContext } from './toolkit/custom/define-tool.ts';
export type { SourceContext, SourceData } from './toolkit/custom/definition.ts';
export type { OrderJson as ReportedOrder } from './wildfire/hazards/agencies/json.ts';
export type { ClosureJson as ReportedClosure } from './wildfire/hazards/closure/hazard.ts';
export type { ZoneJson as ReportedZone } from './wildfire/hazards/evacuation/hazard.ts';
export type { FireJson as ReportedFire } from './wildfire/hazards/fire/json.ts';
export type { DetectionJson as ReportedHeat } from './wildfire/hazards/heat/json.ts';
export type {
  AirJson as ReportedAir,
  FindingJson as Finding,
  TrailJson as ReportedTrail,
} from './wildfire/report/json.ts';
export type {
  AlertJson as Alert,
  AssistantDefinition,
  DefinedAssistant as Assistant,
  DefinedTool as Tool,
  Library as App,
  LoggedTurn,
  RenderedMap,
  RenderOptions,
  Reply,
  ReportOptions,
  ScriptReport as Report,
  SourceDefinition as Source,
  ToolDefinition,
  ToolSpecification,
  TurnSummary,
};
export { UserError, z };

// These annotations hide the engine's own types from the library's declarations.

/** Makes a source, with its `retrieve_*` tool, from a function that gives GeoJSON. */
export const defineSource: <Input>(source: SourceDefinition<Input>) => DefinedTool = makeSource;

/** Makes a tool that answers a question, from a function that reads stored layers and states facts. */
export const defineTool: <Input>(tool: ToolSpecification<Input>) => DefinedTool = makeTool;

/** Makes an assistant, to take the place of ours, from a prompt and your own sources and tools. */
export const defineAssistant: (assistant: AssistantDefinition) => DefinedAssistant = makeAssistant;

export interface AppOptions extends Omit<AppSettings, 'assistant' | 'now' | 'progress'> {
  /** Offered to the model beside the assistant's own. */
  tools?: DefinedTool[];
  /** Takes the place of ours. A string is a module that exports one. */
  assistant?: DefinedAssistant | string;
}

export interface CallOptions {
  /** Default: "default". */
  session?: string;
  signal?: AbortSignal;
}

interface Library {
  /** Answers one text, as `ridgetext chat --json` does. The model reads files only given `cwd`, `allow` or `tools`. */
  respond(text: string, options?: CallOptions & { device?: Device; tools?: 'maps' | 'data' }): Promise<Reply>;
  /** The definitions to give a model of your own. */
  tools(set?: 'maps' | 'data'): ToolDefinition[];
  /** What a model would see. A failure is `{ error: { code, message, hint } }`. Calls take effect in the order made. */
  callTool(name: string, input?: unknown, options?: CallOptions): Promise<ToolResult>;
  /** Draws files and feeds, or with none of them the session's queue, as `ridgetext render --json` does. */
  render(options?: CallOptions & RenderOptions): Promise<RenderedMap>;
  /** Measures fires from files, a trail or a place, or else the session's queue, as `ridgetext report --json` does. */
  report(options?: CallOptions & ReportOptions): Promise<ScriptReport>;
  /** Logged turns, newest last, as `ridgetext turns --json` does. */
  turns(options?: Pick<CallOptions, 'session'> & TurnsOptions): Promise<TurnSummary[]>;
  /** One logged turn with its steps, by its id or as "last". */
  turn(id: string, options?: CallOptions): Promise<LoggedTurn>;
  /** As `ridgetext watch check --json`. The alerts that it returns count as delivered, so you must send them. */
  checkWatches(
    options?: CallOptions & {
      all?: boolean;
      /** For a session that could not be checked. By default it is a process warning. */
      onError?(session: string | undefined, error: Error & { code: string }): void;
    },
  ): Promise<AlertJson[]>;
  close(): Promise<void>;
}

/** Opens the store. Each option overrides its environment variable. */
export async function createApp(options: AppOptions = {}): Promise<Library> {
  const { tools = [], assistant, ...settings } = options;
  const isFile = typeof assistant === 'string';
  if (!tools.every(isOwnTool) || !(isFile || !assistant || isAssistant(assistant)))
    throw new UserError('bad-usage', 'createApp was given a plain object as a tool or an assistant.', {
      hint: 'Pass it through defineSource, defineTool or defineAssistant first.',
    });
  const app = await openApp(
    { ...settings, assistant: isFile ? assistant : undefined },
    { ownTools: tools, ownAssistant: isFile ? undefined : assistant },
  );
  const all = toolsOf(app, 'all');
  // Strangers may write the texts, so the model reads no file unless the caller has named a folder for it.
  const usualTools = settings.cwd || settings.allow?.length ? 'maps' : 'sms';

  // A session's calls share a dispatcher while any is under way, which keeps them in order.
  const busy = new Map<string, { dispatcher: Dispatcher; calls: number }>();
  async function callTool(
    name: string,
    input?: unknown,
    { session = 'default', signal }: CallOptions = {},
  ): Promise<ToolResult> {
    const entry = busy.get(session) ?? {
      dispatcher: new Dispatcher(app, { sessionId: session, tools: all }),
      calls: 0,
    };
    busy.set(session, entry);
    entry.calls++;
    const { result } = await entry.dispatcher.call({ name, input }, signal);
    if (--entry.calls === 0) busy.delete(session);
    return result;
  }

  return {
    respond: (text, { session = 'default', tools = usualTools, ...rest } = {}) =>
      respond(app, session, text, { ...rest, tools }),
    tools: (set) => toolsOf(app, set).map(definitionOf),
    callTool,
    render: async ({ session = 'default', signal, ...rest } = {}) => {
      refuseStdout(rest);
      return scriptRender(app, session, requestOf(RENDER_OPTIONS, rest, 'render'), signal);
    },
    report: async ({ session = 'default', signal, ...rest } = {}) =>
      scriptReport(app, session, requestOf(REPORT_OPTIONS, rest, 'report'), signal),
    async turns(given = {}) {
      const table = { ...TURNS_OPTIONS, session: { kind: TEXT, default: 'default' } };
      const { session, all, ...query } = requestOf(table, given, 'turns');
      return app.turns.list({ ...query, sessionId: all ? undefined : session });
    },
    turn: (id, { session = 'default' } = {}) => app.turns.get(session, id),
    checkWatches: ({ session = 'default', all, onError = warnUnchecked, signal } = {}) =>
      deliverAll(app, { sessionId: all ? undefined : session, onError, signal }),
    close: app.close,
  };
}

function warnUnchecked(session: string | undefined, { message }: Error): void {
  process.emitWarning(`The watches of session ${session ?? '(name lost)'} were NOT checked. ${message}`);
}
