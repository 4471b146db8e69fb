// How each hazard's findings differ from those of an earlier day. A gap in either day's list is never told as a change.

import { wasAsked } from '../../base/status.ts';
import { isFile, type Layer } from '../../engine/store/layer.ts';
import { acresOf } from '../../geo/area.ts';
import { expand, overlaps } from '../../geo/box.ts';
import type { Assessment, Finding, Hazard, HazardCheck } from '../assess/hazard.ts';
import { checkOf, findingsOf } from '../assess/hazard.ts';
import { boxOfShape, type Measured } from '../assess/measure.ts';
import { describeChange } from '../hazards/fire/changes.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import type { Report } from '../report/report.ts';
import { describeLocation, headingOf, isFolded } from './rows.ts';

export interface BulletinChange {
  sentence: string;
  /** Today's finding. Unset for one that is no longer listed. */
  finding?: Finding;
  isMinor: boolean;
}

export interface HazardComparison {
  hazard: Hazard;
  /** The time of the earlier copy. Unset when the two days could not be compared. */
  since?: number;
  changes: BulletinChange[];
  /** How many of today's findings the earlier search did not cover, and so could not be compared. */
  unreached: number;
}

/** A change in area below this share is only a redrawn outline, and is not reported. */
const REDRAWN = 0.01;
/** Nameless points this close on the two days are the same finding. */
const SAME_SPOT_MILES = 1;

export function compareDays(report: Report, earlier?: Assessment): HazardComparison[] {
  return report.checks.map(({ hazard }) => ({
    hazard,
    changes: [],
    unreached: 0,
    ...(hazard === FIRE ? compareFires(report) : earlier && compareFindings(hazard, report, earlier)),
  }));
}

/** Reuses the report's own comparison of fires, as the page must agree with its JSON. */
function compareFires(report: Report): Omit<HazardComparison, 'hazard'> | undefined {
  const { changes } = report;
  if (!changes?.since) return undefined;
  const fires = findingsOf(FIRE, report).filter(isListed);
  const changed = fires.flatMap((finding) => {
    const sentence = describeChange(finding, changes, PLAIN_ENGLISH);
    return sentence ? { sentence, finding, isMinor: isFolded(finding) } : [];
  });
  const gone = changes.noLongerListed.map((name) => PLAIN_ENGLISH.delisted(PLAIN_ENGLISH.fire(name)));
  return {
    since: Date.parse(changes.since),
    changes: [...changed, ...gone.map((sentence) => ({ sentence, isMinor: false }))],
    unreached: fires.filter(({ key }) => !changes.byKey.has(key)).length,
  };
}

function compareFindings(
  hazard: Hazard,
  today: Assessment,
  earlier: Assessment,
): Omit<HazardComparison, 'hazard'> | undefined {
  const [searchNow, searchThen] = [today, earlier].map((day) => wholeSearch(checkOf(hazard, day)));
  if (!searchNow || !searchThen) return undefined;
  const [listed, before] = [today, earlier].map((day) => findingsOf(hazard, day).filter(isListed));
  // No earlier copy holds what is in a user's own file.
  const isOfFeed = ({ shapes }: Finding): boolean => shapes.every(({ features }) => features === searchNow.features);
  const reached = listed.filter((finding) => isOfFeed(finding) && reaches(searchThen, finding));
  const changed = reached.flatMap((finding) => {
    const forerunners = before.filter((old) => continues(finding, old));
    const what = describeSince(finding, forerunners, { today, earlier });
    const isMinor = [finding, ...forerunners].every(isFolded) || !!finding.isAccountedFor;
    return what ? { sentence: `${headingOf(finding, today)}: ${what}`, finding, isMinor } : [];
  });
  const gone = before
    .filter((old) => reaches(searchNow, old) && !listed.some((finding) => continues(finding, old)))
    .map((old) => ({
      sentence: `${headingOf(old, earlier)}: no longer listed, which does not mean over`,
      // A feed of the last few hours, such as heat, drops every item in the end.
      isMinor: !!hazard.source.hasHours && isFolded(old),
    }));
  return { since: earlier.now, changes: [...changed, ...gone], unreached: listed.length - reached.length };
}

function isListed({ lastListedAt }: Finding): boolean {
  return !lastListedAt;
}

function wholeSearch({ layers }: HazardCheck): Layer | undefined {
  const search = layers.find((layer) => !isFile(layer));
  const asked = search?.sources.filter(wasAsked) ?? [];
  return asked.length > 0 && asked.every(({ status }) => status === 'ok') ? search : undefined;
}

function reaches({ searched }: Layer, { shapes }: Finding): boolean {
  return shapes.length === 0 || shapes.some((shape) => searched && overlaps(searched, boxOfShape(shape)));
}

/**
 * Whether a finding is the earlier day's `old`. A key can change: an order's when its first zone is lifted or its level
 * is raised, and a heat cluster's as its detections age. So a shared shape also counts, or for nameless points, a
 * shared spot. Messages match only by key.
 */
function continues(finding: Finding, old: Finding): boolean {
  if (finding.key === old.key) return true;
  if (finding.hazard.isMessage) return false;
  const isShared = (one: Measured, other: Measured): boolean =>
    isPoint(one) && !finding.name
      ? overlaps(expand(boxOfShape(one), SAME_SPOT_MILES), boxOfShape(other))
      : String(boxOfShape(one)) === String(boxOfShape(other));
  return finding.shapes.some((one) => old.shapes.some((other) => isShared(one, other)));
}

function isPoint({ features, index }: Measured): boolean {
  return features.shape(index) === 'Point';
}

/** How a finding differs from its earlier versions. Empty when nothing that the page shows has changed. */
function describeSince(
  finding: Finding,
  forerunners: Finding[],
  { today, earlier }: { today: Assessment; earlier: Assessment },
): string {
  if (forerunners.length === 0) return 'newly listed';
  const { hazard } = finding;
  const now = hazard.row(finding, today);
  const [old, ...others] = forerunners;
  const then = hazard.row(old, earlier);
  if (others.length > 0 || then.title !== now.title)
    return `was listed as ${forerunners.map((each) => headingOf(each, earlier)).join(' and ')}`;
  const [acres, acresThen] = [finding, old].map(mappedAcres);
  const [place, placeThen] = [finding, old].map((each) => describeLocation(each, today.subject));
  const resized = acres > acresThen ? PLAIN_ENGLISH.grew : PLAIN_ENGLISH.shrank;
  const isResized = Math.abs(acres - acresThen) > acresThen * REDRAWN;
  // The old details are worded as of today, or every age in them would count as a change.
  const { details } = hazard.row(old, today);
  const said = [
    isResized && resized(PLAIN_ENGLISH.area(Math.abs(acres - acresThen))),
    place !== placeThen && `was ${old.at.covers.length > 0 ? 'on ' : ''}${placeThen}`,
    (now.quote ?? '') !== (then.quote ?? '') && 'has a new text',
    !isResized && now.details !== details && `now reads “${now.details}” (before: “${details}”)`,
  ];
  return said.filter(Boolean).join('; ');
}

function mappedAcres({ shapes }: Finding): number {
  const areas = shapes.filter(({ features, index }) => features.shape(index) === 'Polygon');
  return areas.reduce((acres, { features, index }) => acres + acresOf(features, index), 0);
}
