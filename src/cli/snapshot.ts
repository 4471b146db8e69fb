import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../errors.ts';
import { expand } from '../geo/box.ts';
import { combinedStatus } from '../status.ts';
import { oneLine } from '../text.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { parseRadius } from './values.ts';

interface SnapshotOptions {
  near?: string;
  trail?: string;
  radius: number;
}

const HOURS_OF_HEAT = 48;

export function addSnapshot(program: Command, terminal: Terminal): void {
  const command = program
    .command('snapshot')
    .description("save today's feeds as a replay folder for --data")
    .argument('<dir>', 'a new or empty folder')
    .option('--near <place>', 'around a place')
    .option('--trail <name>', 'around a trail, which is saved too')
    .option('--radius <miles>', 'how far around it', parseRadius, 50)
    .addHelpText(
      'after',
      examples(
        'ridgetext snapshot today --trail "PCT Washington Section J" --sample',
        'ridgetext render --data today --trail PCT --fires',
      ),
    );
  onRun(command, terminal, snapshot);
}

async function snapshot(
  { app, output, signal }: Invocation,
  [dir]: string[],
  { near, trail: trailName, radius }: SnapshotOptions,
): Promise<void> {
  const [{ checkFolderIsFree, writeSnapshot }, { alongTrail, findPlace }, { findTrail }, { sourceWarnings }] =
    await Promise.all([
      import('../sources/feeds/save.ts'),
      import('../places/find-place.ts'),
      import('../places/find-trail.ts'),
      import('../maps/contents.ts'),
    ]);
  const path = resolve(dir);
  await checkFolderIsFree(path);
  const feeds = await app.feeds();
  const lookup = { feeds, memory: {}, signal };
  const named = trailName === undefined ? undefined : await findTrail(trailName, lookup);
  const place = near === undefined ? named && alongTrail(named) : await findPlace(near, lookup);
  if (!place)
    throw new UserError('bad-usage', 'A snapshot needs somewhere to look.', {
      hint: 'Add --near PLACE or --trail NAME.',
    });

  const search = { place: place.box, box: expand(place.box, radius), signal };
  const [fires, hotspots] = await Promise.all([feeds.fires(search), feeds.hotspots(search, HOURS_OF_HEAT)]);
  signal.throwIfAborted();
  const trail = named ?? place.onTrail;
  const now = feeds.origin?.now ?? app.store.now();
  const files = await writeSnapshot(path, {
    name: place.name,
    now,
    fictional: feeds.origin?.label === 'SAMPLE',
    covers: fires.searched ?? search.box,
    fires,
    hotspots,
    trail,
  });
  const sources = [...fires.sources, ...hotspots.sources];
  const outcome = { status: combinedStatus(sources), warnings: [...sourceWarnings({ sources }), ...fires.warnings] };
  output.result(
    { path, files, fireCount: fires.features.count, hotspotCount: hotspots.features.count, ...outcome },
    () => oneLine(path),
  );
  output.finish(outcome);
}
