// The sample's map with each renderer. Cold is a whole process; warm is a further map in one that is running.
import { join } from 'node:path';
import { createApp } from 'ridgetext';
import { grouped, median, printTable, ridgetext, run } from './measure.js';

const CASES = [
  ['canvas', {}],
  ['gl', {}],
  ['gl', { pitch: 55 }],
];

export async function benchRenderers({ folder, env, runs }) {
  const output = join(folder, 'renderer.jpg');
  const rows = [];
  for (const [renderer, camera] of CASES) {
    const flags = Object.entries({ renderer, ...camera }).flatMap(([name, value]) => [`--${name}`, String(value)]);
    const app = await createApp({ env, sample: true, renderer });
    try {
      const warm = [];
      for (let map = 0; map <= runs; map++) {
        const start = performance.now();
        await app.render({ trail: 'PCT', fires: true, output, ...camera });
        warm.push(performance.now() - start);
      }
      const command = ridgetext('render', '--sample', '--trail', 'PCT', '--fires', '-o', output, ...flags);
      const cold = Array.from({ length: runs }, () => run(command, env).ms);
      rows.push([`\`${flags.join(' ')}\``, ...[cold, warm.slice(1)].map((times) => `${grouped(median(times))} ms`)]);
    } catch (error) {
      if (error.code !== 'not-installed') throw error;
      rows.push([renderer, 'not run', error.hint]);
    } finally {
      await app.close();
    }
  }
  printTable('Renderers', ["The sample's default map", 'Cold', 'Warm'], rows);
}
