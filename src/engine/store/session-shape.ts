// Whether a record that parses is still a session. Written out, as zod is slow to load for every command.
type ShapeTest = (value: unknown) => boolean;

const text: ShapeTest = (value) => typeof value === 'string';
const number: ShapeTest = Number.isFinite;

function maybe(check: ShapeTest): ShapeTest {
  return (value) => value === undefined || value === null || check(value);
}

function listOf(check: ShapeTest, length?: number): ShapeTest {
  return (value) => Array.isArray(value) && value.length === (length ?? value.length) && value.every(check);
}

function having(fields: Record<string, ShapeTest>): ShapeTest {
  return (value) =>
    typeof value === 'object' &&
    value !== null &&
    Object.entries(fields).every(([name, check]) => check(Reflect.get(value, name)));
}

const point = listOf(number, 2);
const box = listOf(number, 4);
const layer = {
  layerId: text,
  type: text,
  title: text,
  payload: text,
  shared: maybe(listOf(text)),
  status: text,
  bytes: number,
  bbox: maybe(box),
};
const sources = listOf(having({ name: text, status: text, asOf: maybe(text), problem: maybe(text) }));
const gaps = listOf(
  having({ type: text, status: text, message: text, at: number, box: maybe(box), sources: maybe(sources) }),
);
const view = having({ center: point, zoom: number, width: number, height: number });

/**
 * Checked strictly, because an entry without its time would be dropped as old, and a lost gap or layer makes a map look
 * complete.
 */
export const isWholeSession: ShapeTest = having({
  format: number,
  counter: number,
  mapCounter: number,
  turnCounter: maybe(number),
  memory: having({ unsent: maybe(having({ lines: listOf(having({ text })), at: number })) }),
  queue: listOf(having({ ...layer, expiresAt: number })),
  datasets: listOf(having({ datasetId: text, title: text, payload: text, bytes: number, expiresAt: number })),
  gaps,
  maps: listOf(
    having({
      mapId: text,
      path: text,
      title: text,
      view,
      layers: listOf(having(layer)),
      edited: maybe(listOf(having(layer))),
      leftOut: maybe(listOf(having({ layerId: text, title: text }))),
      gaps,
      expired: maybe(listOf(having({ layerId: text, type: text, title: text }))),
      createdAt: number,
    }),
  ),
  history: listOf(having({ text, reply: text, at: number })),
});

/** For a `Retention` to check its own fields with. */
export const SHAPES = { text, number, point, box, maybe, listOf, having };
