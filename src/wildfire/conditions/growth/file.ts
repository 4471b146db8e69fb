import { UserError } from '../../../base/errors.ts';
import { plural } from '../../../base/text.ts';
import type { Layer } from '../../../engine/store/layer.ts';
import { readMapFile } from '../../../formats/read.ts';
import { FeaturesBuilder, filterFeatures } from '../../../geo/builder.ts';
import type { Features } from '../../../geo/features.ts';
import type { FileContext } from '../../files/file-layers.ts';
import { asFires, readFire } from '../../hazards/fire/fire.ts';
import { WILDFIRE_LOOK, withOutlineZoom } from '../../hazards/fire/look.ts';
import { type GrowthOutline, growthFeatures, growthLook } from './look.ts';
import { seriesOf } from './series.ts';

/**
 * Makes two layers from a file of one fire's outlines: the newest as a fire, so that it is named and measured, and the
 * growth to draw over it.
 */
export async function growthOfFile(path: string, { files, now }: FileContext): Promise<Layer[]> {
  const { features: all, warnings, label } = await readMapFile(path, files);
  const series = seriesOf(all);
  const ids = new Set(all.properties.flatMap((properties) => readFire(properties, true).id ?? []));
  if (series.stages.length === 0 || ids.size > 1)
    throw new UserError('bad-input', `${label} holds ${ids.size > 1 ? plural(ids.size, 'fire') : 'no outlines'}.`, {
      hint: "With --growth, give one fire's outlines, in order, as the first file.",
    });
  const features = growthFeatures(series);
  const faulty = series.outlineCount - series.stages.length;
  const message = `${label}: left out ${plural(faulty, 'outline')} as a speck, shrunken or a neighbour's.`;
  const growth = {
    ...growthLook(features),
    title: `Growth of ${features.properties[0].name}`,
    features,
    sources: [{ name: label, status: 'ok' as const, asOf: null }],
    warnings: [...warnings, ...(faulty > 0 ? [{ code: 'features-skipped', message }] : [])],
    retrievedAt: now(),
  };
  return [newestFire(growth), growth];
}

/** The growth layer as it stood that many outlines ago. */
export function rewound(growth: Layer, steps: number): Layer {
  const features = filterFeatures(growth.features, (index) => index >= steps);
  return { ...growth, ...growthLook(features), features };
}

export function newestFire(growth: Layer): Layer {
  return {
    ...growth,
    ...WILDFIRE_LOOK,
    legend: [],
    caption: undefined,
    warnings: [],
    features: asFire(growth.features),
  };
}

function asFire(features: Features): Features {
  const { name, acres, mappedAt } = features.properties[0] as GrowthOutline;
  return withOutlineZoom(asFires(new FeaturesBuilder().copy(features, 0, { name, acres, mappedAt }).build()));
}
