// The library. bin/library.mjs loads it, and bin/library.d.mts declares it for users.

import { z } from 'zod';
import { openApp } from './app/app.ts';
import type { AppOptions } from './app/config.ts';
import type { ToolSet } from './app/tools.ts';
import { toolsOf } from './app/tools.ts';
import { UserError } from './base/errors.ts';
import type { ToolResult } from './base/result.ts';
import { checked, REPORT_OPTIONS, renderRequest } from './commands/options.ts';
import { type RenderRequest, scriptRender } from './commands/render.ts';
import { type ReportRequest, scriptReport } from './commands/report.ts';
import { deliverAll } from './commands/watch.ts';
import { Dispatcher } from './engine/tools/dispatch.ts';
import type { ToolDefinition } from './engine/tools/tool.ts';
import { definitionOf } from './engine/tools/tool.ts';
import type { LoggedTurn, TurnSummary } from './engine/turn/log/logged-turn.ts';
import { respond } from './engine/turn/respond.ts';
import { defineAssistant, isOwnTool } from './toolkit/custom/define-assistant.ts';
import { defineSource } from './toolkit/custom/define-source.ts';
import { defineTool } from './toolkit/custom/define-tool.ts';
import { isAssistant } from './toolkit/custom/load.ts';
import type { AlertJson } from './wildfire/watch/alerts/alert.ts';
import type { RoundOptions } from './wildfire/watch/alerts/round.ts';

export { defineAssistant, defineSource, defineTool, UserError, z };

interface CallOptions {
  session?: string;
  signal?: AbortSignal;
}

type RenderOptions = Partial<RenderRequest>;

interface TurnsOptions {
  session?: string;
  all?: boolean;
  search?: string;
  limit?: number;
}

interface Library {
  respond(text: string, options?: CallOptions & Parameters<typeof respond>[3]): ReturnType<typeof respond>;
  tools(set?: ToolSet): ToolDefinition[];
  callTool(name: string, input?: unknown, options?: CallOptions): Promise<ToolResult>;
  render(options?: CallOptions & RenderOptions): ReturnType<typeof scriptRender>;
  report(options?: CallOptions & Partial<ReportRequest>): ReturnType<typeof scriptReport>;
  turns(options?: TurnsOptions): Promise<TurnSummary[]>;
  turn(id: string, options?: CallOptions): Promise<LoggedTurn>;
  checkWatches(options?: CallOptions & { all?: boolean; onError?: RoundOptions['onError'] }): Promise<AlertJson[]>;
  close(): Promise<void>;
}

export async function createApp({
  tools = [],
  assistant,
  ...options
}: Omit<AppOptions, 'assistant'> & {
  tools?: { name: string }[];
  assistant?: string | { name: string };
} = {}): Promise<Library> {
  const isFile = typeof assistant === 'string';
  if (!tools.every(isOwnTool) || !(isFile || !assistant || isAssistant(assistant)))
    throw new UserError('bad-usage', 'createApp was given a plain object as a tool or an assistant.', {
      hint: 'Pass it through defineSource, defineTool or defineAssistant first.',
    });
  const app = await openApp(
    { ...options, assistant: isFile ? assistant : undefined },
    { ownTools: tools, ownAssistant: isFile ? undefined : assistant },
  );
  const all = toolsOf(app, 'all');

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
    respond: (text, { session = 'default', ...rest } = {}) => respond(app, session, text, rest),
    tools: (set) => toolsOf(app, set).map(definitionOf),
    callTool,
    render: async ({ session = 'default', signal, ...rest } = {}) =>
      scriptRender(app, session, renderRequest(rest), signal),
    report: async ({ session = 'default', signal, files = [], ...rest } = {}) =>
      scriptReport(app, session, checked('report', REPORT_OPTIONS, { ...rest, files }), signal),
    async turns(options = {}) {
      const { session = 'default', all, ...query } = checked('turns', TURNS_OPTIONS, options);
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

const TURNS_OPTIONS = z
  .strictObject({ session: z.string(), all: z.boolean(), search: z.string(), limit: z.int().positive() })
  .partial();
