// What every kind of base map is given, and gives back.
import type { Warning } from '../../base/errors.ts';
import type { Services } from '../../engine/feeds/feed.ts';
import type { Feeds } from '../../engine/feeds/feeds.ts';
import type { Logo } from '../../render/furniture/logo.ts';
import type { Backdrop, PlacedImage } from '../../render/scene.ts';
import type { TileSource } from './tiles.ts';

export interface BaseSettings extends Services {
  /** With a replay folder, `auto` asks no service. */
  isReplay: boolean;
  /** Whether the user chose Mapbox, and so its imagery too. */
  prefersMapbox: boolean;
  /** The notice to print if the base is satellite imagery. */
  imageryNotice?: string;
  /** Terrarium tiles to use instead of the public ones. */
  terrain?: string;
  /** For a replay folder's own tiles, and the names of peaks and lakes. */
  feeds?(): Promise<Feeds>;
}

export interface Base extends Backdrop {
  credit?: string;
  logo?: Logo;
  /** Printed on the image. */
  notice?: string;
  /** Whether the base shows too little to find a place by, and so needs a coordinate grid. */
  needsGrid?: boolean;
  warnings: Warning[];
}

export interface Tiles extends Pick<TileSource, 'label' | 'credit'> {
  images: PlacedImage[];
  missing: number;
  isBlurred: boolean;
}

/** The notice and the warning for a base that lacks some tiles. */
export function missingTileNotices({
  label,
  missing,
}: Pick<Tiles, 'label' | 'missing'>): Pick<Base, 'notice' | 'warnings'> {
  if (missing === 0) return { warnings: [] };
  const message = `${label} lacks ${missing} of this view's tiles; the built-in atlas fills in.`;
  return { notice: 'The built-in atlas fills in for missing tiles.', warnings: [{ code: 'base-fallback', message }] };
}
