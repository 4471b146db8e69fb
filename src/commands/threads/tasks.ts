// What a thread can be asked to do. Each task loads its own code, so a thread that only draws never loads the model.
import type { App } from '../../app/app.ts';
import type { RenderRequest } from '../options/render.ts';
import type { ReportRequest } from '../options/report.ts';
import type { DrawInput } from './draw.ts';
import type { TurnInput, WatchEvent } from './turns.ts';

export interface TaskContext<Event = never> {
  app: App;
  signal: AbortSignal;
  /** Sends an event to the caller, and gives its answer, or undefined if the thread is stopped first. */
  emit(event: Event): Promise<unknown>;
}

export const TASKS = {
  render: async ({ app, signal }: TaskContext, input: { sessionId: string; request: RenderRequest }) =>
    (await import('../render.ts')).scriptRender(app, input.sessionId, input.request, signal),
  report: async ({ app, signal }: TaskContext, input: { sessionId: string; request: ReportRequest }) =>
    (await import('../report.ts')).scriptReport(app, input.sessionId, input.request, signal),
  prepareToDraw: async (context: TaskContext, _: null) => (await import('./draw.ts')).prepareToDraw(context),
  draw: async (context: TaskContext, input: DrawInput) => (await import('./draw.ts')).draw(context, input),
  turn: async (context: TaskContext, input: TurnInput) => (await import('./turns.ts')).takeTurn(context, input),
  checkWatches: async (context: TaskContext<WatchEvent>, sender: string | undefined) =>
    (await import('./turns.ts')).findAlerts(context, sender),
};

type Tasks = typeof TASKS;
export type Task = keyof Tasks;
export type InputOf<Name extends Task> = Parameters<Tasks[Name]>[1];
export type EventOf<Name extends Task> = Parameters<Parameters<Tasks[Name]>[0]['emit']>[0];
export type ResultOf<Name extends Task> = Awaited<ReturnType<Tasks[Name]>>;
