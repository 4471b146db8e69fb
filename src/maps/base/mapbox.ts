import { UserError } from '../../base/errors.ts';
import type { Http } from '../../base/http.ts';
import { wrapLongitude } from '../../geo/box.ts';
import { Projection, type View } from '../../geo/view.ts';
import type { Logo } from '../../render/furniture/logo.ts';
import type { PlacedImage } from '../../render/scene.ts';
import { checkedImage } from './tiles.ts';

/** The longest side, in pixels, that the Static Images API draws. */
const LONGEST_SIDE = 1280;
/** The size of the bottom left corner that holds Mapbox's logo, with room to spare. */
export const LOGO_CORNER = { width: 120, height: 40 };

export const MAPBOX_CREDIT = '© Mapbox © OpenStreetMap © Maxar';

/**
 * The view as Mapbox Static Images, with no geometry in the URL. Its terms forbid storing them, so they
 * are never cached. A view wider than the API allows is made of several.
 */
export async function fetchMapbox(
  http: Http,
  view: View,
  options: { style: string; token?: string; signal?: AbortSignal },
): Promise<{ images: PlacedImage[]; logo: Logo }> {
  const { style, token, signal } = options;
  if (!token)
    throw new UserError('missing-key', 'The Mapbox base needs a token.', {
      operatorHint: 'Set MAPBOX_TOKEN, or use --base topo.',
    });
  if (!/^[\w-]+(\/[\w-]+)?$/.test(style)) {
    throw new UserError('bad-base', 'That is not the name of a Mapbox style.', {
      operatorHint: 'Try mapbox:outdoors-v12, or mapbox:USER/STYLE_ID.',
    });
  }
  const projection = new Projection(view);
  const pieces = split(view.height).flatMap(([top, height]) =>
    split(view.width).map(([left, width]) => ({ left, top, width, height })),
  );
  const bottomLeft = pieces.findLast(({ left }) => left === 0) ?? pieces[0];
  const images = await Promise.all(
    pieces.map(async (piece) => {
      const { left, top, width, height } = piece;
      const [lon, lat] = projection.unproject([left + width / 2, top + height / 2]);
      const camera = [wrapLongitude(lon), lat].map((degrees) => Number(degrees.toFixed(7))).concat(view.zoom);
      const url = `https://api.mapbox.com/styles/v1/${style.includes('/') ? style : `mapbox/${style}`}/static/${camera}/${width}x${height}`;
      const { body } = await http.request({
        label: 'Mapbox',
        service: 'MAPBOX',
        url,
        // Only the pieces in the bottom corners of the whole image carry the logo and the credit.
        query: {
          access_token: token,
          ...(piece !== bottomLeft && { logo: 'false' }),
          ...(piece !== pieces.at(-1) && { attribution: 'false' }),
        },
        retries: 1,
        signal,
      });
      return { ...piece, bytes: await checkedImage(body, 'Mapbox') };
    }),
  );
  return { images, logo: { ...LOGO_CORNER, image: images[pieces.indexOf(bottomLeft)].bytes } };
}

function split(length: number): [start: number, length: number][] {
  const size = Math.ceil(length / Math.ceil(length / LONGEST_SIDE));
  return Array.from({ length: Math.ceil(length / size) }, (_, at) => [at * size, Math.min(size, length - at * size)]);
}
