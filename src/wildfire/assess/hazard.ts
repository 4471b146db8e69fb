// What a hazard is. Each has a folder in hazards/, and a line in hazards/list.ts.

import type { Warning } from '../../base/errors.ts';
import type { Origin, SourceReport } from '../../base/status.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import type { Words } from '../../engine/facts/words.ts';
import type { Layer, StyleLayer } from '../../engine/store/layer.ts';
import type { Features, Properties } from '../../geo/features.ts';
import type { LayerDefinition } from '../feeds/layer-source.ts';
import type { Topic } from '../languages/words.ts';
import type { SearchedExtent } from './coverage.ts';
import type { Level, Threat } from './levels.ts';
import type { Measured } from './measure.ts';
import { byNearness } from './measure.ts';
import type { Placement } from './placement.ts';
import type { Subject } from './subject.ts';

export interface Hazard<Facts = unknown> {
  /** As in `findings[].hazard`. */
  name: string;
  /** What a reply calls it, when it says what was checked. */
  topic: Topic;
  source: LayerDefinition;
  /** As in an alert's `changes[].kind`. A fire's depends on what it has done. */
  alertKind?: 'heat' | 'evacuation' | 'closure';
  /** Set when each item is a message: a later one for the same ground may say something else. */
  isMessage?: boolean;
  /** How far from a hiker's way it counts, when that is less than the radius. */
  wayMiles?: number;
  /** Makes items of its shapes in range, which come nearest first. */
  items(shapes: Measured[], scene: Situation): Item<Facts>[];
  /** Its line in a reply, with no full stop. */
  sentence(finding: Finding<Facts>, assessment: Assessment, words: Words): string;
  sequel?(finding: Finding<Facts>, assessment: Assessment): Sequel | undefined;
  /** What was and was not checked. Fires and heat have none, as they decide the report's status. */
  scope?(check: HazardCheck, assessment: Assessment): Fact[];
  /** For a page. */
  row(finding: Finding<Facts>, assessment: Assessment): Cells;
  callouts?: Callouts<Facts>;
  onTrail?: TrailMark<Facts>;
}

/** All that a page says of a finding, but where it lies. */
export interface Cells {
  title: string;
  details: string;
  /** The agency's own text, which several findings may share. */
  quote?: string | null;
  link?: string | null;
}

/** What a finding's line has no room for: an agency's whole text, or a link. Each is quoted once in a reply. */
export interface Sequel {
  quoted: string;
  /** Set when it may hold an instruction that the line lacks. */
  isNeeded?: boolean;
  say(words: Words): string;
}

/** What a hazard may look at as it makes its items. */
export interface Situation {
  subject: Subject;
  /** Its own. */
  layers: Layer[];
  featuresOf(layerType: string): Features[];
  /** Of the hazards before it in the list. */
  findings: Finding[];
  now: number;
}

/** One fire, one order or one cluster of heat, however many shapes it has. */
export interface Item<Facts = unknown> {
  /** The same tomorrow. */
  id: string;
  name: string | null;
  threat: Threat;
  /** The nearest first. None for what may apply here, but came with no shape. */
  shapes: Measured[];
  facts: Facts;
  /** Stretches of trail under it that are less than this apart are one. */
  gapMiles?: number;
  /** Set when another finding says all that this one would. */
  isAccountedFor?: boolean;
  /** The gravest finding that it lies on, if all of it lies on some. */
  partOf?: Finding;
  /** How far it may reach beyond its shapes, as a large fire that is listed as a point does. */
  spreadMiles?: number;
  /** The greater of the reported and the mapped. */
  acres?(): number;
}

/** An item, placed against the subject. */
export interface Finding<Facts = unknown> extends Item<Facts> {
  key: string;
  hazard: Hazard<Facts>;
  level: Level;
  at: Placement;
  /** Whether every reply and map about the subject tells of it. */
  isMustTell: boolean;
  isAskedAbout: boolean;
  /** Set when today's list lacks it. */
  lastListedAt: string | null;
  /** Set too if that list was whole. */
  unlistedAt: string | null;
}

/** How one hazard's sources did. */
export interface HazardCheck {
  hazard: Hazard;
  layers: Layer[];
  sources: SourceReport[];
  extent: SearchedExtent;
}

export interface Assessment {
  subject: Subject;
  /** The gravest first. */
  findings: Finding[];
  checks: HazardCheck[];
  /** Trail sources that failed, and files that were read in part. */
  inputFaults: SourceReport[];
  warnings: Warning[];
  origin?: Origin;
  /** What ages count from. */
  now: number;
}

/** Names on a map. */
export interface Callouts<Facts> {
  ink: string;
  /** Set for a hazard whose own symbols are too faint to find. */
  isRinged?: boolean;
  of(finding: Finding<Facts>, assessment: Assessment): { shape: Measured; name: string; note?: string }[];
  /** For one that is in view, but beyond the radius. Unset leaves those unnamed. */
  nameBeyond?(properties: Properties, now: number): string;
}

/** How the miles of a trail that it covers are drawn. */
export interface TrailMark<Facts> {
  style: StyleLayer[];
  legend: string;
  isFor?(finding: Finding<Facts>): boolean;
  /** Set to draw points this far apart, in place of a line. */
  everyPixels?: number;
  /** Stands on a stretch that is too short to see. */
  sign?: { image: string; color: string; legend: string };
  /** As in "Closed mi 2430.4-2443.5". */
  label?: { words: string; ink: string };
}

export function findingsOf<Facts>(hazard: Hazard<Facts>, { findings }: Pick<Assessment, 'findings'>): Finding<Facts>[] {
  return findings.filter((finding): finding is Finding<Facts> => finding.hazard === hazard);
}

/** Of a hazard whose items all have shapes. */
export function nearestFirst<Facts>(hazard: Hazard<Facts>, assessment: Assessment): Finding<Facts>[] {
  const compare = byNearness(assessment.subject);
  return findingsOf(hazard, assessment).sort((a, b) => compare(a.shapes[0], b.shapes[0]));
}

export function checkOf(hazard: Hazard, { checks }: Assessment): HazardCheck {
  return checks.find((check) => check.hazard === hazard) as HazardCheck;
}

/** A user's own source may have the type of one of our lists of orders, but none of their fields. */
export function isLayerOf({ source: { look } }: Hazard, layer: Layer): boolean {
  return layer.type === look.type;
}
