import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LEVELS } from '../../../src/wildfire/assess/levels.ts';
import { listedShapes, recall } from '../../../src/wildfire/feeds/recall.ts';
import { recalledFeatures } from '../../../src/wildfire/feeds/with-last-seen.ts';
import { HAZARDS } from '../../../src/wildfire/hazards/list.ts';
import { assessLayers, closure, findingsOf, fire, heat, layersOf, zone } from '../../support/assess.ts';
import { HOUR, NOW } from '../../support/geo.ts';

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 25), numRuns: 300 * Number(process.env.FUZZ_SCALE ?? 1) };
const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
const rankOf = (finding) => (finding ? LEVELS.indexOf(finding.level) : LEVELS.length);

const east = fc.oneof(between(-1, 3), between(0, 30));
const north = fc.oneof(between(-3, 6), between(-40, 130));
const acres = fc.constantFrom(0.1, 9, 10, 500, 999, 1000, 40_000);
const contained = fc.constantFrom(0, 50, 99, 100);
const bound = fc.constantFrom('north', 'south', null, 'either');
const thing = fc.oneof(
  fc
    .tuple(fc.uuid(), east, north, fc.record({ acres, contained, half: fc.constantFrom(0.02, 0.5) }))
    .map((each) => fire(...each)),
  fc.tuple(east, north, between(0, 20)).map((each) => heat(...each)),
  fc.tuple(fc.constantFrom('order', 'warning', 'other'), east, north).map((each) => zone(...each)),
  fc.tuple(east, north).map((each) => closure(...each)),
);

test('making a fire nearer, larger or less contained never lowers its level', () => {
  const fires = fc.record({ east: between(0, 30), north, acres, contained, half: fc.constantFrom(0.02, 0.5, 2) });
  const worsening = fc.record({
    nearer: between(0, 1),
    larger: between(1, 20),
    wider: between(0, 1),
    less: between(0, 1),
  });
  const seen = new Set();
  fc.assert(
    fc.property(fires, worsening, bound, (given, { nearer, larger, wider, less }, bound) => {
      const worse = {
        east: given.east * nearer,
        north: given.north,
        acres: given.acres * larger,
        contained: given.contained * less,
        half: given.half + wider,
      };
      const [before, after] = [given, worse].map((each) =>
        rankOf(findingsOf([fire('A', each.east, each.north, each)], { bound })[0]),
      );
      seen.add(before);
      expect(after).toBeLessThanOrEqual(before);
    }),
    {
      ...RUNS,
      examples: [
        [
          { east: 1, north: 0, acres: 9, contained: 0, half: 0.02 },
          { nearer: 1, larger: 1, wider: 0, less: 1 },
          'north',
        ],
      ],
    },
  );
  expect(seen.size).toBe(LEVELS.length + 1);
});

test('adding a lesser finding never displaces a graver one', () => {
  let compared = 0;
  fc.assert(
    fc.property(fc.array(thing, { maxLength: 6 }), thing, bound, (things, added, bound) => {
      const alone = rankOf(findingsOf([added], { bound })[0]);
      const before = findingsOf(things, { bound }).filter((finding) => rankOf(finding) < alone);
      const after = findingsOf([...things, added], { bound });
      // A zone or a detection may join a finding, which then goes by another key.
      const same = (old) =>
        after.find(
          ({ hazard, shapes }) => hazard === old.hazard && shapes.some(({ index }) => index === old.shapes[0].index),
        );
      for (const old of before) {
        compared++;
        expect(rankOf(same(old))).toBeLessThanOrEqual(rankOf(old));
        // Only a finding that the new one has made graver may now be told in its place.
        const isOutranked = after.some(
          (each) =>
            each.isMustTell &&
            rankOf(each) < alone &&
            !before.some(
              (one) =>
                same(one) === each &&
                one.level === each.level &&
                one.threat.kind === each.threat.kind &&
                one.shapes.length === each.shapes.length,
            ),
        );
        if (old.isMustTell && !same(old).isAccountedFor && !isOutranked) expect(same(old).isMustTell).toBe(true);
      }
      expect(after.map(rankOf)).toEqual(after.map(rankOf).sort());
    }),
    RUNS,
  );
  expect(compared).toBeGreaterThan(100);
});

test('emptying a feed removes no finding above background within 24 hours', () => {
  const EVERYWHERE = [-130, 30, -110, 60];
  const hours = fc.array(between(0, 23.9), { minLength: 1, maxLength: 3 }).map((each) => each.sort((a, b) => a - b));
  let kept = 0;
  fc.assert(
    fc.property(
      fc.array(thing, { maxLength: 6 }),
      fc.subarray(HAZARDS, { minLength: 1 }),
      hours,
      (things, emptied, hours) => {
        const layers = layersOf(things);
        const later = layers.map((layer, at) => {
          if (!emptied.includes(HAZARDS[at])) return layer;
          const { listing } = HAZARDS[at].source;
          const batches = new Map([['all', layer.features]]);
          let record = listedShapes(layer.features, listing).map(({ id, digest, index }) => ({
            id,
            digest,
            index,
            box: layer.features.box(index),
            seenAt: NOW,
            batch: 'all',
          }));
          let recalled = [];
          for (const now of hours.map((each) => NOW + each * HOUR))
            ({ seen: record, recalled } = recall(
              record,
              { shapes: [], searched: EVERYWHERE, at: now, isWhole: true },
              batches,
              now,
            ));
          return { ...layer, features: recalledFeatures(recalled, listing, NOW, NOW) };
        });
        const raised = (found) => found.filter(({ level }) => level !== 'background');
        const [before, after] = [layers, later].map((each) => raised(assessLayers(each)));
        kept += before.length;
        expect(after.map(({ key, level }) => [key, level])).toEqual(before.map(({ key, level }) => [key, level]));
        for (const { hazard, unlistedAt } of after) expect(!!unlistedAt).toBe(emptied.includes(hazard));
      },
    ),
    RUNS,
  );
  expect(kept).toBeGreaterThan(100);
});
