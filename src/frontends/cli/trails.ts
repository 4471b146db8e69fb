import type { Command } from 'commander';
import { UserError } from '../../base/errors.ts';
import { listOf, oneLine, truncate } from '../../base/text.ts';
import { courseOf, initialsOf, type KnownTrail } from '../../places/trails/known-trail.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import type { Output } from './output.ts';

export function addTrails(program: Command, terminal: Terminal): void {
  const command = program
    .command('trails')
    .description("list the trails known by their initials, or one's sections")
    .argument('[trail...]', 'its initials or its name')
    .addHelpText('after', examples('ridgetext trails', 'ridgetext trails PCT', 'ridgetext trails AT --json'));
  onRun(command, terminal, (invocation, words) =>
    words.length > 0 ? show(invocation, words.join(' ')) : list(invocation),
  );
}

async function list({ output }: Invocation): Promise<void> {
  const { TRAILS } = await import('../../places/trails/list.ts');
  const rows = TRAILS.map((trail) => [
    initialsOf(trail),
    trail.name,
    trail.count ? `0 at ${trail.count.from} to ${trail.count.miles} at ${trail.count.to}` : '-',
    trail.sections?.length ?? '-',
    trail.official?.agency ?? 'OpenStreetMap',
  ]);
  output.result(TRAILS.map(summaryOf), () =>
    output.table(['TRAIL', 'NAME', 'OFFICIAL MILES', 'SECTIONS', 'LINE'], rows),
  );
}

async function show({ output }: Invocation, words: string): Promise<void> {
  const [{ knownTrail, TRAILS }, { parseTrailRequest }] = await Promise.all([
    import('../../places/trails/list.ts'),
    import('../../places/trails/names/request.ts'),
  ]);
  const trail = knownTrail(parseTrailRequest(words).trail);
  if (!trail)
    throw new UserError('trail-not-found', `"${truncate(oneLine(words), 60)}" is not a listed trail.`, {
      hint: `Name ${listOf(TRAILS.map(initialsOf), 'or')}. --trail also finds any other in OpenStreetMap.`,
    });
  const sections = trail.sections?.map(({ name, state, letter, start, end }) => ({
    name,
    state,
    letter,
    from: start.name,
    to: end.name,
    fromMile: start.mile,
    toMile: end.mile,
  }));
  const passes = courseOf(trail).map(({ name }) => name);
  output.result({ ...summaryOf(trail), sections: sections ?? null, passes: passes.length > 0 ? passes : null }, () =>
    [output.wrapped(headingOf(trail)), partsOf(trail, passes, output)].join('\n\n'),
  );
}

function summaryOf({ key, name, official, count, sections }: KnownTrail) {
  return {
    trail: key,
    name,
    mileage: official ? 'official' : 'measured',
    miles: count?.miles ?? null,
    from: count?.from ?? null,
    to: count?.to ?? null,
    milesRise: count?.towards ?? null,
    source: official?.agency ?? 'OpenStreetMap',
    sectionCount: sections?.length ?? null,
  };
}

function headingOf(trail: KnownTrail): string {
  const { name, official, count } = trail;
  const miles =
    official && count
      ? `${count.miles} official miles, counted ${count.towards} from ${count.from} to ${count.to}. Data: ${official.credit}.`
      : "its miles are measured along OpenStreetMap's line, and are not official.";
  return `${name} (${initialsOf(trail)}): ${miles}`;
}

function partsOf(trail: KnownTrail, passes: string[], output: Output): string {
  const rows = trail.sections?.map(({ name, start, end }) => [name, `${start.mile}-${end.mile}`, start.name, end.name]);
  if (rows) return output.table(['SECTION', 'MILES', 'FROM', 'TO'], rows);
  const course = passes.length > 0 ? `It passes ${listOf(passes, 'and')}.\n\n` : '';
  return output.wrapped(
    `${course}No sections are listed. Name a part by its miles: "${initialsOf(trail)} miles 100-150".`,
  );
}
