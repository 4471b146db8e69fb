// For tests that are about neither pixels nor time.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { renderWithCanvas } from '../../src/render/canvas/render.ts';
import { afterTest } from './cleanup.ts';

/** A map made through `box.open` or `box.call` is still framed, laid out, drawn and stored, but only its middle has pixels. */
export function withSmallMaps(box) {
  const render = (scene) => renderWithCanvas({ ...scene, view: { ...scene.view, width: 32, height: 32 } });
  const { open } = box;
  box.open = async (options) => Object.assign(await open(options), { renderer: async () => ({ render }) });
  return box;
}

/** Makes each `sleep` in this process, such as the wait before a retry, last a millisecond. Deadlines stay real. */
export function skipWaits() {
  const { setTimeout } = timers;
  timers.setTimeout = (_, ...rest) => setTimeout(1, ...rest);
  syncBuiltinESMExports();
  afterTest(() => {
    timers.setTimeout = setTimeout;
    syncBuiltinESMExports();
  });
}
