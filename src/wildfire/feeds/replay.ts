import { readdir } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { NamedError, sourceFailed, UserError } from '../../base/errors.ts';
import { ifPresent } from '../../base/files.ts';
import type { Origin, SourceReport } from '../../base/status.ts';
import { NO_TAPE } from '../../base/tape.ts';
import { oneLine, simplify, truncate } from '../../base/text.ts';
import { toIso } from '../../base/time.ts';
import { unanswered } from '../../engine/feeds/cached.ts';
import type { Feed, Fetched, SavedFile, Search, Services, SourceName } from '../../engine/feeds/feed.ts';
import type { Feeds } from '../../engine/feeds/feeds.ts';
import { searchSaved } from '../../engine/feeds/saved.ts';
import { readScenario, type Scenario } from '../../engine/feeds/scenario.ts';
import type { Parsed } from '../../formats/collector.ts';
import { readInput } from '../../formats/input.ts';
import { readFeatures } from '../../formats/read.ts';
import { type Box, fromGeoJsonBox } from '../../geo/box.ts';
import { noFeatures } from '../../geo/builder.ts';
import { mainLine } from '../../geo/main-line.ts';
import type { FoundTrail } from '../../places/lookup.ts';
import { tapeLookUps } from '../../places/lookup.ts';
import type { FoundPlaces, PlaceQuery } from '../../places/named-place.ts';
import { PLACES_FILE, searchSavedPlaces } from '../../places/services/places-file.ts';
import { assemble } from '../../places/trails/assemble.ts';
import { knownTrail } from '../../places/trails/list.ts';
import { markersOf, ofThisTrail } from '../../places/trails/official-layers.ts';
import { withMarkers } from '../../places/trails/trail.ts';
import { FIRE_FEEDS, readFires } from '../hazards/fire/source.ts';
import type { SearchResult } from './search.ts';
import { fetchFeeds } from './search.ts';

/**
 * Opens a replay folder. Services are needed for a user's own source, which stays live unless the folder has its file.
 */
export async function openReplay(folder: string): Promise<(services: Services) => Feeds> {
  const scenario = await readScenario(folder);
  const trails = new Map<string, Promise<FoundTrail>>();
  const files = new Map<unknown, Loaded>();
  return (services) => {
    const replay = new Replay(folder, scenario, services, { trails, files });
    // A plain object, like the live feeds, so that a turn can put any part of it through its tape.
    return { ...replay, ...tapeLookUps(replay, NO_TAPE), fetch: (feed, search) => replay.fetch(feed, search) };
  };
}

/** A file as it was last read. It is parsed again only if its bytes have changed. */
interface Loaded {
  bytes: Buffer;
  parsed: Promise<{ data: unknown; lost?: string }>;
}

function shortName(file: string): string {
  return file.split('.')[0];
}

/** A folder of saved feeds, standing in for the live ones. */
class Replay implements Feeds {
  readonly origin: Origin;
  readonly covers: Box;
  readonly onlyUsAndCanada: boolean;
  readonly folder: string;
  readonly #faults: Scenario['faults'];
  readonly #lists: Scenario['lists'];
  readonly #services: Services;
  readonly #trails: Map<string, Promise<FoundTrail>>;
  readonly #files: Map<unknown, Loaded>;

  constructor(
    folder: string,
    { now, fictional, covers, faults, lists, onlyUsAndCanada }: Scenario,
    services: Services,
    { trails, files }: { trails: Map<string, Promise<FoundTrail>>; files: Map<unknown, Loaded> },
  ) {
    this.#trails = trails;
    this.#files = files;
    this.folder = folder;
    this.#faults = faults;
    this.#lists = lists;
    this.#services = services;
    this.onlyUsAndCanada = onlyUsAndCanada;
    this.origin = { label: fictional ? 'SAMPLE' : 'ARCHIVE', now: Date.parse(now) };
    this.covers = fromGeoJsonBox(covers);
  }

