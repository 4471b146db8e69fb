// fast-check arbitraries of a good input gone wrong.
import fc from 'fast-check';

/** The same cases every run, unless FUZZ_SEED asks for others. FUZZ_SCALE multiplies how many. */
export const seeded = (numRuns) => ({
  seed: Number(process.env.FUZZ_SEED ?? 5),
  numRuns: numRuns * Number(process.env.FUZZ_SCALE ?? 1),
});

/** With a few bytes changed, dropped or added, or cut short. Edits fall within the first `reach` bytes. */
export function mutatedBytes(original, reach = original.length) {
  const edit = fc.tuple(
    fc.constantFrom('change', 'change', 'change', 'drop', 'add', 'cut'),
    fc.noBias(fc.nat(reach - 1)),
    fc.noBias(fc.nat(255)),
  );
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce((bytes, [kind, at, byte]) => {
      if (kind === 'cut') return bytes.subarray(0, at);
      const added = Buffer.from(kind === 'drop' ? [] : [byte]);
      return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(kind === 'add' ? at : at + 1)]);
    }, Buffer.from(original)),
  );
}

const AWKWARD = [undefined, null, true, 0, -1, 1e308, '', 'constructor', '\x1b[2J', [], [null], [[]], {}];

function pathsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])]);
}

/** JSON text with one value replaced or removed, or else with its bytes mutated. */
export function mutatedJson(original) {
  const text = JSON.stringify(original);
  const replaced = fc
    .tuple(fc.noBias(fc.constantFrom(...pathsIn(JSON.parse(text)))), fc.noBias(fc.constantFrom(...AWKWARD)))
    .map(([path, value]) => {
      const copy = JSON.parse(text);
      path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = value;
      return Buffer.from(JSON.stringify(copy));
    });
  return fc.oneof({ arbitrary: replaced, weight: 2 }, { arbitrary: mutatedBytes(Buffer.from(text)), weight: 1 });
}
