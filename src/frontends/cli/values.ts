// A command's flags, from its table of options.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { oneLine } from '../../base/text.ts';
import type { OptionKind } from '../../commands/options/kinds.ts';
import { flagOf, type OptionTable } from '../../commands/options/table.ts';

/** Marks an option whose flag may be repeated. */
export class ListOption extends Option {}

export function addOptions(command: Command, table: OptionTable): Command {
  for (const [name, { kind, help, value, short, isArgument, default: usual }] of Object.entries(table)) {
    if (isArgument) {
      command.argument(value ?? name, help);
      continue;
    }
    const flags = [short && `${short},`, flagOf(name), value].filter(Boolean).join(' ');
    const option = new (kind.isList ? ListOption : Option)(flags, help).default(usual).hideHelp(!help);
    command.addOption(value ? option.argParser(parserOf(kind)) : option);
  }
  return command;
}

export function parserOf<Value>(kind: OptionKind<Value>): (text: string, earlier?: Value) => Value {
  return (text, earlier) => {
    const read = kind.parse ? kind.parse(text) : text;
    const value = kind.isList ? [earlier ?? [], read].flat() : read;
    if (kind.accepts(value)) return value;
    throw new InvalidArgumentError(kind.flagHint ?? kind.hint);
  };
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function toolSetOption(): Option {
  return new Option('--tools <set>', 'the tools to offer; maps unless given').choices(['maps', 'data']);
}

/** Quotes a word for the shell, in a command that is printed to be pasted. */
export function shellWord(text: string): string {
  return /^[\w+:./@][\w+:./@-]*$/.test(text) ? text : `'${oneLine(text).replaceAll("'", `'\\''`)}'`;
}
