// Some clients send a list, an object, a number or a boolean as JSON text. The tool's schema says which was meant.
import { z } from 'zod';
import { isObject, type JsonObject } from '../../formats/geojson.ts';

const schemas = new WeakMap<z.ZodType, JsonObject>();

export function withJsonTextRead(input: unknown, shape: z.ZodType): unknown {
  const schema = schemas.get(shape) ?? z.toJSONSchema(shape, { io: 'input', unrepresentable: 'any' });
  schemas.set(shape, schema);
  return decodeBySchema(input, [schema], 0);
}

function decodeBySchema(given: unknown, allowed: unknown[], depth: number): unknown {
  const choices = allowed.flatMap(choicesOf);
  if (choices.length === 0) return given;
  const value = typeof given === 'string' ? fromText(given, choices, depth) : given;
  const inner = (each: unknown, schemaIn: (choice: JsonObject) => unknown): unknown =>
    decodeBySchema(each, choices.map(schemaIn), depth + 1);
  if (Array.isArray(value))
    return value.map((each, at) =>
      inner(each, ({ prefixItems, items }) => (Array.isArray(prefixItems) && prefixItems[at]) || items),
    );
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [
      key,
      inner(each, ({ properties, additionalProperties }) => Object(properties)[key] ?? additionalProperties),
    ]),
  );
}

function choicesOf(schema: unknown): JsonObject[] {
  if (!isObject(schema)) return [];
  const union = schema.anyOf ?? schema.oneOf;
  return Array.isArray(union) ? union.flatMap(choicesOf) : [schema];
}

function fromText(text: string, choices: JsonObject[], depth: number): unknown {
  const types = choices.flatMap(({ type = 'string' }) => (type === 'integer' ? 'number' : type));
  const value = parsed(text);
  const type = Array.isArray(value) ? 'array' : typeof value;
  if (value === null || !types.includes(type)) return text;
  // Where text is allowed too, "10" stays text. So does "[404]" inside a filter: clients encode only whole arguments.
  return !types.includes('string') || (depth <= 1 && typeof value === 'object') ? value : text;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
