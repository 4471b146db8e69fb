// What a trail's record holds. src/places/trails/pct.ts is a whole one; a trail with only a key and a name is found in OpenStreetMap.
import type { LonLat } from '../../geo/box.ts';

export interface KnownTrail {
  /** Its initials, in lower case. */
  key: string;
  name: string;
  /** Such initials name the trail only where they cannot be the word. */
  initialsAreAWord?: boolean;
  official?: OfficialLine;
  /** Its length, and what lies at mile 0 and at its last mile. */
  count?: { miles: number; from: string; to: string; towards: 'north' | 'south' };
  /** By postal code, in the order of its miles. */
  states?: Record<string, string>;
  /** In the order of its miles. */
  landmarks?: Landmark[];
  sections?: Section[];
  /** For a trail with no landmarks: places that it passes, in the order of its miles. They are rough, so no name finds them. */
  course?: [name: string, lat: number, lon: number][];
}

/** The ArcGIS layers in which its keepers publish its line and mile markers. */
export interface OfficialLine {
  /** Also the name in RIDGETEXT_URL_<agency>. */
  agency: string;
  credit: string;
  line: LineLayer;
  markers: MarkerLayer;
  /** The OpenStreetMap relation that stands in when they cannot be reached. Without one, it is found by name. */
  osmRelation?: number;
}

export interface OfficialLayer {
  root: string;
  service: string;
  /** 0, unless given. */
  layer?: number;
  /** For a layer that holds other routes too. */
  only?: { field: string; value: string };
  /** For a layer that is not known to have an OBJECTID: naming a field that it lacks fails the query. */
  orderBy?: string;
}

export interface LineLayer extends OfficialLayer {
  /** All, unless given. */
  fields?: string;
  /** Set when it is many pieces that only its markers put in order, so a saved copy cannot be read as a hiker's track. */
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
  /** Set when the trail's line stops short of it: by no more than this. */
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
