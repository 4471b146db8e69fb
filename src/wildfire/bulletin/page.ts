// The bulletin's page. It has no script and loads nothing but its own images.

import { groupBy } from '../../base/lists.ts';
import { describeOrigin, oldestAsOf, wasAsked } from '../../base/status.ts';
import { capitalised, listOf, oneLine, round } from '../../base/text.ts';
import { describeAge, MINUTE } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import { isClosing, isWarning } from '../../engine/sms/parts.ts';
import { centerOf } from '../../geo/box.ts';
import { localTime } from '../../places/local-time.ts';
import { withSeriesJoined } from '../assess/fact-traits.ts';
import { notChecked } from '../assess/gaps.ts';
import type { Assessment, Finding, Hazard } from '../assess/hazard.ts';
import { checkOf, findingsOf } from '../assess/hazard.ts';
import { nameOfSubject } from '../assess/wording.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { closingFacts } from '../hazards/fire/scope.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import { reportFacts } from '../report/facts.ts';
import type { Report } from '../report/report.ts';
import { type BulletinChange, compareDays } from './changes.ts';
import { type Html, html } from './html.ts';
import { inPageOrder, isFolded, isGrave, rowWriter, withWholeRanges } from './rows.ts';
import { STYLE } from './style.ts';

export interface Figure {
  caption: string;
  /** The map's file or, if it could not be drawn, why not. */
  image: { file: string; width: number; height: number } | { problem: string };
}

export interface PageParts {
  /** The publisher's title and note, as plain text. */
  title?: string;
  note?: string;
  /** The day to compare with. */
  earlier?: Assessment;
  credits: string[];
  overview: Figure;
  sections: Figure[];
  /** The names of the sections with nothing listed near them. */
  quiet: string[];
}

const STAMPS = { SAMPLE: 'invented fires, not real', ARCHIVE: 'not current conditions' };

