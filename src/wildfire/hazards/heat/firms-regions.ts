// The land that FIRMS's keyless files cover.

import type { Search } from '../../../engine/feeds/feed.ts';
import { type Box, encloses, intersection, overlaps, unionOf } from '../../../geo/box.ts';
import { type Country, countriesIn, countriesOf } from '../../../places/countries.ts';

export interface Region {
  country: Country;
  name: string;
  /** The region's part of a FIRMS file name. */
  file: string;
  /** Added to a satellite's name, to name the source. */
  suffix: string;
  boxes: Box[];
  /** The months when a satellite may see no heat in the whole region. January is 0. */
  quietMonths: number[];
}

const US: Region = {
  country: 'US',
  name: 'the US',
  file: 'USA_contiguous_and_Hawaii',
  suffix: '',
  boxes: [
    [-126, 24, -66, 49.5],
    [-161, 18, -154, 23],
  ],
  quietMonths: [],
};

const CANADA: Region = {
  country: 'CA',
  name: 'Canada',
  file: 'Canada',
  suffix: ' Canada',
  boxes: [[-141.1, 41, -52, 79]],
  quietMonths: [10, 11, 0, 1, 2],
};

const ALASKA: Region = {
  country: 'US',
  name: 'Alaska',
  file: 'Alaska',
  suffix: ' Alaska',
  boxes: [[-180, 51, -129, 72]],
  quietMonths: [8, 9, 10, 11, 0, 1, 2, 3],
};

/**
 * The regions whose land the search reaches, or none if its place is in none. Canada's box and Alaska's overlap, so
 * countries are checked too.
 */
export function regionsFor({ place, box }: Search): Region[] {
  const partsIn = ({ boxes }: Region, area: Box): Box[] =>
    boxes.flatMap((each) => (overlaps(each, area) ? [intersection(each, area) as Box] : []));
  const regions = [US, CANADA, ALASKA].filter((region) =>
    partsIn(region, box).some((part) => countriesIn(part)[region.country]),
  );
  const holdsPlace = (region: Region): boolean =>
    partsIn(region, place).length > 0 && (region === US || countriesOf(place).includes(region.country));
  return regions.some(holdsPlace) ? regions : [];
}

export function coverageBy(regions: Region[], box: Box): { searched?: Box; isWhole: boolean } {
  const parts = regions.flatMap(({ boxes }) => boxes).map((each) => intersection(box, each));
  const searched = unionOf(parts.filter((part) => !!part));
  const towardsAlaska = !regions.includes(ALASKA) && intersection(box, ALASKA.boxes[0]);
  return {
    searched,
    isWhole: !!searched && encloses(searched, box) && !(towardsAlaska && countriesIn(towardsAlaska).US),
  };
}
