// Filters run for every feature of every style layer, and the style library takes several times longer over one than
// a plain function does. So the few operators that our own looks use are made into plain functions.
import type { Features } from '../geo/features.ts';

type Value = (features: Features, index: number, zoom: number) => unknown;

/** Thrown for an operator or a value that is left to the style library. */
const UNUSUAL = Symbol('unusual');

/** Whether a feature passes, or undefined if the style library must say. */
export type QuickFilter = (...at: Parameters<Value>) => boolean | undefined;

export function quickFilter(filter: unknown): QuickFilter {
  const value = unlessUnusual(() => compile(filter));
  if (!value) return () => undefined;
  return (features, index, zoom) => unlessUnusual(() => asBoolean(value(features, index, zoom)));
}

function unlessUnusual<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error !== UNUSUAL) throw error;
    return undefined;
  }
}

function compile(expression: unknown): Value {
  if (!Array.isArray(expression)) return expression === Object(expression) ? unusual() : () => expression;
  const [operator, ...operands] = expression;
  const [key] = operands;
  // In the older syntax, a comparison's first operand is a property's name, and "$type" is the shape.
  const isKey = typeof key === 'string';
  if (operator === 'get' || operator === 'has') {
    if (!isKey || operands.length > 1 || key.startsWith('$')) unusual();
    return operator === 'get'
      ? (features, index) => features.properties[index][key] ?? null
      : (features, index) => key in features.properties[index];
  }
  if (isKey) unusual();
  const values = operands.map(compile);
  const [first, second] = values;
  switch (operands.length > 2 && /[<=>]/.test(operator) ? undefined : operator) {
    case 'zoom':
      return (_, __, zoom) => zoom;
    case 'geometry-type':
      return (features, index) => features.shape(index);
    case '!':
      return (f, i, z) => !asBoolean(first(f, i, z));
    case 'all':
      return (f, i, z) => values.every((value) => asBoolean(value(f, i, z)));
    case 'any':
      return (f, i, z) => values.some((value) => asBoolean(value(f, i, z)));
    case '==':
      return (f, i, z) => first(f, i, z) === second(f, i, z);
    case '<':
      return (f, i, z) => asNumber(first(f, i, z)) < asNumber(second(f, i, z));
    case '>=':
      return (f, i, z) => asNumber(first(f, i, z)) >= asNumber(second(f, i, z));
    case '-':
      return second ? (f, i, z) => asNumber(first(f, i, z)) - asNumber(second(f, i, z)) : unusual();
    case '/':
      return (f, i, z) => asNumber(first(f, i, z)) / asNumber(second(f, i, z));
    // Both give their first operand if that is a number, and their second if the first is missing.
    case 'number':
    case 'coalesce':
      return (f, i, z) => asNumber(first(f, i, z) ?? second?.(f, i, z));
    default:
      return unusual();
  }
}

function asNumber(value: unknown): number {
  return typeof value === 'number' ? value : unusual();
}

function asBoolean(value: unknown): boolean {
  return typeof value === 'boolean' ? value : unusual();
}

function unusual(): never {
  throw UNUSUAL;
}
