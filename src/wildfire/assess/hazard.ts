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
  /** Set when each item is a message, so that a later one for the same area is a new item, and not an update. */
  isMessage?: boolean;
  /** How far from a hiker's way its shapes are still reported, if less than the search radius. */
  wayMiles?: number;
  /** Groups the shapes in range, which come nearest first, into items. */
  items(shapes: Measured[], scene: Situation): Item<Facts>[];
  /** Its line in a reply, with no full stop. */
  sentence(finding: Finding<Facts>, assessment: Assessment, words: Words): string;
  sequel?(finding: Finding<Facts>, assessment: Assessment): Sequel | undefined;
  /** Facts on what was and was not checked. Fires and heat omit this, as the report's status says it for them. */
  scope?(check: HazardCheck, assessment: Assessment): Fact[];
  /** Its entry on the bulletin's page. */
  row(finding: Finding<Facts>, assessment: Assessment): Cells;
  callouts?: Callouts<Facts>;
  onTrail?: TrailMark<Facts>;
}

/** What the bulletin says of a finding, apart from where it lies. */
export interface Cells {
  title: string;
  details: string;
  /** The agency's own text, which several findings may share. */
  quote?: string | null;
  link?: string | null;
}

/**
 * An extra line for what a finding's own has no room for: an agency's whole text, or a link. A reply quotes each once.
 */
export interface Sequel {
  quoted: string;
  /** Set when the text may hold an instruction that the finding's line lacks. */
  isNeeded?: boolean;
  say(words: Words): string;
}

/** What a hazard may look at as it makes its items. */
export interface Situation {
  subject: Subject;
  /** This hazard's layers. */
  layers: Layer[];
  featuresOf(layerType: string): Features[];
  /** The findings of the hazards before this one in `HAZARDS`. */
  findings: Finding[];
  now: number;
}

/** One fire, one order or one cluster of heat, however many shapes it has. */
export interface Item<Facts = unknown> {
  /** Stable from day to day. */
  id: string;
  name: string | null;
  threat: Threat;
  /** Nearest first. Empty for an alert that may apply here, but came with no shape. */
  shapes: Measured[];
  facts: Facts;
  /** The agency's own name for its level. We cannot rank every one, so a change of it is news. */
  wording?: string;
  /** Covered stretches of trail with less than this between them are joined. */
  gapMiles?: number;
  /** Set when another finding says all that this one would. */
  isAccountedFor?: boolean;
  /** Set when the whole item lies on other findings, as heat does on a fire: the gravest of them. */
  partOf?: Finding;
  /** How far the item may reach beyond its shapes, as a large fire that is listed as a point does. */
  spreadMiles?: number;
  /** The greater of the reported size and the mapped size. */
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
  /** When it was last listed, if today's list lacks it. */
  lastListedAt: string | null;
  /** When it left the list. Null if the list that lacked it was incomplete. */
  unlistedAt: string | null;
}

/** What was searched for one hazard, and whether its sources answered. */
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
  /** The time that ages count from: the clock's, or a replay folder's own. */
  now: number;
}

/** How a hazard's findings are labelled on a map. */
export interface Callouts<Facts> {
  ink: string;
  /** Set for a hazard whose own symbols are too faint to find. */
  isRinged?: boolean;
  of(finding: Finding<Facts>, assessment: Assessment): { shape: Measured; name: string; note?: string }[];
  /** Names a feature that is in view, but beyond the radius. If unset, those go unnamed. */
  nameBeyond?(properties: Properties, now: number): string;
}

/** How to draw the trail miles that a finding covers. */
export interface TrailMark<Facts> {
  style: StyleLayer[];
  legend: string;
  isFor?(finding: Finding<Facts>): boolean;
  /** Set to draw points this far apart, in place of a line. */
  everyPixels?: number;
  /** An icon for a stretch that is too short to see. */
  sign?: { image: string; color: string; legend: string };
  /** As in "Closed mi 2430.4-2443.5". */
  label?: { words: string; ink: string };
}

export function findingsOf<Facts>(hazard: Hazard<Facts>, { findings }: Pick<Assessment, 'findings'>): Finding<Facts>[] {
  return findings.filter((finding): finding is Finding<Facts> => finding.hazard === hazard);
}

/** A hazard's findings, nearest first. Only for a hazard whose items all have shapes. */
export function nearestFirst<Facts>(hazard: Hazard<Facts>, assessment: Assessment): Finding<Facts>[] {
  const compare = byNearness(assessment.subject);
  return findingsOf(hazard, assessment).sort((a, b) => compare(a.shapes[0], b.shapes[0]));
}

export function checkOf(hazard: Hazard, { checks }: Assessment): HazardCheck {
  return checks.find((check) => check.hazard === hazard) as HazardCheck;
}

/** The type is enough to tell: a user's own source is refused if it takes one of ours. */
export function isLayerOf({ source: { look } }: Hazard, layer: Layer): boolean {
  return layer.type === look.type;
}
