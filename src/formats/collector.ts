import { UserError, type Warning } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { oneLine, plural, truncate } from '../base/text.ts';
import { withoutBadFixes } from '../geo/bad-fixes.ts';
import { FeaturesBuilder } from '../geo/builder.ts';
import type { Features, Properties, Shape } from '../geo/features.ts';
import { uniteOverlaps } from '../geo/unite.ts';
import { tooLarge } from './refusals.ts';
import type { Unprojection } from './web-mercator.ts';

export interface Parsed {
  features: Features;
  /** What the file calls itself. */
  name?: string;
  warnings: Warning[];
  /** Whether any feature is missing: skipped, on a later page, or in a linked file. */
  isIncomplete: boolean;
  /** Whether all or part of a line is missing. An empty line does not count. */
  hasLostLine: boolean;
}

/** Where apps put a feature's name, best first. */
const NAME_KEYS = /^(?:name|title|label|(?:trail|route|track|section|station|site)[_ ]?name)$/i;
const FEWEST_VERTICES: Record<Shape, number> = { Point: 1, LineString: 2, Polygon: 3 };

/** Where every reader puts its features. It checks them, and counts whatever it cannot keep. */
export class Collector {
  readonly label: string;
  /** Set by a reader while its coordinates are not degrees. */
  unproject?: Unprojection;
  /** Whether a link's target is read too, as another file in the same archive is. Such a link loses nothing. */
  isReadAnyway?: (href: string) => boolean;
  readonly #noted = new Map<string, Warning>();
  readonly #builder = new FeaturesBuilder();
  readonly #skipped = new Map<string, { noun: string; reason: string; count: number }>();
  #kept = 0;
  #seen = 0;
  #vertices = 0;
  #links = 0;
  #badFixes = 0;
  #isCutShort = false;
  #hasLostLine = false;
  #offGlobe?: [number, number];
  #offGlobeCount = 0;
  #couldBeSwapped = true;

  constructor(label: string) {
    this.label = label;
  }

  skip(noun: string, reason: string, count = 1): void {
    if (count === 0) return;
    if (noun === 'feature') this.#countFeature();
    const entry = this.#skipped.get(noun + reason) ?? { noun, reason, count: 0 };
    entry.count += count;
    this.#skipped.set(noun + reason, entry);
  }

