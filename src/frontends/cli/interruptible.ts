// Node hears a signal only on its main thread, and only between tasks. A map or report pauses for one between its
// steps, which is soon enough unless the inputs are huge. Those go to another thread, which costs a tenth of a second.
// Leaving the signal to the operating system would be as quick, but could not print the `interrupted` error.

import { readdir, realpath, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { removeTemporariesOf } from '../../base/files.ts';
import { stopIfInterrupted } from '../../base/interruption.ts';
import type { RenderRequest } from '../../commands/options/render.ts';
import type { ReportRequest } from '../../commands/options/report.ts';
import { type ResultOf, TASKS } from '../../commands/threads/tasks.ts';
import type { Invocation } from './command.ts';

/** With less than this, no step takes more than a few tenths of a second. */
const MANY_BYTES = 32_000_000;
const MANY_PIXELS = 2048 * 2048;

const PACKED = /\.(gz|zip|kmz)$/i;
const PACKING_RATIO = 10;

/** How long a thread has to stop after Ctrl-C before it is terminated. Closing gl's browser takes longer. */
const GRACE_MS = { canvas: 50, gl: 1000 };
/** How long a thread has to close once its work is done. */
const CLOSING_MS = 30_000;

type Workflow = 'render' | 'report';
type Request = RenderRequest & ReportRequest;

export async function runInterruptibly<Name extends Workflow>(
  invocation: Invocation,
  name: Name,
  request: Request,
): Promise<ResultOf<Name>> {
  const { app, sessionId, signal, hearsSignals } = invocation;
  // A file that cannot be sized cannot be read either, and the command itself reports why.
  const isLong = hearsSignals && (await mayBeLong(invocation, name, request).catch(() => false));
  const result = isLong
    ? await runInThread(invocation, name, request)
    : await TASKS[name]({ app, signal, emit: async () => undefined }, { sessionId, request });
  // A map is already written, so it is kept.
  if (name === 'report') await stopIfInterrupted(signal);
  return result as ResultOf<Name>;
}

async function runInThread(
  { app, sessionId, settings, signal }: Invocation,
  name: Workflow,
  request: Request,
): Promise<unknown> {
  const { ThreadPool } = await import('../../commands/threads/pool.ts');
  signal.throwIfAborted();
  const pool = new ThreadPool(app, settings, { size: 1, readsStdin: readsStdin(request) });
  signal.addEventListener('abort', () => pool.close(GRACE_MS[app.config.renderer]));
  try {
    return await pool.call(name, { sessionId, request }).finally(() => pool.close(CLOSING_MS));
  } catch (error) {
    const path = request.output !== '-' && request.output && resolve(app.config.cwd, request.output);
    if (path) await removeTemporariesOf(await realpath(path).catch(() => path)).catch(() => undefined);
    throw error;
  }
}

function readsStdin({ files, perimeters, markers, closures, style }: Request): boolean {
  return [files, perimeters, markers, closures, style].flat().includes('-');
}

async function mayBeLong({ app, sessionId }: Invocation, name: Workflow, request: Request): Promise<boolean> {
  const { cwd, data } = app.config;
  const { files, perimeters, closures, trail, near, size, from } = request;
  if (size && size.width * size.height > MANY_PIXELS) return true;
  if (readsStdin(request)) return true;
  const given = [...files, ...[perimeters ?? [], closures ?? []].flat()];
  const paths = given.map((file) => resolve(cwd, file));
  const namesPlace = trail !== undefined || near !== undefined;
  const isOfQueue = files.length === 0 && !namesPlace;
  const searches = name === 'report' ? !isOfQueue && !perimeters : request.fires || request.hotspots || request.with;
  if (trail !== undefined || searches) {
    // A live feed's answer may be any size.
    if (!data) return true;
    for (const folder of [data, join(data, 'trails')])
      paths.push(...(await readdir(folder).catch(() => [])).map((file) => join(folder, file)));
  }
  const sizes = await Promise.all(paths.map(sizeOf));
  if (isOfQueue) {
    const { queue, maps } = await app.store.read(sessionId);
    const saved = from === 'last' ? maps.at(-1) : maps.find(({ mapId }) => mapId === from);
    sizes.push(...[...queue, ...(saved?.layers ?? [])].map(({ bytes }) => bytes));
  }
  return sizes.reduce((sum, bytes) => sum + bytes, 0) > MANY_BYTES;
}

async function sizeOf(path: string): Promise<number> {
  const stats = await stat(path);
  if (stats.isFIFO()) return Infinity;
  return stats.size * (PACKED.test(path) ? PACKING_RATIO : 1);
}
