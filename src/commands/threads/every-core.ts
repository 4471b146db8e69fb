// Spreads many maps over a pool's threads and this one.
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { App } from '../../app/app.ts';
import type { AppSettings } from '../../app/config.ts';
import { SystemError } from '../../base/errors.ts';
import type { MadeMap } from '../../engine/store/map-files.ts';
import type { Contents } from '../../maps/contents.ts';
import { mapFromContents } from '../../maps/from-contents.ts';
import type { MapRequest } from '../../maps/picture.ts';
import { toDrawInput } from './draw.ts';
import { ThreadEnded, ThreadPool } from './pool.ts';

/** Maps in progress on each thread: one is encoded while the next is drawn. */
const AT_ONCE = 2;
/** Capped because each thread holds its own copy of Skia. */
const MOST_THREADS = 8;
/** A thread takes about as long to start as this many maps do to draw. */
const MAPS_WORTH_A_THREAD = 4;

/** `count` is how many maps there will be. */
export function drawOnEveryCore(app: App, settings: AppSettings, count: number) {
  // A browser uses every core by itself.
  const cores = app.config.renderer === 'gl' ? 1 : Math.min(availableParallelism(), MOST_THREADS);
  const size = Math.min(cores - 1, Math.floor(count / MAPS_WORTH_A_THREAD));
  const pool = new ThreadPool(app, settings, { size });
  // The threads load while this one reads the inputs. A failure is ignored here, as drawing a map will repeat it.
  for (let i = 0; i < size; i++) pool.call('prepareToDraw', null).catch(() => undefined);
  const capacity = (size + 1) * AT_ONCE;
  const limit = pLimit(capacity);
  let loadHere = 0;

  async function draw(contents: Contents, request: MapRequest): Promise<MadeMap> {
    request.signal?.throwIfAborted();
    if (pool.load <= loadHere) return pool.call('draw', toDrawInput(contents, request)).catch(asRenderFailure);
    loadHere++;
    return mapFromContents(app, contents, request).finally(() => loadHere--);
  }

  return {
    capacity,
    draw: (contents: Contents, request: MapRequest) => limit(draw, contents, request),
    close: () => pool.close(0),
  };
}

function asRenderFailure(error: unknown): never {
  if (!(error instanceof ThreadEnded)) throw error;
  throw new SystemError('render-failed', 'The thread that was drawing this map ended.', {
    hint: 'Run it again, by itself.',
  });
}
