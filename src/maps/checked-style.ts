import { validateStyleMin } from '@maplibre/maplibre-gl-style-spec';
import { messageOf, UserError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { describeBytes, oneLine, truncate } from '../base/text.ts';
import type { StyleLayer } from '../engine/store/layer.ts';
import { toUtf8 } from '../formats/encoding.ts';
import { isObject, listAt } from '../formats/geojson.ts';
import { type FileAccess, readInput } from '../formats/input.ts';
import { parseJson } from '../formats/json/parse.ts';

const MOST_STYLE_LAYERS = 50;
const MOST_STYLE_BYTES = 1_000_000;

/** Reads style-spec layers: one, a list, or a whole style. Their sources are ignored, as the data is the queued file. */
export async function readUserStyle(path: string, access: FileAccess): Promise<StyleLayer[]> {
  const { bytes, label } = await readInput(path, access);
  if (bytes.length > MOST_STYLE_BYTES)
    throw badStyle(label, `a style may be at most ${describeBytes(MOST_STYLE_BYTES)}.`);
  let json: unknown;
  try {
    json = parseJson(toUtf8(bytes).toString());
  } catch (error) {
    throw badStyle(label, messageOf(error).replace(/^JSON5: /, ''));
  }
  return checkedStyle(json, label);
}

export function checkedStyle(json: unknown, label: string): StyleLayer[] {
  const refuse = (problem: string): never => {
    throw badStyle(label, problem);
  };
  if (isDeeperThan(json, LIMITS.nesting)) refuse(`it is nested more than ${LIMITS.nesting} deep.`);
  const given = Array.isArray(json) ? json : isObject(json) && 'layers' in json ? listAt(json.layers) : [json];
  if (given.length === 0 || given.length > MOST_STYLE_LAYERS || !given.every(isObject))
    return refuse(`it must hold 1 to ${MOST_STYLE_LAYERS} style layers.`);

  const layers = given.map(({ source: _source, 'source-layer': _sourceLayer, ...layer }, at) => ({
    id: `style-${at}`,
    ...layer,
  }));
  const whole = {
    version: 8,
    glyphs: '{fontstack}/{range}',
    sources: { data: { type: 'geojson', data: '' } },
    layers: layers.map((layer) => ({ ...layer, source: 'data' })),
  };
  const fault = faultIn(whole);
  return fault ? refuse(fault) : (layers as StyleLayer[]);
}

function badStyle(label: string, problem: string): UserError {
  return new UserError('bad-style', `${label}: ${truncate(oneLine(problem), 300)}`, {
    hint: 'Give Mapbox style-spec layers, such as [{"type":"line","paint":{"line-color":"teal"}}].',
  });
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((each) => isDeeperThan(each, depth - 1));
}

function faultIn(style: object): string | undefined {
  try {
    return validateStyleMin(style as Parameters<typeof validateStyleMin>[0])[0]?.message;
  } catch {
    // The validator itself trips over some shapes, such as a null where it expects an object.
    return 'it does not follow the style specification.';
  }
}
