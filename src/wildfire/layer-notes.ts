// What the wildfire assistant notes on a layer. The store keeps these fields unread.
import type { Box } from '../geo/box.ts';
import type { Properties } from '../geo/features.ts';
import type { Marker } from '../places/trails/trail.ts';

declare module '../engine/store/layer.ts' {
  interface Layer {
    /** For a growth layer: the date and size of its newest outline, for a map's subtitle. */
    caption?: string;
    /** For fires or heat that were restyled: how to draw those that the style would hide. */
    usualLook?: Pick<Layer, 'style' | 'legend'>;
    /**
     * The box that `radiusMiles` is around, when that is more than the subject: a hiker's search includes the trail
     * ahead.
     */
    around?: Box;
    /** Set when a search of fires reaches a border, beyond which it may say nothing. */
    meetsBorder?: boolean;
    /** The properties of what may apply here, but came with no shape. */
    unplaced?: Properties[];
    /** How far back a search for heat went. */
    hours?: number;
    /** Set when part of a trail or heat file could not be read. It can be drawn, but a report on it is partial. */
    isIncomplete?: boolean;
    /**
     * A user's own mile markers. They are tied to the line only when it is measured, as it may be made of several
     * files.
     */
    markers?: Marker[];
    startMile?: number;
    wholeName?: string;
    /** For part of a trail: how it goes on from each end, as lon, lat, lon, lat... It is drawn, and never measured. */
    onward?: number[][];
    /** Set on each of several trails that were named together, so that all of them are measured. */
    hasCompany?: boolean;
    /** Which way its official miles count. North, unless its record says otherwise. */
    milesRise?: 'north' | 'south';
  }
}

declare module '../base/status.ts' {
  interface SourceTraits {
    /** For a source of fires. */
    holds?: 'outlines' | 'incidents' | 'heat';
  }
}

/** Fires, or the heat of them. */
export function showsFire({ type }: { type: string }): boolean {
  return ['wildfires', 'hotspots', 'heatmap'].includes(type);
}
