// `render --batch`: many maps, from inputs that are read once.

import { resolve } from 'node:path';
import pLimit from 'p-limit';
import type { App } from '../app/app.ts';
import type { AppSettings } from '../app/config.ts';
import { type NamedError, toNamedError, UserError } from '../base/errors.ts';
import type { Layer } from '../engine/store/layer.ts';
import { toUtf8 } from '../formats/encoding.ts';
import { readInput } from '../formats/input.ts';
import { type ReadFile, readLayers } from './given.ts';
import { RENDER_OPTIONS, type RenderRequest } from './options/render.ts';
import { checkOptions } from './options/table.ts';
import { describeRendered, planMap, type RenderedMap, scriptRender } from './render.ts';
import { refuseStdout } from './render-checks.ts';
import { drawOnEveryCore } from './threads/every-core.ts';

export type JobResult = RenderedMap | { error: NamedError };

/** In the order of the jobs. `defaults` are the command's own files and flags. */
export async function* renderBatch(
  app: App,
  {
    path,
    defaults,
    sessionId,
    settings,
  }: { path: string; defaults: RenderRequest; sessionId: string; settings: AppSettings },
  signal?: AbortSignal,
): AsyncGenerator<JobResult> {
  const { bytes, label } = await readInput(path, { cwd: app.files.cwd });
  const lines = toUtf8(bytes)
    .toString()
    .split(/\r\n?|\n/);
  const jobs = lines.flatMap((text, at) => (text.trim() ? { text, where: `${label}, line ${at + 1}` } : []));
  if (jobs.length === 0)
    throw new UserError('bad-usage', `${label} holds no jobs.`, {
      hint: 'Write one a line, such as {"zoom":9,"output":"a.jpg"}.',
    });
  const cores = drawOnEveryCore(app, settings, jobs.length);
  const readFile = readingOnce();
  const outputs = new Set<string>();
  const inTurn = pLimit(1);

  async function run({ text, where }: (typeof jobs)[number]): Promise<RenderedMap> {
    const own = checkOptions(RENDER_OPTIONS, parseJob(text, where), { name: where, isJob: true });
    // A job that places the map itself does not inherit the other way of placing it.
    const request = {
      ...defaults,
      ...(own.center && { bbox: undefined }),
      ...(own.bbox && { center: undefined }),
      ...own,
    };
    refuseStdout(request);
    const output = request.output && resolve(app.files.cwd, request.output);
    if (output && outputs.has(output))
      throw new UserError('bad-usage', `${where} would overwrite an earlier job's image.`, {
        hint: 'Give each job its own "output".',
      });
    if (output) outputs.add(output);
    const plan = request.save ? undefined : await planMap(app, request, signal, readFile);
    // What changes the session is done here, one job at a time.
    if (!plan?.contents) return inTurn(() => scriptRender(app, sessionId, request, signal));
    return describeRendered(await cores.draw(plan.contents, plan.request), request);
  }

  const limit = pLimit(cores.capacity);
  const results = jobs.map((job) =>
    limit(() => (signal?.aborted ? Promise.reject(signal.reason) : run(job))).catch((error) => ({
      error: toNamedError(error),
    })),
  );
  try {
    for (const result of results) {
      const finished = await result;
      signal?.throwIfAborted();
      yield finished;
    }
  } finally {
    await Promise.all(results);
    await cores.close();
  }
}

function parseJob(text: string, where: string): object {
  try {
    const job = JSON.parse(text);
    if (typeof job === 'object' && job && !Array.isArray(job)) return job;
  } catch {
    // Invalid JSON gets the same error as JSON that is not an object.
  }
  throw new UserError('bad-usage', `${where} is not a JSON object.`, {
    hint: 'Write each job on one line, such as {"zoom":9,"output":"a.jpg"}.',
  });
}

function readingOnce(): ReadFile {
  const read = new Map<string, Promise<Layer[]>>();
  return (path, context) => {
    const key = path === '-' ? path : resolve(context.files.cwd, path);
    if (!read.has(key)) read.set(key, readLayers(path, context));
    return read.get(key) as Promise<Layer[]>;
  };
}
