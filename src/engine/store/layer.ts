import type { LayerSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { Warning } from '../../base/errors.ts';
import { combinedStatus, type Origin, type SourceReport, type Status } from '../../base/status.ts';
import type { Box, LonLat } from '../../geo/box.ts';
import type { Features, Properties } from '../../geo/features.ts';
import type { Marker, Milepost } from '../../places/trails/trail.ts';

type WithoutSource<T> = T extends unknown ? Omit<T, 'source' | 'source-layer'> : never;

/** A Mapbox style-spec layer. Its source is always the features stored with it. */
export type StyleLayer = WithoutSource<LayerSpecification>;

/** A legend row. Its swatch is drawn by the layer's own style, as it drew a feature on this map. */
export interface LegendEntry {
  label: string;
  /** The ids of the style layers that draw it. The row shows only when the first of them drew something. */
  styleIds: string[];
}

/** A place, as a layer or a watch stores it: the map frames it, and distances are measured from it. */
export interface PlaceRef {
  name: string;
  box: Box;
  point?: LonLat;
  /** Whether the point is where the hiker stands. */
  isHiker?: boolean;
  /** The name of the fire that it is, if it is one. */
  fire?: string;
  /** Whom to credit, when a geocoder found it. */
  credit?: string;
}

/** Everything needed to draw and measure one layer. Immutable once stored. */
export interface Layer {
  /** The start of its id, such as "wildfires". */
  type: string;
  title: string;
  features: Features;
  style: StyleLayer[];
  legend: LegendEntry[];
  /** For a fire's growth: what its newest outline is. A map's subtitle gives it. */
  caption?: string;
  /** The style is a user's, so a map checks what it covers. */
  hasOwnStyle?: boolean;
  /** For fires or heat that were restyled: how to draw those that the style would hide. */
  usualLook?: Pick<Layer, 'style' | 'legend'>;
  sources: SourceReport[];
  warnings: Warning[];
  /** By the clock. */
  retrievedAt: number;
  origin?: Origin;
  subject?: PlaceRef;
  /** The land that was searched. Of the rest, this layer says nothing. */
  searched?: Box;
  radiusMiles?: number;
  /** What that radius is around, when it is more than the subject: a hiker's search takes in the trail ahead. */
  around?: Box;
  /** Set when a search of fires reaches a border, beyond which it may say nothing. */
  meetsBorder?: boolean;
  /** The properties of what may apply here, but came with no shape. */
  unplaced?: Properties[];
  /** How far back a search for heat went. */
  hours?: number;
  /** For a file of trail or heat, some of which could not be read. It can be drawn, but no report of it is whole. */
  isIncomplete?: boolean;
  mileposts?: Milepost[];
  /** A user's own. They are tied to the line when it is measured, as that may be made of several files. */
  markers?: Marker[];
  startMile?: number;
  wholeName?: string;
  /** For part of a trail: how it goes on from each end, as lon, lat, lon, lat... It is drawn, and never measured. */
  onward?: number[][];
  /** One of several trails that were named together, and so are all measured. */
  hasCompany?: boolean;
  /** Which way its official miles count. North, unless its record says otherwise. */
  milesRise?: 'north' | 'south';
  /** Added to a map because its reply tells of it. Its faults are not the map's status. */
  isUnasked?: boolean;
  /** Its features are evacuation zones or closures. Its type cannot say so, as a user's own source may have the same. */
  holdsOrders?: boolean;
  /** For a layer that is a background. */
  base?: 'satellite';
}

/** How a kind of layer is drawn. */
export type Look = Pick<Layer, 'type' | 'style' | 'legend' | 'holdsOrders'>;

/** A style layer with this as its metadata asks labels not to hide what it draws. */
export const KEEP_CLEAR = { 'ridgetext:keep-clear': true };

/** Style-layer metadata for labels that are better left out than laid over what is kept clear. */
export const MINOR_LABELS = { 'ridgetext:minor-labels': true };

/** Style-layer metadata for names that must never seem to belong to another feature of their layer. */
export const CALLOUTS = { 'ridgetext:callouts': true };

type Tag = keyof (typeof KEEP_CLEAR & typeof MINOR_LABELS & typeof CALLOUTS);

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

/** Fires, or the heat of them. */
export function showsFire({ type }: { type: string }): boolean {
  return ['wildfires', 'hotspots', 'heatmap'].includes(type);
}

/** What a user's file held, as against what a search or a trail's name found. */
export function isFile({ radiusMiles, subject }: Layer): boolean {
  return radiusMiles === undefined && !subject;
}

export function firesIn(layers: Layer[]): Features[] {
  return layers.filter(({ type }) => type === 'wildfires').map(({ features }) => features);
}
