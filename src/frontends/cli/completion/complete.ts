// What can come next on a command line, read from the commander program itself.
import type { Argument, Command, Option } from 'commander';
import { type Candidate, type Completions, valuesNamed } from './values.ts';

interface CursorPosition {
  command: Command;
  /** How many of its arguments are given. */
  argumentCount: number;
  /** The option that the next word belongs to, and whether it must have one. */
  open?: { option: Option; isNeeded: boolean };
  isAfterDashes: boolean;
  session?: string;
}

/** The last word is the one being typed. `lead` is its "--flag=", which the candidates follow. */
export async function complete(program: Command, words: string[]): Promise<{ lead: string; found: Completions }> {
  const position = walk(program, words.slice(0, -1));
  const word = words.at(-1) ?? '';
  const lead = (!position.isAfterDashes && /^--[^=]+=/.exec(word)?.[0]) || '';
  const typed = word.slice(lead.length);
  const found = await (lead
    ? valuesOfOption(optionNamed(position.command, lead.slice(0, -1)), position, typed)
    : candidatesAt(position, typed));
  return { lead, found: typeof found === 'string' ? found : found.filter(({ value }) => value.startsWith(typed)) };
}

function walk(program: Command, words: string[]): CursorPosition {
  const position: CursorPosition = { command: program, argumentCount: 0, isAfterDashes: false };
  const give = (option: Option, value: string): void => {
    if (option.long === '--session') position.session = value;
  };
  for (const word of words) {
    const { command, open } = position;
    if (open && (open.isNeeded || !isFlag(word, position))) {
      give(open.option, word);
      position.open = open.option.variadic ? { ...open, isNeeded: false } : undefined;
    } else if (isFlag(word, position)) {
      const [flag, value] = word.split(/=(.*)/s);
      const option = optionNamed(command, flag);
      if (option && value !== undefined) give(option, value);
      position.open = option?.required && value === undefined ? { option, isNeeded: true } : undefined;
      position.isAfterDashes = word === '--';
    } else {
      const next = command.commands.find((each) => [each.name(), ...each.aliases()].includes(word));
      if (next && position.argumentCount === 0) position.command = next;
      else if (!(word === 'help' && command === program)) position.argumentCount++;
    }
  }
  return position;
}

function isFlag(word: string, { isAfterDashes }: CursorPosition): boolean {
  return !isAfterDashes && /^-[^\d.]/.test(word);
}

async function candidatesAt(position: CursorPosition, typed: string): Promise<Completions> {
  const { command, open, argumentCount } = position;
  const wantsFlag = isFlag(typed, position) || (typed === '-' && !position.isAfterDashes);
  if (open && (open.isNeeded || !wantsFlag)) return valuesOfOption(open.option, position, typed);
  if (wantsFlag) return flagsOf(command);
  const subcommands = argumentCount === 0 ? command.createHelp().visibleCommands(command) : [];
  if (subcommands.length > 0) return subcommands.map((each) => ({ value: each.name(), about: each.description() }));
  const last = command.registeredArguments.at(-1);
  const argument: Argument | undefined =
    command.registeredArguments[argumentCount] ?? (last?.variadic ? last : undefined);
  return argument ? valuesOf(argument.name(), argument.argChoices, position, typed) : flagsOf(command);
}

async function valuesOfOption(
  option: Option | undefined,
  position: CursorPosition,
  typed: string,
): Promise<Completions> {
  return option ? valuesOf(/<(\w+)/.exec(option.flags)?.[1] ?? '', option.argChoices, position, typed) : [];
}

async function valuesOf(
  name: string,
  choices: string[] | undefined,
  { session }: CursorPosition,
  typed: string,
): Promise<Completions> {
  return choices?.map((value) => ({ value })) ?? valuesNamed(name, { session, typed });
}

/** Options go before or after the command, so those of its parents count too. */
function lineageOf(command: Command): Command[] {
  return command.parent ? [command, ...lineageOf(command.parent)] : [command];
}

function optionNamed(command: Command, flag: string): Option | undefined {
  return lineageOf(command)
    .flatMap(({ options }) => options)
    .find(({ long, short }) => flag === long || flag === short);
}

function flagsOf(command: Command): Candidate[] {
  const options = lineageOf(command).flatMap((each) => each.createHelp().visibleOptions(each));
  const flags = options.flatMap(({ long, short, description }) =>
    [long, short].flatMap((value) => (value ? { value, about: description } : [])),
  );
  return [...new Map(flags.map((flag) => [flag.value, flag])).values()];
}
