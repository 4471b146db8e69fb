import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { NamedError, sourceFailed, UserError } from '../../errors.ts';
import { ifPresent } from '../../files.ts';
import type { Parsed } from '../../formats/collector.ts';
import { readInput } from '../../formats/input.ts';
import { readFeatures } from '../../formats/read.ts';
import { type Box, boxAt, encloses, fromGeoJsonBox, intersection, type LonLat, overlaps } from '../../geo/box.ts';
import { concatFeatures, noFeatures } from '../../geo/builder.ts';
import { mainLine } from '../../geo/main-line.ts';
import { ringsContain } from '../../geo/rings.ts';
import type { Origin, SourceReport } from '../../status.ts';
import { oneLine, simplify, truncate } from '../../text.ts';
import { toIso } from '../../time.ts';
import { KNOWN_TRAILS } from '../../trails/list.ts';
import { withMarkers } from '../../trails/trail.ts';
import { recent } from '../heat/firms.ts';
import { asPlumes, SMOKE } from '../hms.ts';
import { ALERTS, inForce, placeAlerts, readAlerts } from '../weather/nws-alerts.ts';
import { FORECAST, readPeriods, stillToCome } from '../weather/nws-forecast.ts';
import { withBorders } from '../wildfires/coverage.ts';
import { asCanadianFires, CANADIAN_PERIMETERS } from '../wildfires/cwfis.ts';
import { INCIDENTS, mergeFires, PERIMETERS } from '../wildfires/wfigs.ts';
import { type Answer, pastCoverage, type SourceName, unanswered, within } from './cached.ts';
import type { Alert, AlertReading, Feeds, Forecast, FoundTrail, Reading, Search } from './feeds.ts';
import { readScenario, type Scenario } from './scenario.ts';

export async function openReplay(folder: string): Promise<Feeds> {
  return new Replay(folder, await readScenario(folder));
}

function shortName(file: string): string {
  return file.split('.')[0];
}

/** A folder of saved feeds, standing in for the live ones. */
class Replay implements Feeds {
  readonly origin: Origin;
  readonly covers: Box;
  readonly #folder: string;
  readonly #faults: Scenario['faults'];
  readonly #onlyUsAndCanada: boolean;
  readonly #trails = new Map<string, Promise<FoundTrail>>();

  constructor(folder: string, { now, fictional, covers, faults, onlyUsAndCanada }: Scenario) {
    this.#folder = folder;
    this.#faults = faults;
    this.#onlyUsAndCanada = onlyUsAndCanada;
    this.origin = { label: fictional ? 'SAMPLE' : 'ARCHIVE', now: Date.parse(now) };
    this.covers = fromGeoJsonBox(covers);
  }

  async fires(search: Search): Promise<Reading> {
    const [perimeters, incidents, canada] = await Promise.all([
      this.#answer(PERIMETERS, 'perimeters.geojson', search),
      this.#answer(INCIDENTS, 'incidents.geojson', search),
      this.#answer(CANADIAN_PERIMETERS, 'cwfis.geojson', search),
    ]);
    // A snapshot has a file for each country that its search touched, and the other was not left out.
    const isSaved = ({ source }: Answer): boolean => source.status !== 'not-checked';
    const answers = isSaved(canada) ? [perimeters, incidents, canada].filter(isSaved) : [perimeters, incidents];
    const reading = {
      ...this.#reading(search, answers),
      features: concatFeatures([mergeFires(perimeters.features, incidents.features), asCanadianFires(canada.features)]),
    };
    return this.#onlyUsAndCanada ? withBorders(reading, search) : reading;
  }

  fireList(): Promise<Reading> {
    return this.fires({ place: this.covers, box: this.covers });
  }

  async hotspots(search: Search, hours: number): Promise<Reading> {
    const reading = this.#reading(search, [
      await this.#answer({ name: 'FIRMS heat detections', credit: 'NASA FIRMS' }, 'hotspots.csv', search),
    ]);
    return { ...reading, features: recent(reading.features, this.origin.now, hours) };
  }

  async smoke(search: Search): Promise<Reading> {
    const reading = this.#reading(search, [await this.#answer(SMOKE, 'smoke.geojson', search)]);
    return { ...reading, features: asPlumes(reading.features) };
  }

  async alerts(search: Search): Promise<AlertReading> {
    const { value = [], source } = await this.#json(ALERTS, 'alerts.geojson', readAlerts);
    const { features, sources, unplaced } = placeAlerts(inForce(value, this.origin.now), source);
    return { ...this.#reading(search, [{ features: within(features, search.box), source: sources[0] }]), unplaced };
  }

  async forecast(point: LonLat): Promise<Forecast> {
    const search = { place: boxAt(point), box: boxAt(point) };
    const { periods, source } = stillToCome(await this.#json(FORECAST, 'forecast.json', readPeriods), this.origin.now);
    const { features, sources, unplaced } = await this.alerts(search);
    const overhead = features.indices().filter((index) => ringsContain(features.parts(index), point));
    const isCovered = overlaps(search.place, this.covers);
    return {
      periods: isCovered ? periods : [],
      source: this.#reading(search, [{ features, source }]).sources[0],
      alerts: isCovered ? [...overhead.map((index) => features.properties[index] as Alert), ...unplaced] : [],
      alertSource: sources[0],
    };
  }

  async trailsNear(): Promise<string[]> {
    return (await this.#trailFiles()).lines.map(shortName);
  }

  async #trailFiles(): Promise<{ files: string[]; lines: string[] }> {
    const files = (await ifPresent(readdir(join(this.#folder, 'trails')))) ?? [];
    return { files, lines: files.filter((file) => !/^\.|\.markers\./.test(file)) };
  }

  async trail(name: string): Promise<FoundTrail> {
    const { files, lines } = await this.#trailFiles();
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
      const { features, warnings, isIncomplete } = await this.#read(file);
      const lost = isIncomplete ? warnings[0] : undefined;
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
      return this.#unread(source, file, error);
    }
  }

  async #json<T>(
    feed: SourceName,
    file: string,
    read: (body: unknown) => T,
  ): Promise<{ value?: T; source: SourceReport }> {
    const source = this.#named(feed);
    try {
      const { bytes } = await readInput(file, { cwd: this.#folder });
      const value = read(JSON.parse(new TextDecoder().decode(bytes)));
      return { value, source: { ...source, status: 'ok', asOf: toIso(this.origin.now), ...this.#faults?.[file] } };
    } catch (error) {
      return this.#unread(source, file, error instanceof SyntaxError ? sourceFailed(`${file} is not JSON.`) : error);
    }
  }

  #unread(source: SourceName, file: string, error: unknown): Answer {
    if (!(error instanceof NamedError)) throw error;
    const fault = this.#faults?.[file];
    if (error.code !== 'file-not-found' || fault)
      return unanswered(source, 'unavailable', fault?.problem ?? error.message);
    return unanswered(source, 'not-checked', `${source.name} not checked: this folder has no ${file}.`);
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
