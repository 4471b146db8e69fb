import { readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { errnoOf, toOutputError, UserError } from '../../errors.ts';
import { ifPresent, temporaryNameBeside, writeSynced } from '../../files.ts';
import { toFirmsCsv } from '../../formats/firms-table.ts';
import { type Box, toGeoJsonBox } from '../../geo/box.ts';
import { FeaturesBuilder, filterFeatures } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { toGeoJson } from '../../geo/geojson.ts';
import { combinedStatus, hasAnswered, oldestAsOf, problemsOf, type SourceReport } from '../../status.ts';
import { oneLine, round, simplify } from '../../text.ts';
import { toIso } from '../../time.ts';
import { ABROAD, meetsBorder } from '../wildfires/coverage.ts';
import { CANADIAN_PERIMETERS, isFromCwfis } from '../wildfires/cwfis.ts';
import type { FoundTrail, Reading } from './feeds.ts';
import type { Scenario } from './scenario.ts';

export interface Snapshot {
  name: string;
  now: number;
  fictional: boolean;
  covers: Box;
  fires: Reading;
  hotspots: Reading;
  trail?: FoundTrail & { key: string };
}

const OWN_FILES = /^(scenario\.json|(perimeters|incidents|cwfis)\.geojson|hotspots\.csv|trails)$/;

/** Writes a replay folder, whole or not at all. A feed that was not whole is recorded as such, so a replay cannot pass it off. */
export async function writeSnapshot(
  folder: string,
  { name, now, fictional, covers, fires, hotspots, trail }: Snapshot,
): Promise<string[]> {
  const files = new Map<string, string>();
  const faults: NonNullable<Scenario['faults']> = {};
  function addFeed(file: string, sources: SourceReport[], text: () => string): void {
    if (sources.every(({ status }) => status === 'not-checked')) return;
    const status = combinedStatus(sources);
    if (sources.some(hasAnswered)) files.set(file, text());
    if (status !== 'ok')
      faults[file] = {
        status: status === 'no-coverage' ? 'unavailable' : status,
        asOf: oldestAsOf(sources),
        problem: problemsOf(sources),
      };
  }

  // The size and containment that we settled on may have come from a fire's point, which is not saved beside its outline.
  const settled = fires.features.withProperties((fire) => ({
    ...fire,
    attr_IncidentSize: fire.acres,
    attr_PercentContained: fire.containedPercent,
  }));
  for (const file of ['perimeters.geojson', 'incidents.geojson', 'cwfis.geojson']) {
    addFeed(
      file,
      fires.sources.filter((source) => source !== ABROAD && fileOfSource(source) === file),
      () => geoJsonOf(filterFeatures(settled, (index) => fileOfFire(settled, index) === file)),
    );
  }
  addFeed('hotspots.csv', hotspots.sources, () => toFirmsCsv(hotspots.features));
  if (trail) addTrail(files, trail);
  const scenario = {
    name,
    now: toIso(now),
    fictional,
    covers: toGeoJsonBox(covers).map((edge) => round(edge, 5)),
    ...(meetsBorder(fires) && { onlyUsAndCanada: true }),
    ...(Object.keys(faults).length > 0 && { faults }),
  };
  files.set('scenario.json', `${JSON.stringify(scenario, null, 2)}\n`);
  await writeFolder(folder, files).catch((error) => Promise.reject(toOutputError(error, folder)));
  return [...files.keys()];
}

function fileOfSource({ name }: SourceReport): string {
  if (name === CANADIAN_PERIMETERS.name) return 'cwfis.geojson';
  return name.endsWith('incidents') ? 'incidents.geojson' : 'perimeters.geojson';
}

function fileOfFire(fires: Features, index: number): string {
  if (isFromCwfis(fires.properties[index])) return 'cwfis.geojson';
  return fires.shape(index) === 'Point' ? 'incidents.geojson' : 'perimeters.geojson';
}

function addTrail(files: Map<string, string>, { key, trail, sources }: FoundTrail & { key: string }): void {
  const stem = `trails/${simplify(key).replaceAll(' ', '-')}`;
  files.set(
    `${stem}.geojson`,
    geoJsonOf(trail.route.line.withProperties(() => ({ name: trail.name, credit: sources[0].credit }))),
  );
  const markers = new FeaturesBuilder();
  for (const [measured, official] of trail.mileposts)
    markers.addPoint(trail.route.pointAt(measured), { Mile: round(official, 3) });
  if (trail.mileposts.length > 0) files.set(`${stem}.markers.geojson`, geoJsonOf(markers.build()));
}

function geoJsonOf(features: Features): string {
  return `${JSON.stringify(toGeoJson(features))}\n`;
}

/** Anything already there is someone's data, an earlier snapshot included. */
export async function checkFolderIsFree(folder: string): Promise<void> {
  const list = async (): Promise<string[]> => ((await stat(folder)).isDirectory() ? readdir(folder) : ['a file']);
  const names = await list().catch((error) =>
    errnoOf(error) === 'ENOENT' ? [] : Promise.reject(toOutputError(error, folder)),
  );
  if (names.length === 0) return;
  const what = names.every((name) => OWN_FILES.test(name)) ? 'already holds a snapshot' : 'is not an empty folder';
  throw new UserError('folder-not-empty', `${oneLine(folder)} ${what}.`, {
    hint: "Name a new folder, such as one with today's date.",
  });
}

async function writeFolder(folder: string, files: Map<string, string>): Promise<void> {
  // One that exists may be the working folder, a link or a mount, so it is filled and not replaced.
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
