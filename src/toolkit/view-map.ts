import { z } from 'zod';
import { UserError } from '../base/errors.ts';
import { truncate } from '../base/text.ts';
import { findMap } from '../engine/store/queue.ts';
import { action } from '../engine/tools/tool.ts';
import { sharp } from '../render/native.ts';

/** An image of this size costs the model about 350 tokens. */
const SIDE_PIXELS = 512;

export const viewMap = action({
  name: 'view_map',
  description: 'Look at a small copy of a map you made, to check its framing. Never read figures off it.',
  input: z.strictObject({ mapId: z.string().max(40).optional().describe('Default: the last map') }),
  effect: 'reads',
  isLocal: true,
  async run({ mapId = 'last' }, { workspace, sessionId }) {
    const map = findMap(await workspace.store.read(sessionId), mapId);
    const original = await workspace.mapFiles.read(map);
    const hint = `Draw it again with generate_map and from: "${map.mapId}".`;
    if (!original) {
      throw new UserError('map-not-found', `The image of ${map.mapId} is gone.`, { hint });
    }
    const image = await sharp()(original)
      .resize(SIDE_PIXELS, SIDE_PIXELS, { fit: 'inside', withoutEnlargement: true })
      .jpeg({ quality: 70 })
      .toBuffer()
      .catch(() => {
        throw new UserError('map-not-found', `${map.mapId} was not written as an image.`, { hint });
      });
    return { result: { mapId: map.mapId, title: truncate(map.title, 80), zoom: map.view.zoom }, image };
  },
});
