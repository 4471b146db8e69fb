// The commands that can measure and draw for a long time, by name, so that a thread can be told which to run.
import type { App } from '../../app/app.ts';
import type { RenderRequest } from '../../commands/render.ts';
import type { ReportRequest } from '../../commands/report.ts';

export type Request = RenderRequest & ReportRequest;

export const WORKFLOWS = {
  render: async (app: App, sessionId: string, request: Request, signal: AbortSignal) =>
    (await import('../../commands/render.ts')).scriptRender(app, sessionId, request, signal),
  report: async (app: App, sessionId: string, request: Request, signal: AbortSignal) =>
    (await import('../../commands/report.ts')).scriptReport(app, sessionId, request, signal),
};

export type Workflow = keyof typeof WORKFLOWS;
export type ResultOf<Name extends Workflow> = Awaited<ReturnType<(typeof WORKFLOWS)[Name]>>;
