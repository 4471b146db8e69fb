import { spawn } from 'node:child_process';
import type { App } from '../app.ts';
import { liveDatasets } from '../store/datasets.ts';
import { findMap, liveLayers } from '../store/queue.ts';
import { newSession } from '../store/session.ts';
import { describeBytes, plural } from '../text.ts';

const HELP = `Text as a hiker would: "fires near Stevens Pass", "fires 47.43,-121.41".
Then: "zoom in", "satellite", "add hotspots", "lose the trail".
/layers  what is queued, and what the last map holds
/open    open the last map
/reset   forget this conversation and its layers
/help    this text
/quit    leave
Up and Down recall messages. Ctrl-C cancels a turn, or else leaves.`;

/** These are for the screen; they never reach the model. */
export async function runSlashCommand(command: string, { store }: App, sessionId: string): Promise<string> {
  switch (command) {
    case '/help':
      return HELP;
    case '/open':
      return openFile(findMap(await store.read(sessionId), 'last').path);
    case '/reset':
      await store.repair(sessionId, (session) =>
        Object.assign(session, newSession(), { counter: session.counter, mapCounter: session.mapCounter }),
      );
      return 'The conversation and its layers are forgotten.';
    case '/layers': {
      const session = await store.read(sessionId);
      const lastMap = session.maps.at(-1);
      const groups = [
        { heading: 'Queued', layers: liveLayers(session, store.now()) },
        ...(lastMap ? [{ heading: `On ${lastMap.mapId}`, layers: lastMap.layers }] : []),
      ];
      const datasets = liveDatasets(session, store.now()).map(
        ({ datasetId, title, rowCount }) => `\n  ${datasetId}: ${title}, ${plural(rowCount, 'row')}`,
      );
      const stored = datasets.length > 0 ? `Datasets:${datasets.join('')}\n` : '';
      return (
        stored +
        groups
          .map(({ heading, layers }) => {
            const rows = layers.map(
              (layer) =>
                `\n  ${layer.layerId}: ${layer.title}, ${plural(layer.featureCount, 'feature')}, ${describeBytes(layer.bytes)}`,
            );
            return `${heading}:${rows.join('') || ' nothing'}`;
          })
          .join('\n')
      );
    }
    default:
      return `There is no ${command}. Try /help.`;
  }
}

/** The path is an argument of its own, and never passes through a shell. */
function openFile(path: string): Promise<string> {
  const opener = { darwin: 'open', win32: 'explorer' }[process.platform as string] ?? 'xdg-open';
  const viewer = spawn(opener, [path], { stdio: 'ignore', detached: true });
  viewer.unref();
  return new Promise((resolve) => {
    viewer.on('spawn', () => resolve(`Opening ${path}`));
    viewer.on('error', () => resolve(`Could not run ${opener}. The map is at ${path}`));
  });
}
