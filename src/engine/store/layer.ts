import type { LayerSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { Warning } from '../../base/errors.ts';
import { combinedStatus, type Origin, type SourceReport, type Status } from '../../base/status.ts';
import type { Box, LonLat } from '../../geo/box.ts';
import type { Features } from '../../geo/features.ts';
import type { Milepost } from '../../geo/route.ts';

type WithoutSource<T> = T extends unknown ? Omit<T, 'source' | 'source-layer'> : never;

/** A Mapbox style-spec layer. Its source is always the features stored with it. */
export type StyleLayer = WithoutSource<LayerSpecification>;

/** A legend row. Its swatch is drawn by the layer's own style, as it drew a feature on this map. */
export interface LegendEntry {
  label: string;
  /** The ids of the style layers that draw it. The row shows only when the first of them drew something. */
  styleIds: string[];
  /** Set when the style is a user's. If it colours by data, each class gets a row in place of this one. */
  mayHaveClasses?: boolean;
}

/** A place, as a layer stores it: the map frames it, and distances are measured from it. */
export interface PlaceRef {
  name: string;
  box: Box;
  point?: LonLat;
  /** Whom to credit, when a geocoder found it. */
  credit?: string;
}

/** Everything needed to draw and measure one layer. Immutable once stored. An assistant may declare more fields. */
export interface Layer {
  /** The start of its id, such as "smoke". */
  type: string;
  title: string;
  features: Features;
  style: StyleLayer[];
  legend: LegendEntry[];
  /** The style is a user's, so a map checks what it covers. */
  hasOwnStyle?: boolean;
  /** Set when we generated the user's style, so that it scales up on a large image as our own styles do. */
  growsWithImage?: boolean;
  sources: SourceReport[];
  warnings: Warning[];
  /** By the app's clock, and not by a replay folder's time. */
  retrievedAt: number;
  origin?: Origin;
  subject?: PlaceRef;
  /** The land that was searched. Of the rest, this layer says nothing. */
  searched?: Box;
  radiusMiles?: number;
  /** For a line with official mile markers. */
  mileposts?: Milepost[];
  /**
   * Nobody asked for this layer: it is drawn because the reply mentions it. Its faults do not affect the map's status.
   */
  isUnasked?: boolean;
  /** For a layer that is a background. */
  base?: 'satellite';
}

/** How a kind of layer is drawn. */
export type Look = Pick<Layer, 'type' | 'style' | 'legend'>;

/** A style layer with this as its metadata asks labels not to hide what it draws. */
export const KEEP_CLEAR = { 'ridgetext:keep-clear': true };

/** Style-layer metadata for labels that are better left out than laid over what is kept clear. */
export const MINOR_LABELS = { 'ridgetext:minor-labels': true };

/** Style-layer metadata for labels that only a large image has room for. */
export const WHEN_ROOMY = { 'ridgetext:when-roomy': true };

/** Style-layer metadata for names that must never seem to belong to another feature of their layer. */
export const CALLOUTS = { 'ridgetext:callouts': true };

type Tag = keyof (typeof KEEP_CLEAR & typeof MINOR_LABELS & typeof WHEN_ROOMY & typeof CALLOUTS);

export function isTagged({ metadata }: StyleLayer, tag: Tag): boolean {
  return !!(metadata as Record<string, unknown> | undefined)?.[tag];
}

/** The time that this layer's ages count from. A replay's own "now" moves on while its layer sits in the store. */
export function dataNow(layer: Pick<Layer, 'origin' | 'retrievedAt'>, clockNow: number): number {
  return layer.origin ? layer.origin.now + Math.max(0, clockNow - layer.retrievedAt) : clockNow;
}

export function statusOf({ sources }: Pick<Layer, 'sources'>): Status {
  return sources.every(({ status }) => status === 'not-checked') ? 'ok' : combinedStatus(sources);
}

/** Whether the layer came from a user's file, rather than from a search or a named place. */
export function isFile({ radiusMiles, subject }: Layer): boolean {
  return radiusMiles === undefined && !subject;
}
