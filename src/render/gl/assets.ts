// What every map needs: the page, MapLibre itself and our fonts.
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { requireUnbundled } from '../../base/package.ts';
import { FACE_NAMES, fontFile, SCRIPTS } from '../fonts.ts';
import { ORIGIN, type ServedFiles } from './browser.ts';

const PAGE = `<!doctype html><body style="margin:0"><div id="map"></div>
<script type="module">import * as maplibre from '/maplibre-gl.mjs'; globalThis.maplibre = maplibre;</script>`;

export const FONT_FACES = Object.fromEntries(
  FACE_NAMES.map((face) => [
    face,
    SCRIPTS.map(({ name, ranges }) => ({ url: `${ORIGIN}/${face}-${name}.woff2`, 'unicode-range': ranges })),
  ]),
);

export function fixedSite(): ServedFiles {
  const dist = join(dirname(requireUnbundled.resolve('maplibre-gl/package.json')), 'dist');
  const site: ServedFiles = new Map([['/index.html', async () => PAGE]]);
  for (const name of ['maplibre-gl.mjs', 'maplibre-gl-worker.mjs'])
    site.set(`/${name}`, () => readFile(join(dist, name)));
  site.set('/maplibre-gl-shared.mjs', () => readFile(join(dist, 'maplibre-gl-shared.mjs')));
  for (const face of FACE_NAMES)
    for (const { name } of SCRIPTS) site.set(`/${face}-${name}.woff2`, () => readFile(fontFile(name, face)));
  return site;
}
