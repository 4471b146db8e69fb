// Commander keeps the last value of an option that is given twice, and says nothing.
import type { Command } from 'commander';
import { UserError } from '../../base/errors.ts';
import type { Output } from './output.ts';
import { ListOption, repeatable } from './values.ts';

/** Repeating one of these is an error: the user means both places, and fires near the first would go unchecked. */
const PLACES = ['--near', '--trail'];

export function noticeRepeats(command: Command, output: Output): void {
  for (const option of command.options) {
    const { long = '', required, variadic, parseArg } = option;
    if (!required || variadic || parseArg === repeatable || option instanceof ListOption) continue;
    let earlier: string | undefined;
    command.on(`option:${option.name()}`, (value: string) => {
      if (earlier !== undefined && earlier !== value) {
        if (PLACES.includes(long))
          throw new UserError('bad-usage', `${long} was given twice.`, { hint: 'Run the command once for each.' });
        output.warn([{ code: 'option-unused', message: `${long} was given twice, and the last is used.` }]);
      }
      earlier = value;
    });
  }
  for (const each of command.commands) noticeRepeats(each, output);
}
