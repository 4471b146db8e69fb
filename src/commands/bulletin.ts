// `bulletin`: one report and its maps, as a folder to post.

import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { App } from '../app/app.ts';
import type { AppSettings } from '../app/config.ts';
import { distinct, toNamedError, toOutputError, UserError, type Warning } from '../base/errors.ts';
import { ifPresent, writeWhole } from '../base/files.ts';
import { type Status, worstStatus } from '../base/status.ts';
import { oneLine, round } from '../base/text.ts';
import type { Layer } from '../engine/store/layer.ts';
import { creditsOf } from '../maps/captions.ts';
import type { Contents } from '../maps/contents.ts';
import { mapFromContents } from '../maps/from-contents.ts';
import type { Trail } from '../places/trails/trail.ts';
import { distinctSources } from '../wildfire/assess/coverage.ts';
import type { Assessment } from '../wildfire/assess/hazard.ts';
import { trailsOf } from '../wildfire/assess/subject.ts';
import { firesCsv } from '../wildfire/bulletin/csv.ts';
import { assessEarlier } from '../wildfire/bulletin/earlier.ts';
import { bulletinPage, type Figure } from '../wildfire/bulletin/page.ts';
import { hasSomethingNear, sectionsOf } from '../wildfire/bulletin/sections.ts';
import { openReplay } from '../wildfire/feeds/replay.ts';
import { TRAIL_LOOK } from '../wildfire/feeds/trail-layer.ts';
import type { Gathered } from '../wildfire/report/gather.ts';
import { layersToShow } from '../wildfire/report/report.ts';
import type { BulletinRequest } from './options/bulletin.ts';
import { describeReport, dispatcherContext, gatherForScript } from './report.ts';
import { drawOnEveryCore } from './threads/every-core.ts';

export interface Bulletin {
  path: string;
  files: string[];
  fireCount: number | null;
  status: Status;
  warnings: Warning[];
}

const OUR_IMAGE = /^(overview|section-\d+)\.jpg$/;
/** A guess at the number of maps, for sizing the thread pool: about as many as a long trail has sections. */
const MANY_MAPS = 30;

export async function writeBulletin(
  app: App,
  { folder, settings, title, note, ...request }: BulletinRequest & { folder: string; settings: AppSettings },
  signal?: AbortSignal,
): Promise<Bulletin> {
  if (request.files.length === 0 && request.trail === undefined)
    throw new UserError('bad-usage', 'A bulletin needs a trail.', {
      hint: 'Add --trail NAME, or a file of your route.',
    });
  const path = resolve(app.files.cwd, folder);
  const before = await filesOfLastBulletin(path);
  // Created first, so that the threads start while the report is gathered.
  const cores = drawOnEveryCore(app, settings, request.sections ? MANY_MAPS : 1);
  try {
    const gathered = await gatherForScript(app, '', request, signal);
    const { report } = gathered;
    const earlier = request.since === undefined ? undefined : await earlierDay(app, request.since, gathered, signal);
    const trails = trailsOf(report.subject);
    const parts = request.sections ? trails.flatMap(sectionsOf) : trails;
    const mapped = parts.length > 1 ? parts.filter((part) => hasSomethingNear(part, report)) : [];
    await mkdir(path, { recursive: true }).catch((error) => Promise.reject(toOutputError(error, path)));

    const warnings = [...gathered.warnings];
    async function draw(caption: string, file: string, part?: Trail): Promise<Figure> {
      const to = { output: join(path, file), signal };
      try {
        const { view, warnings: own } = await (part
          ? cores.draw(mapContents(gathered, part), to)
          : mapFromContents(app, { ...mapContents(gathered), assessment: report }, to));
        warnings.push(...own);
        return { caption, image: { file, width: view.width, height: view.height } };
      } catch (error) {
        signal?.throwIfAborted();
        const { message } = toNamedError(error);
        warnings.push({ code: 'render-failed', message: `${caption}: ${message}` });
        return { caption, image: { problem: message } };
      }
    }
    const [overview, ...sections] = await Promise.all([
      draw('Overview', 'overview.jpg'),
      ...mapped.map((part) =>
        draw(titleOf(part), `section-${String(parts.indexOf(part) + 1).padStart(2, '0')}.jpg`, part),
      ),
    ]);
    const json = describeReport(gathered);
    const quiet = parts.length > 1 ? parts.filter((part) => !mapped.includes(part)).map(({ name }) => name) : [];
    const layers = [...report.checks.flatMap((check) => check.layers), ...gathered.layers];
    const credits = creditsOf({ layers, gaps: [], expired: [] });
    // The page goes last, so that it never names a file that is not there.
    const texts = {
      'report.json': `${JSON.stringify(json, null, 2)}\n`,
      'fires.csv': firesCsv(json),
      'index.html': bulletinPage(report, { title, note, earlier, credits, overview, sections, quiet }),
    };
    for (const [name, text] of Object.entries(texts))
      await writeWhole(join(path, name), text).catch((error) => Promise.reject(toOutputError(error, path)));
    const images = [overview, ...sections].flatMap(({ image }) => ('file' in image ? image.file : []));
    for (const old of before.filter((name) => OUR_IMAGE.test(name) && !images.includes(name)))
      await rm(join(path, old));
    return {
      path: join(path, 'index.html'),
      files: [...Object.keys(texts), ...images],
      fireCount: report.status === 'ok' || json.fires.length > 0 ? json.fires.length : null,
      status: worstStatus([report.status, images.length > sections.length ? 'ok' : 'partial']),
      warnings: distinct(warnings),
    };
  } finally {
    await cores.close();
  }
}

