import { z } from 'zod';
import { warningField } from '../../base/result.ts';
import { truncate } from '../../base/text.ts';
import { retriever } from '../../engine/tools/tool.ts';
import { readInput } from '../../formats/input.ts';
import { readDataset } from '../../tables/read.ts';
import { download, isUrl } from './download.ts';

export const retrieveDataset = retriever({
  name: 'retrieve_dataset',
  description:
    'Store a table from a file, or from a URL that the user gave: CSV, TSV, .xlsx, JSON, JSON lines or GeoJSON.',
  input: z
    .strictObject({
      path: z.string().min(1).max(1000).optional(),
      url: z.string().trim().min(1).max(4000).optional(),
      decimal: z.enum(['.', ',']).optional().describe('The decimal mark, if a warning asks for it'),
      sheet: z.string().trim().min(1).max(100).optional().describe("A workbook's sheet, if not the first"),
    })
    .refine(({ path, url }) => !path !== !url, 'give either path or url'),
  async retrieve({ path, url = '', decimal, sheet }, context) {
    const { bytes, label, secrets } =
      path && !isUrl(path)
        ? { ...(await readInput(path, context.files)), secrets: [] }
        : await download(path?.trim() ?? url, context);
    const { table, warnings } = await readDataset(bytes, label, { decimal, sheet, secrets });
    const title = truncate(label.replace(/(\.([ct]sv|txt|xlsx|\w*jsonl?|gz|zip))+$/i, '') || label, 60);
    return { dataset: { type: 'dataset', title, source: label, table, warnings }, summary: warningField(warnings) };
  },
});
