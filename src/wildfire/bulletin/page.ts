// The bulletin's page. It has no script and loads nothing but its own images.

import { describeOrigin, hasAnswered, oldestAsOf } from '../../base/status.ts';
import { listOf, round } from '../../base/text.ts';
import { describeAge, MINUTE } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import { isClosing, isWarning } from '../../engine/sms/parts.ts';
import { centerOf } from '../../geo/box.ts';
import { localTime } from '../../places/local-time.ts';
import { withSeriesJoined } from '../assess/fact-traits.ts';
import type { Hazard } from '../assess/hazard.ts';
import { checkOf, findingsOf, nearestFirst } from '../assess/hazard.ts';
import type { Level } from '../assess/levels.ts';
import { nameOfSubject } from '../assess/wording.ts';
import { describeChange } from '../hazards/fire/changes.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { closingFacts } from '../hazards/fire/scope.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import { offListSentence, reportFacts } from '../report/facts.ts';
import type { ReportJson } from '../report/json.ts';
import type { Report } from '../report/report.ts';
import type { Row } from '../report/rows.ts';
import { alongTheTrail, milesCell, rowsOf } from '../report/rows.ts';
import { type Html, html } from './html.ts';
import { STYLE } from './style.ts';

export interface Figure {
  title: string;
  /** Its file or, if it could not be drawn, why not. */
  image: { file: string; width: number; height: number } | { problem: string };
}

export interface Sheets {
  overview: Figure;
  sections: Figure[];
  /** The names of the sections with nothing listed near them. */
  quiet: string[];
}

const STAMPS = { SAMPLE: 'invented fires, not real', ARCHIVE: 'not current conditions' };

type PageRow = Row & ReturnType<NonNullable<Hazard['row']>> & { level: Level };

export function bulletinPage(report: Report, json: ReportJson, { overview, sections, quiet }: Sheets): string {
  const { origin, subject, findings, checks } = report;
  const title = `Fires near ${nameOfSubject(subject) ?? 'this area'}`;
  const { told, warning, count, scope } = reportFacts(report);
  const sentences = (...facts: (Fact | undefined)[]): string[] =>
    facts.flatMap((fact) => fact?.sentence(PLAIN_ENGLISH) ?? []);
  const ofLists = [...scope.values()].flat();
  const faults = sentences(warning, ...ofLists.filter(isWarning));
  const limits = sentences(...withSeriesJoined([...closingFacts(report), ...ofLists.filter(isClosing)]));
  const gravestFirst = findings.flatMap((finding): PageRow[] => {
    const cells = finding.hazard.row?.(finding, report);
    const details = [cells?.details, offListSentence(finding, report, PLAIN_ENGLISH)].filter(Boolean).join('. ');
    return cells ? rowsOf(finding.at, json).map((row) => ({ ...row, ...cells, details, level: finding.level })) : [];
  });
  const rows = alongTheTrail(gravestFirst, json);
  const onTrail = gravestFirst.filter(({ crossings }) => crossings.length > 0);
  // Heat has no rows, so its gravest is told in words.
  const rowless = told.filter(
    ({ finding }) => !finding.hazard.row && (finding.isMustTell || finding === nearestFirst(finding.hazard, report)[0]),
  );
  const sources = checks.flatMap((check) => check.sources).filter(hasAnswered);
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
${origin && html`<p class="stamp">${describeOrigin(origin)}: ${STAMPS[origin.label]}</p>`}
<h1>${title}</h1>
<p><strong>${describeAgeOf(report)}</strong> This page does not update itself. In danger, use SOS or 911.</p>
${faults.map((fault) => html`<p class="fault">${fault}</p>`)}
<p>${sentences(count, ...rowless.map(({ fact }) => fact)).join(' ')}</p>
<p class="quiet">${limits.join(' ')} Nothing here shows that a trail is open or safe.</p>
${onTrail.length > 0 && html`<h2>On the trail</h2><ul>${onTrail.map((row) => html`<li><strong>${row.title}</strong>, ${subject.otherTrails?.length ? row.trail : ''} mi ${milesCell(row)}</li>`)}</ul>`}
<h2>What changed</h2>
${changesOf(report)}
${figureOf(overview)}
<h2>${subject.trail ? 'By trail mile' : 'Gravest first'}</h2>
${tableOf(rows, !!subject.otherTrails?.length)}
${sections.length + quiet.length > 0 && html`<h2>Sections</h2>`}
<nav>${sections.map(({ title }, at) => html`<a href="#section-${at}">${title}</a>`)}</nav>
${quiet.length > 0 && html`<p>No map for ${listOf(quiet, 'and')}: the data above lists nothing within ${round(subject.radiusMiles, 1)} mi. That is not an all-clear.</p>`}
${sections.map((figure, at) => html`<div id="section-${at}">${figureOf(figure)}</div>`)}
<p class="quiet">RidgeText. Data: ${[...new Set(sources.map(({ credit, name }) => credit ?? name))].join(', ') || 'none'}. <a href="fires.csv">fires.csv</a>, <a href="report.json">report.json</a></p>
</html>
`.markup;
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

function changesOf(report: Report): Html {
  const { changes } = report;
  const fires = findingsOf(FIRE, report);
  if (!changes?.since)
    return html`<p>Changes were NOT checked: that needs a whole copy of the fires from both days.</p>`;
  const said = [
    ...fires.map((fire) => describeChange(fire, changes, PLAIN_ENGLISH)),
    ...changes.noLongerListed.map((name) => PLAIN_ENGLISH.delisted(PLAIN_ENGLISH.fire(name))),
  ].filter(Boolean);
  const uncompared = fires.filter(({ key, lastListedAt }) => !lastListedAt && !changes.byKey.has(key)).length;
  return html`<p>Fires since ${timeOf(Date.parse(changes.since), report)}:${said.length === 0 && html` no change is listed, though they may have spread.`}</p>
<ul>${said.map((sentence) => html`<li>${sentence}.</li>`)}${uncompared > 0 && html`<li>${uncompared} could NOT be compared: the earlier copy does not reach them.</li>`}</ul>`;
}

function figureOf({ title, image }: Figure): Html {
  if ('problem' in image) return html`<p class="fault">${title}: the map could NOT be drawn. ${image.problem}</p>`;
  return html`<figure><figcaption>${title}</figcaption><a href="${image.file}"><img src="${image.file}" width="${image.width}" height="${image.height}" alt="Map: ${title}. The table has the same fires."></a></figure>`;
}

function tableOf(rows: PageRow[], hasSeveralTrails: boolean): Html {
  if (rows.length === 0) return html`<p>There is nothing to list from what was checked. That is not an all-clear.</p>`;
  const rowOf = (row: PageRow): Html =>
    html`<tr${row.crossings.length > 0 && html` class="on"`}><td>${milesCell(row)}${hasSeveralTrails && html`, ${row.trail}`}</td><td>${row.title}</td><td>${row.where}</td><td>${row.details}${row.link && html`, <a href="${row.link}">${row.link}</a>`}</td></tr>\n`;
  return html`<table><caption class="quiet">A mile in brackets is the nearest one. Distances are to the edge, rounded down.</caption>
<thead><tr><th>Mile</th><th>What</th><th>Where</th><th>Details</th></tr></thead><tbody>\n${rows.map(rowOf)}</tbody></table>`;
}
