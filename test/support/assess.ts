// Assessments of invented layers, with no store or process.

import { boxAt } from '../../src/geo/box.ts';
import { assess } from '../../src/wildfire/assess/assess.ts';
import { subjectOf } from '../../src/wildfire/assess/subject.ts';
import { asFires } from '../../src/wildfire/hazards/fire/fire.ts';
import { HAZARDS } from '../../src/wildfire/hazards/list.ts';
import { PLAIN_ENGLISH } from '../../src/wildfire/languages/words.ts';
import { sentenceOfFinding } from '../../src/wildfire/report/facts.ts';
import { feature, HOUR, line, NOW, perimeter, square, toFeatures } from './geo.ts';

/** The hiker is at 0,0 on a trail that runs due north. These are miles east and north of them. */
export const at = (east, north) => [-121 + east / 48.99, 45 + north / 69.05];
const TRAIL = line(...at(0, -200), ...at(0, 400));
const around = (east, north, miles) => {
  const [west, south] = at(east - miles, north - miles);
  const [right, top] = at(east + miles, north + miles);
  return square(0, 0, 1).map(([x, y]) => [x < 0 ? west : right, y < 0 ? south : top]);
};

/** Its western edge is that far east, and its outline is too small to count. */
export const fire = (name, east, north, { acres = 2000, contained = 10, half = 0.02, ...fields } = {}) => [
  'wildfire',
  perimeter(name, [around(east + half, north, half)], {
    attr_IncidentSize: acres,
    attr_PercentContained: contained,
    ...fields,
  }),
];
export const heat = (east, north, hours = 3) => [
  'heat',
  feature('Point', at(east, north), { time: NOW - hours * HOUR }),
];
export const zone = (level, east, north, fields = {}) => [
  'evacuation',
  feature('Polygon', [around(east, north, 0.5)], {
    level,
    wording: level,
    zone: `${east} ${north}`,
    notes: null,
    datedAt: null,
    ...fields,
  }),
];
export const closure = (east, north) => [
  'closure',
  feature('Polygon', [around(east, north, 0.5)], { order: `${east} ${north}`, name: 'Test', endsAt: null }),
];

export function layersOf(things) {
  return HAZARDS.map(({ name, source }) => {
    const features = toFeatures(...things.filter(([hazard]) => hazard === name).map(([, shape]) => shape));
    return {
      ...source.look,
      title: name,
      features: name === 'wildfire' ? asFires(features) : features,
      sources: [],
      warnings: [],
    };
  });
}

const TRAIL_LAYER = { type: 'trail', title: 'Test', features: toFeatures(TRAIL), sources: [], warnings: [] };

/** `age` makes the position an old one. */
export function assessLayers(layers, { bound = 'north', age } = {}) {
  const spot = { name: 'there', point: at(0, 0), box: boxAt(at(0, 0)), isHiker: true };
  const subject = subjectOf([TRAIL_LAYER], { asked: spot, lastKnown: { spot, age, bound: bound || undefined } });
  const assessment = assess(subject, layers, HAZARDS, NOW);
  return assessment.findings.map((finding) => ({
    ...finding,
    forms: [false, true].map((isBrief) => sentenceOfFinding(finding, assessment, { ...PLAIN_ENGLISH, isBrief })),
  }));
}

export const findingsOf = (things, options) => assessLayers(layersOf(things), options);
