// What a trail's record holds. src/trails/pct.ts is a whole one; a trail with only a key and a name is found in OpenStreetMap.
import type { LonLat } from '../geo/box.ts';

export interface KnownTrail {
  /** Its initials, in lower case. */
  key: string;
  name: string;
  official?: OfficialLine;
  /** Its length, and what lies at mile 0 and at its last mile. */
  count?: { miles: number; from: string; to: string; towards: 'north' | 'south' };
  /** By postal code, in the order of its miles. */
  states?: Record<string, string>;
  /** In the order of its miles. */
  landmarks?: Landmark[];
  sections?: Section[];
}

/** The ArcGIS layers in which its keepers publish its line and mile markers. */
export interface OfficialLine {
  /** Also the name in RIDGETEXT_URL_<agency>. */
  agency: string;
  credit: string;
  root: string;
  line: string;
  markers: string;
  /** For markers that are published anew each year: matches each year's name, and captures the year. */
  yearlyMarkers?: RegExp;
  /** The OpenStreetMap relation that stands in when they cannot be reached. */
  osmRelation: number;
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
