import { SystemError, UserError } from '../../base/errors.ts';

/** Written on every record and payload. An incompatible change needs a new number and a migration in upgrade/. */
export const FORMAT_VERSION = 2;

export function damaged(what: string, hint: string): SystemError {
  return new SystemError('store-damaged', `${what} is damaged.`, { hint });
}

export function checkFormat(format: number, what: string, newest = FORMAT_VERSION): void {
  if (format <= newest) return;
  throw new UserError('store-too-new', `${what} was written by a newer RidgeText (format ${format}).`, {
    operatorHint: 'Upgrade RidgeText, or use another --session or RIDGETEXT_HOME. Nothing was changed.',
  });
}
