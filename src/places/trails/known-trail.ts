// What a trail's record holds. src/places/trails/pct.ts is a whole one; a trail with only a key and a name is found in OpenStreetMap.
import type { LonLat } from '../../geo/box.ts';

export interface KnownTrail {
  /** Its initials, in lower case. */
  key: string;
  name: string;
  /** Set for initials such as "AT", which name the trail only where they cannot be the ordinary word. */
  initialsAreAWord?: boolean;
  official?: OfficialLine;
  /** Its length, and what lies at mile 0 and at its last mile. */
  count?: { miles: number; from: string; to: string; towards: 'north' | 'south' };
  /** The names of its states by postal code, in the order of its miles. */
  states?: Record<string, string>;
  /** In the order of its miles. */
  landmarks?: Landmark[];
  sections?: Section[];
  /**
   * For a trail with no landmarks: places that it passes, in mile order. They are too rough to be looked up by name.
   */
  course?: [name: string, lat: number, lon: number][];
}

/** The ArcGIS layers in which a trail's agency publishes its line and mile markers. */
export interface OfficialLine {
  /** Also the name in RIDGETEXT_URL_<agency>. */
  agency: string;
  credit: string;
  line: LineLayer;
  markers: MarkerLayer;
  /** The OpenStreetMap relation to use when those layers cannot be reached. If unset, it is found by name. */
  osmRelation?: number;
}

export interface OfficialLayer {
  root: string;
  service: string;
  /** 0, unless given. */
  layer?: number;
  /** Picks this trail's features from a layer that holds other routes too. */
  only?: { field: string; value: string };
  /** The field to sort by, if the layer may have no OBJECTID: naming a field that it lacks fails the query. */
  orderBy?: string;
}

export interface LineLayer extends OfficialLayer {
  /** The fields to fetch. All, unless given. */
  fields?: string;
  /**
   * Set when the line is many pieces that only markers can order, so a saved copy cannot be read as a hiker's track.
   */
  isUnordered?: boolean;
}

export interface MarkerLayer extends OfficialLayer {
  mileField: string;
  /** For markers that are published anew each year: matches each year's service, and captures the year. */
  yearly?: RegExp;
}

export interface Landmark {
  name: string;
  mile: number;
  point: LonLat;
  /** The postal code of its state or province. */
  region: string;
  /** Set when the trail's line stops short of this landmark: the most miles by which it may. */
  milesPastLine?: number;
}

export interface Section {
  /** Such as "PCT Washington Section J". */
  name: string;
  state: string;
  letter: string;
  start: Landmark;
  end: Landmark;
}

export function initialsOf({ key }: KnownTrail): string {
  return key.toUpperCase();
}

/** Places along it, in the order of its miles. */
export function courseOf({ landmarks, course = [] }: KnownTrail): { name: string; point: LonLat }[] {
  return landmarks ?? course.map(([name, lat, lon]) => ({ name, point: [lon, lat] }));
}
