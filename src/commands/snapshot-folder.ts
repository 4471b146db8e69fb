// Writes a replay folder.
import { readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { errnoOf, toOutputError, UserError } from '../base/errors.ts';
import { ifPresent, temporaryNameBeside, writeSynced } from '../base/files.ts';
import { combinedStatus, hasAnswered, oldestAsOf, problemsOf, type SourceReport } from '../base/status.ts';
import { oneLine, round, simplify } from '../base/text.ts';
import { toIso } from '../base/time.ts';
import type { Feed, Fetched, SavedFile } from '../engine/feeds/feed.ts';
import { GEOJSON_FILE } from '../engine/feeds/geojson-file.ts';
import type { Scenario } from '../engine/feeds/scenario.ts';
import { type Box, toGeoJsonBox } from '../geo/box.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import type { FoundTrail } from '../places/lookup.ts';
import type { FoundPlaces } from '../places/named-place.ts';
import { PLACES_FILE } from '../places/services/places-file.ts';

type Faults = NonNullable<Scenario['faults']>;

export interface Snapshot {
  name: string;
  now: number;
  fictional: boolean;
  covers: Box;
  onlyUsAndCanada: boolean;
  feeds: Map<Feed<unknown>, Fetched<unknown>>;
  places?: FoundPlaces;
  trail?: FoundTrail & { key: string };
  /** Base tiles, by their names in the folder. */
  tiles?: Map<string, Buffer>;
}

/** Writes a replay folder, whole or not at all. A feed's faults are saved too, so a replay cannot look complete. */
export async function writeSnapshot(
  folder: string,
  { name, now, fictional, covers, onlyUsAndCanada, feeds, places, trail, tiles = new Map() }: Snapshot,
): Promise<string[]> {
  const files = new Map<string, string>();
  const faults: Faults = {};
  const saved = new Map<SavedFile<unknown>, Pick<Fetched<unknown>, 'data' | 'sources'>>(feeds);
  if (places) saved.set(PLACES_FILE, { data: places.places, sources: places.sources });
  for (const [{ file, format }, { data, sources: asked }] of saved) {
    if (asked.every(({ status }) => status === 'not-checked')) continue;
    // One file covers the whole box, so a source that was not checked makes the file partial.
    const sources = asked.map((each) =>
      each.status === 'not-checked' ? { ...each, status: 'partial' as const } : each,
    );
    if (asked.some(hasAnswered)) files.set(file, format.save(data));
    addFault(faults, file, sources);
  }
  const lists = [...feeds]
    .filter(([{ file, probe }]) => Array.isArray(probe) && files.has(file))
    .map(([{ file }, { sources }]) => [file, sources.map(({ name, credit }) => ({ name, credit }))]);
  if (trail) addTrail(files, faults, trail);
  const scenario = {
    name,
    now: toIso(now),
    fictional,
    // Rounded outwards, or replaying the same search would reach past the saved box.
    covers: toGeoJsonBox(covers).map((edge, at) => (at < 2 ? Math.floor : Math.ceil)(round(edge * 1e5, 6)) / 1e5),
    ...(onlyUsAndCanada && { onlyUsAndCanada }),
    ...(lists.length > 0 && !fictional && { lists: Object.fromEntries(lists) }),
    ...(Object.keys(faults).length > 0 && { faults }),
  };
  files.set('scenario.json', `${JSON.stringify(scenario, null, 2)}\n`);
  await writeFolder(folder, new Map<string, string | Buffer>([...tiles, ...files])).catch((error) =>
    Promise.reject(toOutputError(error, folder)),
  );
  return [...files.keys()];
}

function addFault(faults: Faults, file: string, sources: SourceReport[]): void {
  const status = combinedStatus(sources);
  if (status !== 'ok') faults[file] = { status, asOf: oldestAsOf(sources), problem: problemsOf(sources) };
}

function addTrail(
  files: Map<string, string>,
  faults: Faults,
  { key, trail, sources, lacksItsMiles }: FoundTrail & { key: string },
): void {
  const stem = `trails/${simplify(key).replaceAll(' ', '-')}`;
  const properties = { name: trail.name, credit: sources[0].credit, ...(lacksItsMiles && { lacksItsMiles }) };
  files.set(`${stem}.geojson`, GEOJSON_FILE.save(trail.route.line.withProperties(() => properties)));
  addFault(faults, `${stem}.geojson`, sources);
  const markers = new FeaturesBuilder();
  for (const [measured, official] of trail.mileposts)
    markers.addPoint(trail.route.pointAt(measured), { Mile: round(official, 3) });
  if (trail.mileposts.length > 0) files.set(`${stem}.markers.geojson`, GEOJSON_FILE.save(markers.build()));
}

/** Anything already there is someone's data, an earlier snapshot included. */
export async function checkFolderIsFree(folder: string): Promise<void> {
  const list = async (): Promise<string[]> => ((await stat(folder)).isDirectory() ? readdir(folder) : ['a file']);
  const names: string[] = await list().catch((error) =>
    errnoOf(error) === 'ENOENT' ? [] : Promise.reject(toOutputError(error, folder)),
  );
  if (names.length === 0) return;
  const what = names.includes('scenario.json') ? 'already holds a snapshot' : 'is not an empty folder';
  throw new UserError('folder-not-empty', `${oneLine(folder)} ${what}.`, {
    hint: "Name a new folder, such as one with today's date.",
  });
}

async function writeFolder(folder: string, files: Map<string, string | Buffer>): Promise<void> {
  // An existing folder may be the working folder, a link or a mount, so it is filled and not replaced.
  const exists = !!(await ifPresent(stat(folder)));
  const draft = temporaryNameBeside(exists ? join(folder, 'snapshot') : folder);
  try {
    for (const [name, text] of files) await writeSynced(join(draft, name), text);
    await (exists ? moveContents(draft, folder) : rename(draft, folder));
  } finally {
    await rm(draft, { recursive: true, force: true }).catch(() => undefined);
  }
}

/** scenario.json goes last: until it is there, nothing takes the folder for a snapshot. */
async function moveContents(draft: string, folder: string): Promise<void> {
  const feeds = (await readdir(draft)).filter((name) => name !== 'scenario.json');
  const moved: string[] = [];
  try {
    for (const name of [...feeds, 'scenario.json']) {
      await rename(join(draft, name), join(folder, name));
      moved.push(name);
    }
  } catch (error) {
    for (const name of moved) await rm(join(folder, name), { recursive: true, force: true });
    throw error;
  }
}
