// A command's options are one table. From it come its flags and their help, the check of jobs and calls, and its types.
import { UserError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import type { OptionKind } from './kinds.ts';

/** One option. Its key in the table is its name in a job or a call, and gives its flag: `withBase` is `--with-base`. */
export interface OptionEntry {
  kind: OptionKind<unknown>;
  /** Unset hides the flag. The library's declarations show it too, unless the entry has a doc comment. */
  help?: string;
  /** What the help calls its value, such as "<file>", which also says how to complete it. A switch has none. */
  value?: string;
  short?: string;
  /** Set when the command line takes it as positional arguments, not as a flag. */
  isArgument?: boolean;
  default?: unknown;
  /** Set when only the command line takes it: the reason given to a job or a call that tries. */
  onlyAsFlag?: string;
}

export type OptionTable = Record<string, OptionEntry>;

type ValueOf<Entry> = Entry extends { kind: OptionKind<infer Value> } ? Value : never;

/** What a job or a call may give. */
export type OptionsOf<Table> = {
  -readonly [Name in keyof Table as Table[Name] extends { onlyAsFlag: string } ? never : Name]?: ValueOf<Table[Name]>;
};

/** The same with its defaults, as the command's function gets it. */
export type RequestOf<Table> = OptionsOf<Table> & {
  -readonly [Name in keyof Table as Table[Name] extends { default: unknown } ? Name : never]: ValueOf<Table[Name]>;
};

/** The flags that every command takes. The app is opened with them, once. */
const SETTINGS = 'data sample offline base renderer allow source assistant model smallModel prompt'.split(' ');

/** Who gave the options, for an error. */
export interface Caller {
  /** A method's name, or a job's line. */
  name: string;
  isJob?: boolean;
}

/** Refuses what the command line would. A misspelt `fires` must not give a map without them. */
export function checkOptions<Table extends OptionTable>(table: Table, given: object, caller: Caller): OptionsOf<Table> {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const refuse = (problem: string, hint: string): never => {
    throw new UserError('bad-usage', `${caller.name}: ${problem}`, { hint });
  };
  const correctIt = caller.isJob ? 'Correct that job.' : `Correct it and call ${caller.name} again.`;
  for (const [name, value] of entries) {
    if (!Object.hasOwn(table, name)) refuse(...whyUnknown(name, table, caller));
    const { kind, onlyAsFlag } = table[name];
    if (onlyAsFlag) refuse(`${name}: ${onlyAsFlag}`, correctIt);
    if (!kind.accepts(value)) refuse(`${name}: ${kind.hint}`, correctIt);
  }
  return Object.fromEntries(entries) as OptionsOf<Table>;
}

/** Checks the options of a library call, and fills in their defaults. */
export function requestOf<Table extends OptionTable>(table: Table, given: object, method: string): RequestOf<Table> {
  const defaults = Object.entries(table).flatMap(([name, entry]) =>
    'default' in entry ? [[name, entry.default]] : [],
  );
  return { ...Object.fromEntries(defaults), ...checkOptions(table, given, { name: method }) };
}

function whyUnknown(name: string, table: OptionTable, { isJob }: Caller): [problem: string, hint: string] {
  if (isJob && [...SETTINGS, 'session', 'json'].includes(name))
    return [`${name} is the same for the whole batch.`, `Give ${flagOf(name)} to the command instead.`];
  if (SETTINGS.includes(name)) return [`${name} is the same for the whole app.`, 'Give it to createApp instead.'];
  const names = Object.keys(table).filter((each) => !table[each].onlyAsFlag);
  return [`there is no option ${quoted(name)}.`, `Choose from ${names.join(', ')}.`];
}

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
