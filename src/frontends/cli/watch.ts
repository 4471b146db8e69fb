import type { Command } from 'commander';
import { type NamedError, SystemError } from '../../base/errors.ts';
import { oneLine, truncate } from '../../base/text.ts';
import { ADD_WATCH_OPTIONS, type AddWatchRequest } from '../../commands/options/watch.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { addOptions } from './values.ts';

const NO_WATCHES = 'This session has no watches.';

const inMinutes = (iso: string): string => iso.slice(0, 16).replace('T', ' ');

export function addWatchCommand(program: Command, terminal: Terminal): void {
  const watch = program
    .command('watch')
    .description('list, start or check watches, which tell when fires come closer')
    .addHelpText(
      'after',
      examples(
        'ridgetext watch add --trail "PCT Section J" --sample',
        'ridgetext watch',
        'ridgetext watch check --sample',
        'ridgetext watch rm watch-0',
      ),
    );
  onRun(watch, terminal, list);
  const start = watch.command('add').description("watch a place, a trail or a file, or else the hiker's position");
  addOptions(start, ADD_WATCH_OPTIONS).addHelpText(
    'after',
    examples('ridgetext watch add --near "Stevens Pass" --days 3 --sample'),
  );
  onRun(start, terminal, add);
  const checking = watch
    .command('check')
    .description('print an alert for each watch that has news, and nothing otherwise')
    .option('--all', "every session's watches")
    .addHelpText('after', examples('ridgetext watch check --all --json --sample'));
  onRun(checking, terminal, check);
  onRun(watch.command('rm <watch>').description('end one'), terminal, remove);
}

async function list({ app, sessionId, output }: Invocation): Promise<void> {
  const watches = await (await import('../../commands/watch.ts')).listWatches(app, sessionId);
  const rows = watches.map(({ watchId, place, follows, radiusMiles, expiresAt, blindSince }) => [
    watchId,
    truncate(follows ? `the hiker, at ${place}` : place, 44),
    `${radiusMiles} mi`,
    inMinutes(expiresAt),
    blindSince ? `BLIND since ${inMinutes(blindSince)}` : '',
  ]);
  output.result(watches, () =>
    rows.length > 0 ? output.table(['WATCH', 'OF', 'RADIUS', 'ENDS (UTC)', ''], rows) : NO_WATCHES,
  );
}

async function add(
  { app, sessionId, output, signal }: Invocation,
  [file]: string[],
  options: AddWatchRequest,
): Promise<void> {
  const added = await (await import('../../commands/watch.ts')).addWatch(app, sessionId, { ...options, file }, signal);
  const { watchId, place, expiresAt, text } = added;
  output.result(
    added,
    () =>
      `${output.wrapped(text)}\n\nStarted ${output.paint.bold(watchId)}: ${oneLine(place)}, until ${inMinutes(expiresAt)} UTC.`,
  );
  if (!output.isJson) output.note('Alerts come only from `ridgetext watch check`, an open chat screen or `serve`.');
  output.finish(added);
}

async function check(
  { app, sessionId, output, signal }: Invocation,
  _: string[],
  { all }: { all?: boolean },
): Promise<void> {
  const { deliverAll, deliverEach, listWatches } = await import('../../commands/watch.ts');
  // Otherwise a check of nothing would look like a quiet day.
  if (!all && (await listWatches(app, sessionId)).length === 0) output.note(`${NO_WATCHES} --all checks everyone's.`);
  function onError(session: string | undefined, { code, message, hint }: NamedError): void {
    const whose = session === undefined ? 'a session whose name is lost' : `session ${truncate(oneLine(session), 60)}`;
    const failure = new SystemError(code, `The watches of ${whose} were NOT checked. ${message}`, { hint });
    process.exitCode = output.failWithoutStdout(failure);
  }
  const options = { sessionId: all ? undefined : sessionId, onError, signal };
  if (output.isJson) return void (await deliverAll(app, options, (alerts) => output.json(alerts)));
  // Cron mails whatever is printed, so a quiet day prints nothing.
  await deliverEach(app, options, ({ watchId, session, parts, maps }) => {
    const heading = output.paint.bold(all ? `${oneLine(session)} ${watchId}` : watchId);
    output.line([heading, ...parts.map(output.wrapped), ...maps.map((path) => `Map: ${path}`)].join('\n'));
  });
}

async function remove({ app, sessionId, output }: Invocation, [watchId]: string[]): Promise<void> {
  await (await import('../../wildfire/watch/start.ts')).stopWatches(app.store, sessionId, watchId);
  output.result({ removed: watchId }, () => `Ended ${oneLine(watchId)}.`);
}
