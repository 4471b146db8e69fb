// How the fires differ from an earlier copy of them.

import { oldestAsOf } from '../../../base/status.ts';
import { listOf, round } from '../../../base/text.ts';
import { Fact } from '../../../engine/facts/fact.ts';
import type { Words } from '../../../engine/facts/words.ts';
import type { Role } from '../../../engine/sms/parts.ts';
import type { Layer } from '../../../engine/store/layer.ts';
import { isFile } from '../../../engine/store/layer.ts';
import { acresOf } from '../../../geo/area.ts';
import { overlaps } from '../../../geo/box.ts';
import type { Assessment, Finding } from '../../assess/hazard.ts';
import { checkOf, findingsOf } from '../../assess/hazard.ts';
import type { FeatureRef, Measured } from '../../assess/measure.ts';
import { boxOfShape, measureAll, propertiesOf } from '../../assess/measure.ts';
import { isRecalled } from '../../feeds/recall.ts';
import { PLAIN_ENGLISH } from '../../languages/words.ts';
import type { Fire } from './fire.ts';
import { UNNAMED_FIRE } from './fire.ts';
import { FIRE } from './hazard.ts';
import type { AssessedFire } from './items.ts';
import { fireName } from './sentences.ts';

/** How one fire differs from its earlier copy. Both are measured from where the hiker is now. */
export interface FireChange {
  newlyListed: boolean;
  sameOutline: boolean;
  acresGrown: number | null;
  milesCloser: number | null;
  containedPercentBefore: number | null;
}

export interface Changes {
  since: string | null;
  /** Each fire's change, by its finding's key. A fire outside the earlier search has none. */
  byKey: Map<string, FireChange>;
  /** The names of fires that have left the feed, which does not mean that they are out. */
  noLongerListed: string[];
}

const MOST_FIRES_NAMED = 3;

export function changesSince(earlier: Layer, assessment: Assessment): Changes {
  const { subject } = assessment;
  const current = checkOf(FIRE, assessment).layers;
  const isListed = (shape: FeatureRef): boolean => !isRecalled(propertiesOf(shape));
  // Twice the radius, or a fire that has spread into range would pass for a new one.
  const before = measureAll([earlier.features], { ...subject, radiusMiles: subject.radiusMiles * 2 }).filter(isListed);
  const wasSearched = ({ searched }: Layer, shape: Measured): boolean =>
    !!searched && overlaps(searched, boxOfShape(shape));
  const wasInRange = ({ reach, fromSide }: Measured): boolean =>
    Math.min(reach.miles, fromSide?.miles ?? Infinity) <= subject.radiusMiles;
  const listed = current
    .flatMap(({ features }) => features.indices().map((index) => ({ features, index })))
    .filter(isListed);
  const isGone = (old: Measured): boolean =>
    current.some((layer) => isFile(layer) || wasSearched(layer, old)) && !listed.some((fire) => isSameFire(old, fire));
  const byKey = new Map<string, FireChange>();
  for (const { key, shapes } of findingsOf(FIRE, assessment)) {
    const fire = shapes.find(isListed);
    const old = fire && before.find((each) => isSameFire(each, fire));
    if (fire && old) byKey.set(key, compare(old, fire, !!(subject.spot || subject.trail)));
    else if (fire && wasSearched(earlier, fire)) byKey.set(key, NEWLY_LISTED);
  }
  const noLongerListed = before.filter((old) => wasInRange(old) && isGone(old)).map((old) => fireOf(old).name);
  return { since: oldestAsOf(earlier.sources), byKey, noLongerListed };
}

const fireOf = propertiesOf<Fire>;

const NEWLY_LISTED: FireChange = {
  newlyListed: true,
  sameOutline: false,
  acresGrown: null,
  milesCloser: null,
  containedPercentBefore: null,
};