async function earlierDay(
  app: App,
  folder: string,
  gathered: Gathered,
  signal?: AbortSignal,
): Promise<Assessment | undefined> {
  const feeds = (await openReplay(resolve(app.files.cwd, folder)))(app.services);
  const context = await dispatcherContext(app, { sessionId: '', isSessionless: true }, signal);
  return assessEarlier(gathered, { ...context, feeds });
}

/** Lists the folder, and refuses one that holds another page: only an earlier bulletin may be overwritten. */
async function filesOfLastBulletin(folder: string): Promise<string[]> {
  const names = (await ifPresent(readdir(folder)).catch((error) => Promise.reject(toOutputError(error, folder)))) ?? [];
  const page = await ifPresent(readFile(join(folder, 'index.html'), 'utf8'));
  const isOurs =
    page === undefined
      ? !names.some((name) => /^(report\.json|fires\.csv)$/.test(name))
      : page.includes('<a href="fires.csv">');
  if (isOurs) return names;
  throw new UserError('folder-not-empty', `${oneLine(folder)} holds files that a bulletin would overwrite.`, {
    hint: 'Name a new folder, or that of an earlier bulletin.',
  });
}

function titleOf({ name, wholeName, firstMile, lastMile }: Trail): string {
  return wholeName ? name : `${name}, mi ${round(firstMile, 0)}-${round(lastMile, 0)}`;
}

/** A map's layers. Given a `part`, it is drawn in place of the whole trails. */
function mapContents({ report, layers }: Gathered, part?: Trail): Contents {
  const isTrail = ({ type }: Layer): boolean => type === 'trail';
  const own = part ? [...layers.filter((layer) => !isTrail(layer)), partLayer(layers.filter(isTrail), part)] : layers;
  return { layers: [...layersToShow(report), ...own], gaps: [], expired: [] };
}

function partLayer(trails: Layer[], { name, wholeName, route, mileposts, startMile, onward }: Trail): Layer {
  return {
    ...trails[0],
    ...TRAIL_LOOK,
    // The part may be of any of the trails, so all are credited.
    sources: distinctSources(trails),
    title: name,
    features: route.line,
    subject: { name, box: route.box },
    markers: undefined,
    hasCompany: undefined,
    mileposts,
    startMile,
    wholeName,
    onward,
  };
}
