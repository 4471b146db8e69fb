import { AsyncLocalStorage } from 'node:async_hooks';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY } from '../../../src/base/time.ts';
import { openFileBackend } from '../../../src/engine/store/file-backend.ts';
import { packFeatures, unpackFeatures } from '../../../src/engine/store/payload.ts';
import { Store } from '../../../src/engine/store/store.ts';
import { FeaturesBuilder } from '../../../src/geo/builder.ts';
import { SHAPES } from '../../../src/geo/features.ts';
import { HIKER_RETENTION } from '../../../src/wildfire/remembered.ts';
import { interceptDisk } from '../../support/disk.ts';
import { ALDER, line, NOW, toFeatures } from '../../support/geo.ts';
import { mutatedBytes, seeded } from '../../support/mutate.ts';
import { tempFolder } from '../../support/sandbox.ts';

const degrees = (most) => fc.double({ min: -most, max: most, noNaN: true });
const part = fc.array(fc.tuple(degrees(180), degrees(90)), { minLength: 1 }).map((points) => points.flat());
const properties = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 1, stringUnit: 'binary' }), { maxKeys: 3 });
const features = fc
  .array(fc.tuple(fc.constantFrom(...SHAPES), fc.array(part, { minLength: 1, maxLength: 3 }), properties))
  .map((all) => all.reduce((builder, each) => builder.add(...each), new FeaturesBuilder()).build());

test('any features come back from their payload bit for bit, wherever it lies in memory', () => {
  const property = fc.property(features, fc.string({ unit: 'binary' }), fc.nat(8), (features, title, offset) => {
    const stored = Buffer.concat([Buffer.alloc(offset), packFeatures({ features, title })]).subarray(offset);
    const read = unpackFeatures(stored, 'It');
    expect(read.title).toBe(title);
    expect(read.features.geometry).toEqual(features.geometry);
    expect(JSON.stringify(read.features.properties)).toBe(JSON.stringify(features.properties));
  });
  fc.assert(property, seeded(100));
});

const PAYLOAD = packFeatures({ features: toFeatures(ALDER, line(-121.4, 47.4, -121.3, 47.5)) });

test('a mutated payload is refused by name, and never read as other geometry', () => {
  const property = fc.property(mutatedBytes(PAYLOAD), (bytes) => {
    fc.pre(!bytes.equals(PAYLOAD));
    const named = expect.objectContaining({ code: expect.stringMatching(/^store-(damaged|too-new)$/) });
    expect(() => unpackFeatures(bytes, 'It')).toThrow(named);
  });
  fc.assert(property, seeded(1000));
});

/** Runs tasks as processes that take turns at the disk, a call at a time. One that is killed never gets another. */
async function interleave(tasks, turns) {
  const current = new AsyncLocalStorage();
  const restore = interceptDisk(() => new Promise((resume) => current.getStore().pause(resume)));
  const processes = tasks.map((task) => {
    const self = {
      resume: () =>
        current.run(self, task).then(
          () => self.pause(),
          (error) => self.fail(error),
        ),
    };
    return self;
  });
  for (let at = 0; processes.length > 0; at++) {
    const { who = 0, calls = Infinity, kill } = turns[at] ?? {};
    const self = processes[who % processes.length];
    for (let call = 0; call < calls && self.resume; call++) {
      const { resume } = self;
      self.resume = await new Promise((pause, fail) => {
        Object.assign(self, { pause, fail });
        resume();
      });
    }
    if (kill || !self.resume) processes.splice(processes.indexOf(self), 1);
  }
  restore();
  // While it is enabled, every promise in this worker is slower.
  current.disable();
}

test('under any interleaving and kills, each acknowledged layer is queued or drawn once, with its data', async () => {
  const turn = fc.record({
    who: fc.nat(3),
    calls: fc.integer({ min: 1, max: 12 }),
    kill: fc.noBias(fc.nat(14)).map((roll) => roll === 14),
  });
  const property = fc.asyncProperty(fc.array(turn, { minLength: 15, maxLength: 40 }), async (turns) => {
    const backend = openFileBackend(tempFolder(), () => NOW, {});
    // Each process has a store of its own.
    const open = () => new Store(backend, () => NOW, DAY, HIKER_RETENTION);
    const store = open();
    const acknowledged = [];
    const append = (writer) => async () => {
      for (const title of [`${writer}1`, `${writer}2`]) {
        const ref = { type: 't', title, status: 'ok', featureCount: 1, bytes: 1, expiresAt: NOW + DAY };
        const payload = await open().putPayload('default', Buffer.from(title));
        await open().update('s', (session) => session.queue.push({ ...ref, payload, layerId: `${session.counter++}` }));
        acknowledged.push(title);
      }
    };
    const view = { center: [0, 0], zoom: 0, width: 1, height: 1 };
    const map = { mapId: 'map', path: '', title: '', view, gaps: [], createdAt: NOW };
    const drain = () => open().update('s', ({ maps, queue }) => maps.push({ ...map, layers: queue.splice(0) }));
    await interleave([append('a'), append('b'), append('c'), () => drain().then(drain)], turns);

    const { maps, queue } = await store.read('s');
    const kept = [...maps.flatMap(({ layers }) => layers), ...queue];
    const titles = kept.map(({ title }) => title);
    expect(titles).toEqual(expect.arrayContaining(acknowledged));
    expect(new Set(titles).size).toBe(titles.length);
    expect(kept.map(({ layerId }) => layerId)).toEqual(kept.map((_, at) => `${at}`));
    for (const { payload, title } of kept) expect(String(await store.getPayload(payload, title))).toBe(title);
  });
  await fc.assert(property, seeded(40));
});
