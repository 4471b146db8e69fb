import { z } from 'zod';
import { plural, truncate } from '../../base/text.ts';
import type { Retrieved } from '../../engine/tools/tool.ts';
import { retriever } from '../../engine/tools/tool.ts';
import { closureFiles } from '../files/closure-files.ts';
import { type FileContext, type FileOptions, type FileType, fileLayers } from '../files/file-layers.ts';
import { withMarkerFile } from '../files/markers.ts';

export const retrieveFileLayer = retriever({
  name: 'retrieve_file_layer',
  description:
    "Queue a user's map file: GPX, KML, GeoJSON, FIT, Shapefile, GeoPackage, CSV or .xlsx. Lines become a trail.",
  input: z.strictObject({ path: z.string().min(1).max(1000) }),
  isLocal: true,
  readsFiles: true,
  retrieve: ({ path }, context) => retrieveFile(path, {}, context),
});

export async function retrieveFile(
  path: string,
  { markers, type, style }: Pick<FileOptions, 'style'> & { type?: FileType | 'closures'; markers?: string },
  context: FileContext,
): Promise<Retrieved> {
  const layers = await (type === 'closures'
    ? closureFiles(path, context, style)
    : fileLayers(path, { type, style }, context));
  const [layer, rest] = await withMarkerFile(layers, markers, context);
  if (rest) {
    const message = `Left out ${plural(rest.features.count, 'feature')} besides the fires; \`queue file --type ${rest.type}\` takes them.`;
    layer.warnings = [...layer.warnings, { code: 'features-skipped', message }];
  }
  return {
    layer,
    summary: {
      name: truncate(layer.title, 50),
      ...(layer.warnings[0] && { warning: truncate(layer.warnings[0].message, 200) }),
    },
  };
}
