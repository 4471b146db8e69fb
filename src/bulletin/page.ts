// The bulletin's page. It has no script and loads nothing but its own images.
import { centerOf } from '../geo/box.ts';
import type { Fact } from '../languages/fact.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import { localTime } from '../places/local-time.ts';
import { reportCaution } from '../report/facts/caution.ts';
import { describeChange } from '../report/facts/changes.ts';
import { closingFacts, countFact } from '../report/facts/closing.ts';
import { nearestHeatSentences } from '../report/facts/heat-sentence.ts';
import { placeOf } from '../report/facts/names.ts';
import { orderFacts } from '../report/facts/orders.ts';
import type { Report } from '../report/report.ts';
import { fireCells, type Row } from '../report/rows.ts';
import { describeOrigin, hasAnswered, oldestAsOf } from '../status.ts';
import { listOf, round } from '../text.ts';
import { describeAge, MINUTE } from '../time.ts';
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

export function bulletinPage(report: Report, rows: Row[], { overview, sections, quiet }: Sheets): string {
  const { origin, found, fireSources, heatSources, evacuations, closures, hotspots } = report;
  const title = `Fires near ${placeOf(report) ?? 'this area'}`;
  const { scope } = orderFacts(report);
  const sentences = (...facts: (Fact | false | undefined)[]): string[] =>
    facts.flatMap((fact) => (fact ? fact.sentence(PLAIN_ENGLISH) : []));
  const failedLists = [evacuations, closures].filter(({ coverage }) => coverage.failed.length > 0);
  const faults = [
    reportCaution(report, PLAIN_ENGLISH),
    ...sentences(
      ...failedLists.flatMap(({ coverage }) => scope[coverage.topic].filter(({ isHousekeeping }) => !isHousekeeping)),
    ),
  ].filter(Boolean);
  const limits = sentences(...closingFacts(report), ...scope.evacuations, ...scope.closures).filter(
    (text) => !faults.includes(text),
  );
  const onTrail = rows.filter(({ isOnTrail }) => isOnTrail);
  const heat = hotspots.nearest && nearestHeatSentences(hotspots.nearest, report, PLAIN_ENGLISH)[0];
  const sources = [...fireSources, ...heatSources, ...evacuations.sources, ...closures.sources].filter(hasAnswered);
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
${origin && html`<p class="stamp">${describeOrigin(origin)}: ${STAMPS[origin.label]}</p>`}
<h1>${title}</h1>
<p><strong>${ageOf(report)}</strong> This page does not update itself. In danger, use SOS or 911.</p>
${faults.map((fault) => html`<p class="fault">${fault}</p>`)}
<p>${[...sentences(countFact(report)), heat].filter(Boolean).join(' ')}</p>
<p class="quiet">${limits.join(' ')} Nothing here shows that a trail is open or safe.</p>
${onTrail.length > 0 && html`<h2>On the trail</h2><ul>${onTrail.map((row) => html`<li><strong>${titleOf(row)}</strong>, ${found.otherTrails?.length ? row.trail : ''} mi ${row.miles}</li>`)}</ul>`}
<h2>What changed</h2>
${changesOf(report)}
${figureOf(overview)}
<h2>${found.trail ? 'By trail mile' : 'Nearest first'}</h2>
${tableOf(rows, !!found.otherTrails?.length)}
${sections.length + quiet.length > 0 && html`<h2>Sections</h2>`}
<nav>${sections.map(({ title }, at) => html`<a href="#section-${at}">${title}</a>`)}</nav>
${quiet.length > 0 && html`<p>No map for ${listOf(quiet, 'and')}: the data above lists nothing within ${round(found.radiusMiles, 1)} mi. That is not an all-clear.</p>`}
${sections.map((figure, at) => html`<div id="section-${at}">${figureOf(figure)}</div>`)}
<p class="quiet">RidgeText. Data: ${[...new Set(sources.map(({ credit, name }) => credit ?? name))].join(', ') || 'none'}. <a href="fires.csv">fires.csv</a>, <a href="report.json">report.json</a></p>
</html>
`.markup;
}

function timeOf(time: number, { found }: Report): string {
  const { date, clock } = localTime(
    time,
    found.spot?.point ?? centerOf(found.trail?.route.box ?? found.area?.box ?? [0, 0, 0, 0]),
  );
  return `${date}, ${clock}`;
}

function ageOf(report: Report): string {
  const { fireSources, fires, now } = report;
  const asOf = Date.parse(oldestAsOf(fireSources) ?? '');
  const made = `Made ${timeOf(now, report)}`;
  if (asOf)
    return now - asOf < MINUTE
      ? `${made}, from data of that moment.`
      : `${made}, from data that was ${describeAge(now - asOf)} old.`;
  const newest = fires
    .flatMap(({ mappedAt }) => mappedAt ?? [])
    .sort()
    .at(-1);
  return `${made}. ${newest ? `The newest outline was mapped ${timeOf(Date.parse(newest), report)}.` : 'The time of the data is unknown.'}`;
}

function changesOf(report: Report): Html {
  const { changes, fires } = report;
  if (!changes?.since)
    return html`<p>Changes were NOT checked: that needs a whole copy of the fires from both days.</p>`;
  const said = [
    ...fires.map((fire, at) => describeChange(fire, changes.fires[at], PLAIN_ENGLISH)),
    ...changes.noLongerListed.map((name) => PLAIN_ENGLISH.delisted(PLAIN_ENGLISH.fire(name))),
  ].filter(Boolean);
  const uncompared = changes.fires.filter((change) => !change).length;
  return html`<p>Fires since ${timeOf(Date.parse(changes.since), report)}:${said.length === 0 && html` no change is listed, though they may have spread.`}</p>
<ul>${said.map((sentence) => html`<li>${sentence}.</li>`)}${uncompared > 0 && html`<li>${uncompared} could NOT be compared: the earlier copy does not reach them.</li>`}</ul>`;
}

function figureOf({ title, image }: Figure): Html {
  if ('problem' in image) return html`<p class="fault">${title}: the map could NOT be drawn. ${image.problem}</p>`;
  return html`<figure><figcaption>${title}</figcaption><a href="${image.file}"><img src="${image.file}" width="${image.width}" height="${image.height}" alt="Map: ${title}. The table has the same fires."></a></figure>`;
}

function tableOf(rows: Row[], hasSeveralTrails: boolean): Html {
  if (rows.length === 0) return html`<p>There is nothing to list from what was checked. That is not an all-clear.</p>`;
  const rowOf = (row: Row): Html =>
    html`<tr${row.isOnTrail && html` class="on"`}><td>${row.miles}${hasSeveralTrails && html`, ${row.trail}`}</td><td>${titleOf(row)}</td><td>${row.where}</td><td>${detailsOf(row)}</td></tr>\n`;
  return html`<table><caption class="quiet">A mile in brackets is the nearest one. Distances are to the edge, rounded down.</caption>
<thead><tr><th>Mile</th><th>What</th><th>Where</th><th>Details</th></tr></thead><tbody>\n${rows.map(rowOf)}</tbody></table>`;
}

function titleOf({ kind, name }: Row): string {
  return kind === 'Fire' ? PLAIN_ENGLISH.fire(name) : [kind, name].filter(Boolean).join(': ');
}

function detailsOf({ fire, order }: Row): Html {
  if (fire) {
    const [size, contained, mapped] = fireCells(fire);
    const held = contained === 'unknown' ? 'containment unknown' : contained.replace('%', '% contained');
    return html`${size === 'unknown' ? 'size unknown' : `${size} acres`}, ${held}, ${fire.hasOutline ? 'mapped' : 'no outline, updated'} ${mapped}`;
  }
  if (!order) return html``;
  if ('level' in order)
    return html`${[order.agency, order.asOf ? `as of ${order.asOf.slice(0, 10)}` : 'undated', order.notes && `"${order.notes}"`].filter(Boolean).join(', ')}`;
  const link = /^https?:\/\//i.test(order.url ?? '') && html`, <a href="${order.url}">${order.url}</a>`;
  return html`${[order.agency, order.endsAt ? `due to end ${order.endsAt.slice(0, 10)}` : 'no end date'].filter(Boolean).join(', ')}${link}`;
}
