import { UserError } from '../../base/errors.ts';
import { oneLine, truncate } from '../../base/text.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../base/time.ts';
import { TimeReader } from './times.ts';

const UNITS: [RegExp, number][] = [
  [/^s(?:ec(?:ond)?s?)?$/, SECOND],
  [/^m(?:in(?:ute)?s?)?$/, MINUTE],
  [/^h(?:(?:ou)?rs?)?$/, HOUR],
  [/^d(?:ays?)?$/, DAY],
  [/^w(?:(?:ee)?ks?)?$/, 7 * DAY],
];

/** When the window that `since` names begins. A date or time with no zone is read in the log's zone. */
export function startOfWindow(since: string, now: number, timeZone?: string): number {
  const text = oneLine(since);
  const span = parseDuration(text.toLowerCase());
  if (span) return Math.max(0, Math.round(now - span));
  const stamp = /^\d{4}-\d\d-\d\d$/.test(text) ? `${text}T00:00` : text;
  const time = /^\d{4}-/.test(stamp) ? new TimeReader({ now, timeZone }).whole(stamp) : undefined;
  if (time !== undefined) return time;
  throw new UserError('bad-since', `Cannot read "${truncate(text, 40)}" as a length of time or a time.`, {
    hint: 'Write it as 30m, 1h, 2 days, last hour or 2026-08-14T20:00:00Z. Leave it out for the whole log.',
  });
}

function parseDuration(text: string): number | undefined {
  const bare = text
    .replace(/^(?:(?:in |over )?(?:the )?(?:last|past) |(?:now ?)?- ?|pt)| ago$/g, '')
    .replace(/^half (?:an )?/, '0.5 ')
    .replace(/^(?:an? |one )?(?=[a-z]{3})/, '1 ');
  let span = 0;
  const rest = bare.replace(/(\d+(?:\.\d+)?) ?([a-z]+) ?/g, (_, count, unit) => {
    span += Number(count) * (UNITS.find(([spelling]) => spelling.test(unit))?.[1] ?? Number.NaN);
    return '';
  });
  return rest === '' && span > 0 ? span : undefined;
}