export function bulletinPage(report: Report, parts: PageParts): string {
  const { origin, subject } = report;
  const { note = '', earlier, credits, overview, sections, quiet } = parts;
  const about = `Fires near ${nameOfSubject(subject) ?? 'this area'}`;
  const title = oneLine(parts.title ?? '') || about;
  const paragraphs = note.split('\n').filter(oneLine);
  const { faults, unchecked, limits } = caveatsOf(report);
  const findings = inPageOrder(report.findings);
  const [grave, folded] = [findings.filter(isGrave), findings.filter(isFolded)];
  const near = findings.filter((finding) => !isGrave(finding) && !isFolded(finding));
  const rowOf = rowWriter(report);
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
${origin && html`<p class="stamp">${describeOrigin(origin)}: ${STAMPS[origin.label]}</p>`}
<h1>${withWholeRanges(title)}</h1>
<p class="quiet">${title !== about && `${about}.`} <strong>${describeAgeOf(report)}</strong> This page does not update itself. In danger, use SOS or 911.</p>
${faults.map((fault) => html`<p class="fault">${fault}</p>`)}
<p><strong>${unchecked.join(' ')}</strong> Nothing here shows that a trail is open or safe.</p>
${grave.length > 0 && html`<h2>${subject.trail ? 'On or beside the trail' : 'Gravest'}</h2>${grave.map(rowOf)}`}
${paragraphs.length > 0 && html`<aside><p class="quiet">Note from the publisher</p>${paragraphs.map((text) => html`<p>${text}</p>`)}</aside>`}
${near.length > 0 && html`<h2>Nearby</h2>${near.map(rowOf)}`}
${findings.length === 0 && html`<p>There is nothing to list from what was checked. That is not an all-clear.</p>`}
${folded.length > 0 && html`<details><summary>Background: ${countsOf(folded)}</summary><p class="quiet">Further off, small, contained, or part of a fire above. That does not make them safe.</p>${folded.map(rowOf)}</details>`}
<p class="quiet">${limits.join(' ')}${findings.length > 0 && html` Distances are to the edge, rounded down.`}</p>
<h2>What changed</h2>
${changesOf(report, findings, earlier)}
${figureOf(overview)}
${sections.length + quiet.length > 0 && html`<h2>Sections</h2>`}
<nav>${sections.map(({ caption }, at) => html`<a href="#section-${at}">${caption}</a>`)}</nav>
${quiet.length > 0 && html`<p>No map for ${listOf(quiet, 'and')}: the data above lists nothing within ${round(subject.radiusMiles, 1)} mi. That is not an all-clear.</p>`}
${sections.map((figure, at) => html`<div id="section-${at}">${figureOf(figure)}</div>`)}
<p class="quiet">RidgeText. Data: ${credits.join(', ') || 'none'}. <a href="fires.csv">fires.csv</a>, <a href="report.json">report.json</a></p>
</html>
`.markup;
}

/** The page's caveats: sources that failed, topics that were not checked, and the limits of the rest. */
function caveatsOf(report: Report): Record<'faults' | 'unchecked' | 'limits', string[]> {
  const { warning, count, scope } = reportFacts(report);
  const sentences = (facts: (Fact | undefined)[]): string[] =>
    withSeriesJoined(facts.filter((fact) => !!fact)).map((fact) => fact.sentence(PLAIN_ENGLISH));
  // A text has no room to name every list that was left out. A page has.
  const unasked = report.checks.filter(({ sources }) => !sources.some(wasAsked));
  const all = [
    ...closingFacts(report),
    ...[...scope.values()].flat(),
    ...unasked.map(({ hazard }) => notChecked(hazard.topic)),
  ];
  const isGap = ({ series, key }: Fact): boolean => series?.of === 'notChecked' || !!key?.startsWith('checked ');
  return {
    faults: sentences([warning, ...all.filter(isWarning)]),
    unchecked: sentences(all.filter(isGap)),
    limits: sentences([count, ...all.filter((fact) => isClosing(fact) && !isGap(fact))]),
  };
}

function topicOf({ topic }: Hazard): string {
  return topic === 'heat' ? PLAIN_ENGLISH.satelliteHeat : PLAIN_ENGLISH.topics[topic];
}

/** As in "fires (2) and evacuations (4)". */
function countsOf(findings: Finding[]): string {
  const counts = groupBy(findings, ({ hazard }) => hazard).map((own) => `${topicOf(own[0].hazard)} (${own.length})`);
  return listOf(counts, 'and');
}

function timeOf(time: number, { subject }: Report): string {
  const { date, clock } = localTime(
    time,
    subject.spot?.point ?? centerOf(subject.trail?.route.box ?? subject.area?.box ?? [0, 0, 0, 0]),
  );
  return `${date}, ${clock}`;
}

function describeAgeOf(report: Report): string {
  const { now } = report;
  const asOf = Date.parse(oldestAsOf(checkOf(FIRE, report).sources) ?? '');
  const made = `Made ${timeOf(now, report)}`;
  if (asOf)
    return now - asOf < MINUTE
      ? `${made}, from data of that moment.`
      : `${made}, from data that was ${describeAge(now - asOf)} old.`;
  const newest = findingsOf(FIRE, report)
    .flatMap(({ facts }) => facts.mappedAt ?? [])
    .sort()
    .at(-1);
  return `${made}. ${newest ? `The newest outline was mapped ${timeOf(Date.parse(newest), report)}.` : 'The time of the data is unknown.'}`;
}

function changesOf(report: Report, inOrder: Finding[], earlier?: Assessment): Html {
  const all = compareDays(report, earlier);
  const [compared, skipped] = [all.filter(({ since }) => since), all.filter(({ since }) => !since)];
  if (compared.length === 0) return html`<p>Changes were NOT checked: that needs whole lists from both days.</p>`;
  const topics = (some: { hazard: Hazard }[]): string =>
    listOf(
      some.map(({ hazard }) => topicOf(hazard)),
      'and',
    );
  const rankOf = ({ finding }: BulletinChange): number => (finding ? inOrder.indexOf(finding) : inOrder.length);
  const changes = compared.flatMap((each) => each.changes).sort((a, b) => rankOf(a) - rankOf(b));
  const minor = changes.filter(({ isMinor }) => isMinor);
  const itemOf = ({ sentence }: BulletinChange): Html => html`<li>${withWholeRanges(sentence)}.</li>`;
  const since = timeOf(Math.min(...compared.map((each) => Number(each.since))), report);
  const unreached = compared.filter((each) => each.unreached > 0);
  return html`<p>${capitalised(topics(compared))} since ${since}:${changes.length === 0 && html` no change is listed, though fires may have spread.`}</p>
<ul>${changes.filter(({ isMinor }) => !isMinor).map(itemOf)}</ul>
${minor.length > 0 && html`<details><summary>Changes in the background (${minor.length})</summary><ul>${minor.map(itemOf)}</ul></details>`}
${unreached.map((each) => html`<p><strong>${each.unreached} of the ${topicOf(each.hazard)} could NOT be compared:</strong> the earlier copy does not reach them.</p>`)}
${skipped.length > 0 && html`<p><strong>NOT compared: ${topics(skipped)}.</strong> That needs whole lists from both days.</p>`}`;
}

function figureOf({ caption, image }: Figure): Html {
  if ('problem' in image) return html`<p class="fault">${caption}: the map could NOT be drawn. ${image.problem}</p>`;
  return html`<figure><figcaption>${caption}</figcaption><a href="${image.file}"><img src="${image.file}" width="${image.width}" height="${image.height}" alt="Map: ${caption}. The lists above say what is on it."></a></figure>`;
}