function isSameFire(a: FeatureRef, b: FeatureRef): boolean {
  const [one, other] = [fireOf(a), fireOf(b)];
  if (one.irwinId && other.irwinId) return one.irwinId === other.irwinId;
  if (one.id && other.id) return one.id === other.id;
  const isOverlapping = overlaps(a.features.box(a.index), b.features.box(b.index));
  // A Canadian outline gains or loses its name as the agencies' list changes.
  if (isCanadianOutline(a) && isCanadianOutline(b)) return isOverlapping;
  return one.name === other.name && (one.name !== UNNAMED_FIRE || isOverlapping);
}

function isCanadianOutline({ features, index }: FeatureRef): boolean {
  return features.properties[index].agency === 'CWFIS' && features.shape(index) === 'Polygon';
}

function compare(old: Measured, fire: Measured, hasDistance: boolean): FireChange {
  const [before, now] = [fireOf(old), fireOf(fire)];
  const [mappedBefore, mappedNow] = [old, fire].map(({ features, index }) =>
    features.shape(index) === 'Polygon' ? acresOf(features, index) : null,
  );
  const growths = [
    [before.acres, now.acres],
    [mappedBefore, mappedNow],
  ].flatMap(([from, to]) => (from === null || to === null ? [] : round(to - from, 1)));
  const closer = round(old.reach.miles - fire.reach.miles, 3);
  return {
    newlyListed: false,
    sameOutline: mappedNow !== null && mappedNow === mappedBefore && closer === 0,
    // The reported size often lags behind the outline.
    acresGrown: growths.find((acres) => acres !== 0) ?? growths[0] ?? null,
    milesCloser: hasDistance ? closer : null,
    containedPercentBefore: before.containedPercent,
  };
}

/** A sentence for each of the gravest few changes, or one to say that there are none. */
export function changeFacts(changes: Changes | undefined, assessment: Assessment): Fact[] {
  if (!changes?.since) return [];
  const age = assessment.now - Date.parse(changes.since);
  const since = (role: Role, key: string, say: (words: Words) => string): Fact =>
    new Fact(role, (words) => words.since(words.ago(age), say(words)), { key: `change ${key}` });
  const fires = findingsOf(FIRE, assessment);
  // A fire that is still a finding needs no line here: its own says that it has left the list.
  const isReportedAsUnlisted = (name: string): boolean =>
    fires.some(({ facts, lastListedAt, level }) => facts.name === name && lastListedAt && level !== 'background');
  const gone = changes.noLongerListed.filter((name) => !isReportedAsUnlisted(name)).slice(0, MOST_FIRES_NAMED);
  const goneNames = (words: Words): string[] => gone.map((name) => fireName({ name, category: 'wildfire' }, words));
  const changed = fires.filter((fire) => describeChange(fire, changes, PLAIN_ENGLISH)).slice(0, MOST_FIRES_NAMED);
  const isSame = ({ key, facts }: Finding<AssessedFire>): boolean =>
    changes.byKey.has(key) && (changes.byKey.get(key)?.sameOutline || !facts.hasOutline);
  if (gone.length + changed.length === 0 && fires.length > 0 && fires.every(isSame))
    return [since('more', 'none', (words) => words.unchanged)];
  return [
    // A fire that just vanished from the reply would be taken to be out.
    ...(gone.length > 0 ? [since('also', 'gone', (words) => words.delisted(listOf(goneNames(words), words.and)))] : []),
    ...changed.map((fire) => since('further', fire.key, (words) => describeChange(fire, changes, words))),
  ];
}

export function describeChange({ key, facts: fire }: Finding<AssessedFire>, { byKey }: Changes, words: Words): string {
  const change = byKey.get(key);
  if (!change) return '';
  const name = fireName(fire, words);
  if (change.newlyListed) return words.newlyListed(name);
  const { containedPercentBefore: before } = change;
  const [grown, closer, contained] = [change.acresGrown ?? 0, change.milesCloser ?? 0, fire.containedPercent];
  const clauses = [
    grown !== 0 && (grown > 0 ? words.grew : words.shrank)(words.area(Math.abs(grown))),
    closer >= 0.1 && words.closer(words.distance(closer)),
    before !== null && contained !== null && before !== contained && words.wasContained(before, contained),
  ].filter((clause) => clause !== false);
  return clauses.length > 0 ? `${name} ${listOf(clauses, words.and)}` : '';
}
