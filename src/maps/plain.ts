// The map of an assistant that marks nothing of its own: its layers, their names and their age.

import { oldestAsOf } from '../base/status.ts';
import { listOf } from '../base/text.ts';
import type { Layer } from '../engine/store/layer.ts';
import type { LonLat } from '../geo/box.ts';
import { localTime } from '../places/local-time.ts';
import type { Cartographer } from './cartographer.ts';
import { OLD_IMAGERY } from './cartographer.ts';
import type { Contents } from './contents.ts';
import { frameOf } from './frame.ts';
import { withDistinctLooks } from './looks.ts';

export const PLAIN_CARTOGRAPHER: Cartographer = {
  mustShow: () => false,
  plan(contents) {
    const layers = withDistinctLooks(contents.layers);
    return {
      layers,
      imageryNotice: OLD_IMAGERY,
      frame: () => frameOf(layers),
      shownIn: async () => ({ drawables: layers, faults: [], warnings: [] }),
      marks: async () => ({
        title: titleOf(contents),
        invented: 'data',
        named: [],
        inView: ({ center }, { drawables }) => ({
          alerts: [],
          notices: [],
          within: () => ({ subtitle: dataTime(layers, center), keyed: drawables, drawables: () => drawables }),
        }),
      }),
    };
  },
};

function titleOf({ layers, asked }: Contents): string {
  const titles = new Set(layers.filter(({ base }) => !base).map(({ title }) => title));
  return listOf([...titles], 'and') || (asked?.name ?? 'Map');
}

function dataTime(layers: Layer[], where: LonLat): string {
  const asOf = oldestAsOf(layers.flatMap(({ sources }) => sources));
  if (!asOf) return '';
  const { date, clock } = localTime(Date.parse(asOf), where);
  return `Data as of ${date}, ${clock}.`;
}
