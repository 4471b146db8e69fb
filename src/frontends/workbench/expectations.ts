import { listOf } from '../../base/text.ts';
import { isGsm, smsLength } from '../../engine/sms/plain.ts';
import type { Reply } from '../../engine/turn/reply.ts';
import { milesBetween } from '../../geo/measure.ts';
import { type Expectations, matcherOf } from './test-file.ts';

export interface UnmetExpectation {
  /** The key in the file, or "recording". */
  check: string;
  expected: string;
  got: string;
}

type Miss = Omit<UnmetExpectation, 'check'>;
type Checks = { [Key in keyof Expectations]-?: (wanted: NonNullable<Expectations[Key]>, reply: Reply) => Miss[] };

/** About 100 m. */
const SAME_POSITION_MILES = 0.06;

const unless = (holds: boolean, expected: unknown, got: unknown): Miss[] =>
  holds ? [] : [{ expected: String(expected), got: String(got) }];
const equal = (wanted: unknown, got: unknown): Miss[] => unless(wanted === got, wanted, got);
const toolNames = ({ tools }: Reply): string[] => tools.map(({ name }) => name);
const allOf = (list: string[], text: string): Miss[] =>
  list.flatMap((words) => unless(matcherOf(words)(text), `"${words}"`, 'not there'));
const noneOf = (list: string[], found: string[]): Miss[] =>
  list.flatMap((name) => unless(!found.includes(name), `no ${name}`, name));

const CHECKS: Checks = {
  tools(wanted, reply) {
    const called = toolNames(reply);
    const matched = called.reduce((count, name) => count + Number(name === wanted[count]), 0);
    return unless(matched === wanted.length, wanted.join(', then '), called.join(', ') || 'no tool');
  },
  notTools: (names, reply) => noneOf(names, toolNames(reply)),
  contains: (list, { parts }) => allOf(list, wholeOf(parts)),
  firstPart: (list, { parts }) => allOf(list, parts[0] ?? ''),
  lacks: (list, { parts }) =>
    list.flatMap((words) => unless(!matcherOf(words)(wholeOf(parts)), `no "${words}"`, 'it is there')),
  responder: (names, { responder }) =>
    unless(
      names.some((name) => name === responder),
      listOf(names, 'or'),
      responder,
    ),
  status: (wanted, { status }) => equal(wanted, status),
  map: (wanted, { maps }) => equal(wanted, maps.length > 0),
  emergency: (wanted, { emergency }) => equal(wanted, emergency),
  maxParts: (most, { parts }) => unless(parts.length <= most, `at most ${most}`, parts.length),
  maxLength: (most, { parts }) =>
    parts.map(smsLength).flatMap((length) => unless(length <= most, `at most ${most}`, length)),
  gsm: (wanted, { parts }) => equal(wanted, parts.every(isGsm)),
  position([lat, lon], { position }) {
    const isThere = !!position && milesBetween([lon, lat], [position.lon, position.lat]) <= SAME_POSITION_MILES;
    return unless(isThere, `${lat},${lon}`, position ? `${position.lat},${position.lon}` : 'none');
  },
  notWarnings: (codes, { warnings }) =>
    noneOf(
      codes,
      warnings.map(({ code }) => code),
    ),
};

export function failuresOf(expectations: Expectations, reply: Reply): UnmetExpectation[] {
  return (Object.keys(expectations) as (keyof Expectations)[]).flatMap((check) =>
    CHECKS[check](expectations[check] as never, reply).map((miss) => ({ check, ...miss })),
  );
}

/** Without the numbering, as words may run from one part into the next. */
function wholeOf(parts: string[]): string {
  return parts.map((part) => (parts.length > 1 ? part.replace(/^\(\d\/\d\) /, '') : part)).join(' ');
}