  /** Each message is kept once, however many features it is true of. */
  warn(code: string, message: string): void {
    if (!this.#noted.has(message)) this.#noted.set(message, { code, message });
  }

  skipLink(href = ''): void {
    if (this.isReadAnyway?.(href)) return;
    this.#links++;
    this.skip('link', 'to other files, which are never fetched');
  }

  markCutShort(): void {
    this.#isCutShort = true;
  }

  /** Notes that some of a line is missing. Its miles are then wrong, so a report on it is partial. */
  markLostLine(): void {
    this.#hasLostLine = true;
  }

  /** Adds a vertex to a part that is still being read, so that the limit holds before memory runs out. */
  extend(part: number[], lon: number, lat: number): void {
    if (++this.#vertices > LIMITS.vertices) throw tooLarge(this.label, 'vertices');
    part.push(lon, lat);
  }

  /** Reserves room for this many coordinates, for a reader that knows the count in advance. */
  expect(numbers: number): void {
    this.#builder.expect(numbers);
  }

  /** Each part is lon, lat, lon, lat... */
  add(shape: Shape, given: ArrayLike<number>[], properties: Properties): void {
    const { unproject } = this;
    const inDegrees = unproject ? given.map((part) => unprojected(part, unproject)) : given;
    if (shape === 'Point' && inDegrees.length === 1 && isZeroFix(inDegrees[0])) {
      this.skip('feature', 'at 0,0, which stands for no position');
      return;
    }
    const parts = shape === 'LineString' ? inDegrees.map((part) => this.#withoutBadFixes(part)) : inDegrees;
    const isUsable = (part: ArrayLike<number>): boolean => part.length >= FEWEST_VERTICES[shape] * 2;
    const usable = parts.every(isUsable) ? parts : parts.filter(isUsable);
    if (usable.length === 0) {
      this.skip('feature', parts.some((part) => part.length > 0) ? 'with too few points' : 'with no geometry');
      return;
    }
    for (const part of usable) {
      const fault = this.#faultIn(part);
      if (fault) {
        this.skip('feature', fault);
        this.#hasLostLine ||= shape === 'LineString';
        return;
      }
    }
    this.skip(shape === 'Polygon' ? 'ring' : 'segment', 'with too few points', parts.length - usable.length);
    this.#countFeature();
    this.#builder.add(shape, usable, withName(properties));
    this.#kept++;
  }

  finish(name?: unknown): Parsed {
    // A stray bad point is skipped. When many are off the globe, those that happen to fit are wrong too.
    if (this.#offGlobe && this.#offGlobeCount * 4 >= this.#kept) throw this.#coordinateError(this.#offGlobe);
    if (this.#links > 0 && this.#kept === 0) {
      throw new UserError(
        'no-geometry',
        `${this.label} holds only links to other files (NetworkLink), which are never fetched.`,
        {
          hint: 'Download the file that it links to, or open it in Google Earth and save the places themselves.',
        },
      );
    }
    const skipped = [...this.#skipped.values()].map(({ noun, reason, count }) => `${plural(count, noun)} ${reason}`);
    const { features, united } = uniteOverlaps(this.#builder.build());
    return {
      features,
      name: cleanName(name),
      warnings: [
        skipped.length > 0 && { code: 'features-skipped', message: `${this.label}: skipped ${skipped.join(', ')}.` },
        this.#isCutShort && {
          code: 'file-cut-short',
          message: `${this.label} is only the first page of what its service holds.`,
        },
        this.#badFixes > 0 && {
          code: 'bad-fixes',
          message: `${this.label}: left out ${plural(this.#badFixes, 'track point')} with no position or far off the line.`,
        },
        united.length > 0 && {
          code: 'parts-overlap',
          message: `${this.label}: parts overlap or repeat in ${plural(united.length, 'shape')}. The overlap counts as inside.`,
        },
        ...this.#noted.values(),
      ].filter((warning) => warning !== false),
      isIncomplete: this.#isCutShort || this.#links > 0 || this.#seen > this.#kept,
      hasLostLine: this.#isCutShort || this.#hasLostLine,
    };
  }

  #withoutBadFixes(part: ArrayLike<number>): ArrayLike<number> {
    const kept = withoutBadFixes(part);
    const lost = (part.length - kept.length) / 2;
    this.#badFixes += lost;
    // With most of its points gone, the rest may not follow the trail. A line of only zeros never had a fix to lose.
    if (lost > 0 && kept.length < Math.max(4, part.length / 2) && part.length > 2)
      this.#hasLostLine ||= Array.from(part).some((value) => value !== 0);
    return kept;
  }

  #countFeature(): void {
    if (++this.#seen > LIMITS.features) throw tooLarge(this.label, 'features');
  }

  #faultIn(part: ArrayLike<number>): string | undefined {
    for (let at = 0; at < part.length; at += 2) {
      const x = part[at];
      const y = part[at + 1];
      if (Math.abs(x) <= 360 && Math.abs(y) <= 90) continue;
      if (!Number.isFinite(x) || !Number.isFinite(y)) return 'with coordinates that are not numbers';
      this.#offGlobe ??= [x, y];
      this.#offGlobeCount++;
      this.#couldBeSwapped &&= Math.abs(x) <= 90 && Math.abs(y) <= 180;
      return 'with coordinates off the globe';
    }
    return undefined;
  }

  #coordinateError([x, y]: [number, number]): UserError {
    if (this.#couldBeSwapped) {
      return new UserError(
        'swapped-coordinates',
        `${this.label} has latitude ${y}, so latitude and longitude look swapped.`,
        {
          hint: 'Swap them. GeoJSON and KML put longitude first.',
        },
      );
    }
    return new UserError(
      'projected-coordinates',
      `${this.label} has coordinates like ${x}, ${y}, which look projected, not degrees.`,
      {
        hint: 'Export it as WGS84 (EPSG:4326), or run: ogr2ogr -t_srs EPSG:4326 out.geojson FILE',
      },
    );
  }
}

function isZeroFix(part: ArrayLike<number>): boolean {
  return part.length === 2 && part[0] === 0 && part[1] === 0;
}

function unprojected(part: ArrayLike<number>, unproject: Unprojection): Float64Array {
  const degrees = new Float64Array(part.length);
  for (let at = 0; at < part.length; at += 2) degrees.set(unproject([part[at], part[at + 1]]).slice(0, 2), at);
  return degrees;
}

export function cleanName(name: unknown): string | undefined {
  const isText = typeof name === 'string' || typeof name === 'number';
  return (isText && truncate(oneLine(String(name)), 80)) || undefined;
}

function withName(properties: Properties): Properties {
  if (properties.name) return properties;
  for (const key in properties) {
    const name = NAME_KEYS.test(key) && cleanName(properties[key]);
    if (name) return { ...properties, name };
  }
  return properties;
}
