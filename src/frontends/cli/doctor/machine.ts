// Checks of this installation. None uses the network.
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from '../../../app/config.ts';
import { toNamedError } from '../../../base/errors.ts';
import { describeBytes, plural } from '../../../base/text.ts';
import type { StyleLayer } from '../../../engine/store/layer.ts';
import { FeaturesBuilder } from '../../../geo/builder.ts';
import type { View } from '../../../geo/view.ts';
import type { Renderer } from '../../../render/scene.ts';
import type { Invocation } from '../command.ts';
import type { CheckResult, DoctorCheck } from './check.ts';

const OLDEST_NODE = '20.19';
const VIEW: View = { center: [-121.4, 47.4], zoom: 7, width: 16, height: 16 };

export const MACHINE_CHECKS: DoctorCheck[] = [
  { name: 'Node', run: checkNode },
  keyCheck('ANTHROPIC_API_KEY', 'anthropic', 'lets a model answer'),
  keyCheck('FIRMS_MAP_KEY', 'firms', 'adds heat detections worldwide'),
  keyCheck('MAPBOX_TOKEN', 'mapbox', 'allows --base mapbox'),
  keyCheck('AFDC_API_KEY', 'afdc', 'is for EV charging stations'),
  { name: 'Store', run: checkStore },
  { name: 'Bucket', run: checkBucket, hint: 'Check RIDGETEXT_STORAGE, the AWS_ settings, and that the bucket exists.' },
  { name: 'Session', run: checkSession },
  { name: 'Renderer', run: checkRenderer, hint: 'Run npm install again on this machine: the renderer is native code.' },
  { name: 'GL renderer', run: checkGl },
  { name: 'Atlas', run: checkAtlas, hint: 'Install RidgeText again, or use --base none.' },
];

function checkNode(): CheckResult {
  const detail = process.versions.node;
  return detail.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0
    ? { status: 'ok', detail }
    : { status: 'failed', detail, hint: `Install Node ${OLDEST_NODE} or later.` };
}

function keyCheck(name: string, key: keyof Config['keys'], use: string): DoctorCheck {
  return {
    name,
    run: ({ app }) =>
      app.config.keys[key] ? { status: 'ok', detail: 'set' } : { status: 'unset', detail: `optional; ${use}` },
  };
}

async function checkStore({ app: { store, config } }: Invocation): Promise<CheckResult> {
  await store.check();
  if (config.redisUrl) return { status: 'ok', detail: `writable, in Redis at ${new URL(config.redisUrl).host}` };
  return { status: 'ok', detail: `writable, ${describeBytes(await bytesIn(config.home))} in ${config.home}` };
}

async function checkBucket({ app: { config, services }, signal }: Invocation): Promise<CheckResult | undefined> {
  if (!config.bucket) return undefined;
  const bucket = new (await import('../../../engine/store/bucket.ts')).Bucket(services.http, config.bucket);
  await bucket.put('doctor.jpg', Buffer.from('test'), 'image/jpeg', signal);
  await bucket.remove('doctor.jpg');
  return { status: 'ok', detail: 'a test object was written and removed' };
}

/** Another process may remove files while they are counted. */
async function bytesIn(folder: string): Promise<number> {
  let bytes = 0;
  for (const name of await readdir(folder, { recursive: true }).catch(() => [])) {
    const stats = await stat(join(folder, name)).catch(() => undefined);
    if (stats?.isFile()) bytes += stats.size;
  }
  return bytes;
}

async function checkSession({ app: { store }, sessionId }: Invocation): Promise<CheckResult> {
  const { queue, maps } = await store.read(sessionId);
  return { status: 'ok', detail: `readable, with ${plural(queue.length, 'layer')} and ${plural(maps.length, 'map')}` };
}

async function checkRenderer(): Promise<CheckResult> {
  return drawTestDot('canvas', (await import('../../../render/canvas/render.ts')).CANVAS_RENDERER);
}

/** A missing browser is a fault only for someone who has chosen the gl renderer. */
async function checkGl({ app }: Invocation): Promise<CheckResult> {
  if (app.config.renderer === 'gl') return drawTestDot('MapLibre', await app.renderer());
  try {
    const browser = (await import('../../../render/gl/browser.ts')).findBrowser(app.config.env);
    return { status: 'ok', detail: `installed, with ${browser}; \`doctor --renderer gl\` tries it` };
  } catch (error) {
    const { message, hint } = toNamedError(error);
    return { status: 'unset', detail: `optional. ${message}`, hint };
  }
}

async function drawTestDot(name: string, renderer: Renderer): Promise<CheckResult> {
  const { sharp } = await import('../../../render/native.ts');
  const style: StyleLayer[] = [{ id: 'dot', type: 'circle', paint: { 'circle-color': '#ff0000', 'circle-radius': 6 } }];
  const canvas = await renderer.render({
    view: VIEW,
    backdrop: { color: '#ffffff', images: [], layers: [] },
    layers: [{ features: new FeaturesBuilder().addPoint(VIEW.center).build(), style }],
  });
  const middle = { left: VIEW.width / 2, top: VIEW.height / 2, width: 1, height: 1 };
  const [red, green] = await sharp()(canvas.toBuffer('image/png')).extract(middle).raw().toBuffer();
  if (red !== 255 || green !== 0) throw new Error('A red dot was drawn, but did not come out.');
  return { status: 'ok', detail: `${name} drew a test dot, and it was read back` };
}

async function checkAtlas(): Promise<CheckResult> {
  const { loadAtlas } = await import('../../../maps/base/atlas.ts');
  await Promise.all([loadAtlas(VIEW, 'map'), loadAtlas(VIEW, 'imagery')]);
  return { status: 'ok', detail: 'the built-in map and imagery are readable' };
}
