// Filters run for every feature of every style layer, and the style library takes several times longer over one than
// a plain function does. So the few operators that our own looks use are made into plain functions.
import type { Features } from '../geo/features.ts';

type Evaluator = (features: Features, index: number, zoom: number) => unknown;

/** Thrown for an operator or a value that is left to the style library. */
const UNUSUAL = Symbol('unusual');

/** Whether a feature passes, or undefined if the style library must say. */
export type QuickFilter = (...at: Parameters<Evaluator>) => boolean | undefined;

export function quickFilter(filter: unknown): QuickFilter {
  let evaluate: Evaluator | undefined;
  return (features, index, zoom) => {
    try {
      evaluate ??= compile(filter);
      return asBoolean(evaluate(features, index, zoom));
    } catch (error) {
      if (error !== UNUSUAL) throw error;
      evaluate ??= unusual;
      return undefined;
    }
  };
}

function compile(expression: unknown): Evaluator {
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
      return values.reduce(
        (sofar, next) => (f, i, z) => sofar(f, i, z) && asBoolean(next(f, i, z)),
        () => true,
      );
    case 'any':
      return values.reduce(
        (sofar, next) => (f, i, z) => sofar(f, i, z) || asBoolean(next(f, i, z)),
        () => false,
      );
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
