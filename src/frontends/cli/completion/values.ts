// What a value can be, by the name that it has in the help: any `<layer>` is completed with layer ids.
import type { App } from '../../../app/app.ts';
import { ignoreNamed } from '../../../base/errors.ts';
import { liveDatasets } from '../../../engine/store/datasets.ts';
import { liveLayers } from '../../../engine/store/queue.ts';
import { sessionIdOf } from '../command.ts';

export interface Candidate {
  value: string;
  about?: string;
}

/** The shell lists files and folders itself. */
export type Completions = Candidate[] | 'files' | 'dirs';

type CandidateFinder = (app: App, sessionId: string, typed: string) => Promise<Candidate[]>;

const plain = (...values: string[]): Candidate[] => values.map((value) => ({ value }));

const FIXED: Record<string, Completions> = {
  file: 'files',
  path: 'files',
  dir: 'dirs',
  tiles: 'dirs',
  // These options take other spellings too, so commander is not given their choices.
  device: plain('phone', 'sat'),
  way: plain('north', 'south'),
  type: plain('trail', 'perimeters', 'hotspots', 'heatmap', 'closures', 'overlay'),
  base: plain('auto', 'topo', 'satellite', 'terrain', 'atlas', 'mapbox', 'none'),
};

const LIVE: Record<string, CandidateFinder> = {
  async layer({ store }, sessionId) {
    const session = await store.read(sessionId);
    const layers = [...liveLayers(session, store.now()), ...session.maps.flatMap((map) => map.layers)];
    return [
      ...new Map(layers.map(({ layerId, title }) => [layerId, { value: layerId, about: title }])).values(),
      ...liveDatasets(session, store.now()).map(({ datasetId, title }) => ({ value: datasetId, about: title })),
    ];
  },
  async map({ store }, sessionId) {
    const { maps } = await store.read(sessionId);
    return withLast(maps.map(({ mapId, title }) => ({ value: mapId, about: title })));
  },
  async turn({ turns }, sessionId) {
    return withLast((await turns.list({ sessionId })).map(({ turnId, text }) => ({ value: turnId, about: text })));
  },
  async watch({ store }, sessionId) {
    const { watches = [] } = await store.read(sessionId);
    return watches
      .filter(({ endedAt, secondPlace }) => !endedAt && !secondPlace)
      .map(({ watchId, name }) => ({ value: watchId, about: name }));
  },
  async session({ store }) {
    const sessions = await (await import('../../../engine/store/sessions.ts')).listSessions(store);
    return plain(...sessions.map(({ name }) => name));
  },
  async trail() {
    return (await import('../../../places/trails/list.ts')).TRAILS.map(({ key, name }) => ({
      value: key,
      about: name,
    }));
  },
  async tool(app) {
    return plain(...(await import('../../../app/tools.ts')).toolsOf(app, 'all').map(({ name }) => name));
  },
  async kinds(app, _, typed) {
    const [{ availableSources }, { hasLayer }] = await Promise.all([
      import('../../../app/tools.ts'),
      import('../../../toolkit/source.ts'),
    ]);
    const earlier = typed.slice(0, typed.lastIndexOf(',') + 1);
    const kinds = [
      ...availableSources(app)
        .filter(hasLayer)
        .map(({ kinds: [kind] }) => kind),
      'satellite',
    ];
    return plain(...kinds.map((kind) => earlier + kind));
  },
};

function withLast(candidates: Candidate[]): Candidate[] {
  return candidates.length > 0 ? [...candidates, { value: 'last' }] : [];
}

export async function valuesNamed(
  name: string,
  { session, typed }: { session?: string; typed: string },
): Promise<Completions> {
  if (name === 'base' && /^[.~]|\//.test(typed)) return 'files';
  if (!Object.hasOwn(LIVE, name)) return Object.hasOwn(FIXED, name) ? FIXED[name] : [];
  // A bad setting or a damaged store is for the command itself to report.
  return (await lookUp(LIVE[name], session, typed).catch(ignoreNamed)) ?? [];
}

async function lookUp(lookup: CandidateFinder, session: string | undefined, typed: string): Promise<Candidate[]> {
  const app = await (await import('../../../app/app.ts')).openApp();
  try {
    return await lookup(app, sessionIdOf(app, session), typed);
  } finally {
    await app.close();
  }
}
