import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { NamedError, sourceFailed, UserError } from '../errors.ts';
import { ifPresent } from '../files.ts';
import type { Parsed } from '../formats/collector.ts';
import { readInput } from '../formats/input.ts';
import { readFeatures } from '../formats/read.ts';
import { type Box, encloses, fromGeoJsonBox, intersection, overlaps } from '../geo/box.ts';
import { noFeatures } from '../geo/builder.ts';
import { mainLine } from '../geo/main-line.ts';
import { withMarkers } from '../places/trail.ts';
import { KNOWN_TRAILS } from '../places/trail-name.ts';
import type { Origin } from '../status.ts';
import { oneLine, simplify, truncate } from '../text.ts';
import { toIso } from '../time.ts';
import type { Feeds, FoundTrail, Reading, Search } from './feeds.ts';
import { recent } from './firms.ts';
import { readScenario, type Scenario } from './scenario.ts';
import { type Answer, pastCoverage, type SourceName, unanswered, within } from './source.ts';
import { INCIDENTS, mergeFires, PERIMETERS } from './wfigs.ts';

export async function openReplay(folder: string): Promise<Feeds> {
  return new Replay(folder, await readScenario(folder));
}

/** A folder of saved feeds, standing in for the live ones. */
class Replay implements Feeds {
  readonly origin: Origin;
  readonly covers: Box;
  readonly #folder: string;
  readonly #faults: Scenario['faults'];
  readonly #trails = new Map<string, Promise<FoundTrail>>();

  constructor(folder: string, { now, fictional, covers, faults }: Scenario) {
    this.#folder = folder;
    this.#faults = faults;
    this.origin = { label: fictional ? 'SAMPLE' : 'ARCHIVE', now: Date.parse(now) };
    this.covers = fromGeoJsonBox(covers);
  }

  async fires(search: Search): Promise<Reading> {
    const [perimeters, incidents] = await Promise.all([
      this.#answer(PERIMETERS, 'perimeters.geojson', search),
      this.#answer(INCIDENTS, 'incidents.geojson', search),
    ]);
    return {
      ...this.#reading(search, [perimeters, incidents]),
      features: mergeFires(perimeters.features, incidents.features),
    };
  }

  async hotspots(search: Search, hours: number): Promise<Reading> {
    const reading = this.#reading(search, [
      await this.#answer({ name: 'FIRMS heat detections', credit: 'NASA FIRMS' }, 'hotspots.csv', search),
    ]);
    return { ...reading, features: recent(reading.features, this.origin.now, hours) };
  }

  async trail(name: string): Promise<FoundTrail> {
    const files = (await ifPresent(readdir(join(this.#folder, 'trails')))) ?? [];
    const lines = files.filter((file) => !/^\.|\.markers\./.test(file));
    const shortName = (file: string): string => file.split('.')[0];
    const key = (text: string): string => simplify(KNOWN_TRAILS[text.toLowerCase()] ?? text).replace(/ trail$/, '');
    const file = lines.find((line) => key(shortName(line)) === key(name));
    if (!file) {
      const wanted = truncate(oneLine(KNOWN_TRAILS[name] ?? name), 60);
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
    const { features } = await this.#read(join('trails', file));
    const line = mainLine(features);
    if (!line) throw sourceFailed(`trails/${file} holds no line.`, 'Replace it with a file that has a track.');
    const markers = markerFile ? (await this.#read(join('trails', markerFile))).features : noFeatures();
    const { name: ownName, credit } = features.properties[features.indices('LineString')[0]];
    const name = KNOWN_TRAILS[shortName.toLowerCase()] ?? oneLine(String(ownName ?? shortName));
    const source = this.#named({ name: `trails/${file}`, credit: typeof credit === 'string' ? credit : undefined });
    return {
      trail: withMarkers(name, line.route, markers),
      sources: [{ ...source, status: 'ok', asOf: toIso(this.origin.now) }],
    };
  }

  async #answer(feed: SourceName, file: string, { box }: Search): Promise<Answer> {
    const source = this.#named(feed);
    const fault = this.#faults?.[file];
    try {
      const { features, warnings } = await this.#read(file);
      const lost = warnings.find(({ message }) => /\bfeatures? with/.test(message));
      const searched = intersection(box, this.covers);
      return {
        features: searched ? within(features, searched) : noFeatures(),
        source: {
          ...source,
          status: lost ? 'partial' : 'ok',
          asOf: toIso(this.origin.now),
          problem: lost?.message,
          ...fault,
        },
      };
    } catch (error) {
      if (!(error instanceof NamedError)) throw error;
      if (error.code !== 'file-not-found' || fault)
        return unanswered(source, 'unavailable', fault?.problem ?? error.message);
      return unanswered(source, 'not-checked', `${source.name} not checked: this folder has no ${file}.`);
    }
  }

  #reading({ place, box }: Search, answers: Answer[]): Reading {
    const data = `this ${this.origin.label} data`;
    const isCovered = overlaps(place, this.covers);
    const problem = `That place is outside ${data}.`;
    return {
      features: answers[0].features,
      sources: answers.map(({ source }) =>
        isCovered || source.status === 'not-checked' ? source : { ...source, status: 'no-coverage', problem },
      ),
      searched: intersection(box, this.covers),
      warnings: isCovered && !encloses(this.covers, box) ? [pastCoverage(data)] : [],
    };
  }

  /** Invented data never carries a real agency's name. */
  #named(source: SourceName): SourceName {
    return this.origin.label === 'ARCHIVE'
      ? source
      : { name: `SAMPLE ${source.name.replace(/^[A-Z]+ /, '')}`, credit: 'invented sample' };
  }

  async #read(file: string): Promise<Parsed> {
    const { bytes, label } = await readInput(file, { cwd: this.#folder });
    return readFeatures(bytes, label);
  }
}