  async fetch<Data>(feed: Feed<Data>, search: Search): Promise<Fetched<Data>> {
    const { origin, covers, onlyUsAndCanada } = this;
    const { data, source } = await this.#load(feed);
    if (source.status === 'not-checked' && feed.isLiveUnlessSaved) return feed.fetch(this.#services, search);
    const sources = this.#lists?.[feed.file]?.map((list) => ({ ...source, ...list })) ?? [source];
    const saved = { data, sources, covers, onlyUsAndCanada, now: origin.now };
    return { ...searchSaved(feed, search, { ...saved, name: `this ${origin.label} data` }), origin };
  }

  async fireList(): Promise<SearchResult> {
    const search = { place: this.covers, box: this.covers };
    return readFires(await fetchFeeds(FIRE_FEEDS, search, this), search, this, this.origin.now);
  }

  async places(query: PlaceQuery): Promise<FoundPlaces> {
    const { data, source } = await this.#load(PLACES_FILE);
    return searchSavedPlaces({ places: data, sources: [source] }, query, this.covers);
  }

  async trailsNear(): Promise<string[]> {
    return (await this.#trailFiles()).lines.map(shortName);
  }

  async #trailFiles(): Promise<{ files: string[]; lines: string[] }> {
    const files = (await ifPresent(readdir(join(this.folder, 'trails')))) ?? [];
    return { files, lines: files.filter((file) => !/^\.|\.markers\./.test(file)) };
  }

  async trail(name: string): Promise<FoundTrail> {
    const { files, lines } = await this.#trailFiles();
    const key = (text: string): string => simplify(knownTrail(text.toLowerCase())?.name ?? text).replace(/ trail$/, '');
    const file = lines.find((line) => key(shortName(line)) === key(name));
    if (!file) {
      const wanted = truncate(oneLine(knownTrail(name)?.name ?? name), 60);
      throw new UserError('trail-not-found', `"${wanted}" is not loaded in this ${this.origin.label} data.`, {
        hint:
          lines.length > 0
            ? `It has: ${lines.map(shortName).join(', ')}.`
            : 'It has no trails. Give a GPX file instead.',
      });
    }
    const markers = files.find((other) => other.startsWith(`${shortName(file)}.markers.`));
    const found = this.#trails.get(file) ?? this.#loadTrail(shortName(file), file, markers);
    this.#trails.set(file, found);
    return found;
  }

  async #loadTrail(shortName: string, file: string, markerFile?: string): Promise<FoundTrail> {
    const known = knownTrail(shortName.toLowerCase());
    const features = ofThisTrail((await this.#read(join('trails', file))).features, known?.official?.line);
    const points = markerFile ? (await this.#read(join('trails', markerFile))).features : noFeatures();
    const markers = markersOf(points, known?.official?.markers);
    const { name: ownName, credit, lacksItsMiles } = features.properties[features.indices('LineString')[0]] ?? {};
    const name = known?.name ?? oneLine(String(ownName ?? shortName));
    const isInPieces = known?.official?.line.isUnordered && features.indices('LineString').length > 1;
    const line = isInPieces ? undefined : mainLine(features);
    const trail = isInPieces ? assemble(known, features, markers) : line && withMarkers(name, line.route, markers);
    if (!trail) throw sourceFailed(`trails/${file} holds no line.`, 'Replace it with a file that has a track.');
    const source = this.#named(
      { name: `trails/${file}`, credit: typeof credit === 'string' ? credit : undefined },
      file,
    );
    return {
      trail,
      sources: [{ ...source, status: 'ok', asOf: toIso(this.origin.now), ...this.#faults?.[`trails/${file}`] }],
      lacksItsMiles: !!lacksItsMiles,
    };
  }

  async #load<Data>({ name, credit, file, format }: SavedFile<Data>): Promise<{ data: Data; source: SourceReport }> {
    const source = this.#named({ name, credit }, file);
    const fault = this.#faults?.[file];
    const { now } = this.origin;
    try {
      const { bytes, label } = await readInput(file, { cwd: this.folder });
      const known = this.#files.get(file);
      const loaded = known?.bytes.equals(bytes) ? known : { bytes, parsed: format.load(bytes, label, now) };
      this.#files.set(file, loaded);
      const { data, lost } = (await loaded.parsed) as { data: Data; lost?: string };
      return {
        data,
        source: { ...source, status: lost ? 'partial' : 'ok', asOf: toIso(now), problem: lost, ...fault },
      };
    } catch (error) {
      if (!(error instanceof NamedError)) throw error;
      const report =
        error.code !== 'file-not-found' || fault
          ? unanswered(
              source,
              fault?.status === 'no-coverage' ? fault.status : 'unavailable',
              fault?.problem ?? error.message,
            )
          : unanswered(source, 'not-checked', `${source.name} not checked: this folder has no ${file}.`);
      return { data: format.empty(), source: report.source };
    }
  }

  /** Invented data never carries a real agency's name. */
  #named(source: SourceName, file: string): SourceName {
    return this.origin.label === 'ARCHIVE' ? source : { name: `SAMPLE ${parse(file).name}`, credit: 'invented sample' };
  }

  async #read(file: string): Promise<Parsed> {
    const { bytes, label } = await readInput(file, { cwd: this.folder });
    return readFeatures(bytes, label);
  }
}
