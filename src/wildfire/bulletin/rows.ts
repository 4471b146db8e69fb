// One row for one finding: what it is and where, then what its agency says.

import { groupBy } from '../../base/lists.ts';
import { oneLine } from '../../base/text.ts';
import { joinStretches } from '../../geo/alongside.ts';
import type { Assessment, Finding } from '../assess/hazard.ts';
import { isGraver } from '../assess/levels.ts';
import { inTrailMiles } from '../assess/placement.ts';
import type { Subject } from '../assess/subject.ts';
import {
  clauses,
  inTenths,
  measuredFromName,
  mileRanges,
  nameAmongTrails,
  offMainLine,
  SLIVER_MILES,
  whereItLies,
} from '../assess/wording.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import { offListSentence } from '../report/facts.ts';
import { Html, html } from './html.ts';

/** As in "Evacuation order, mi 1644.9-1658.9". */
export function headingOf(finding: Finding, assessment: Assessment): string {
  return clauses(finding.hazard.row(finding, assessment).title, describeLocation(finding, assessment.subject));
}

/** The miles that it covers, or else how far off it is. */
export function describeLocation({ at, shapes }: Finding, subject: Subject): string {
  if (shapes.length === 0) return 'which may apply here';
  if (at.covers.length === 0 && at.inside) return `over ${measuredFromName(at, subject) ?? 'this place'}`;
  if (at.covers.length === 0)
    return clauses(whereItLies(at, shapes, subject, PLAIN_ENGLISH), ...offMainLine(at, subject, PLAIN_ENGLISH));
  const covered = at.covers.map(({ trail, stretches }) => {
    const ranges = mileRanges(joinStretches(inTenths(inTrailMiles(trail, stretches)), SLIVER_MILES));
    return `${nameAmongTrails(trail, subject) ?? ''} mi ${ranges.join(', ')}`.trim();
  });
  const isOnSideTrack = at.crossesSideTrack && !subject.otherTrails?.length;
  return clauses(covered.join('; '), isOnSideTrack && PLAIN_ENGLISH.crossesSideTrack);
}

/**
 * Whether a finding goes in the collapsed background section. One that has left its list never does, as readers would
 * take it to be over.
 */
export function isFolded({ level, isAccountedFor, lastListedAt }: Finding): boolean {
  return !lastListedAt && (level === 'background' || !!isAccountedFor);
}

/** The gravest first. Those that tie, as all that lie across the trail do, go by mile. */
export function inPageOrder(findings: Finding[]): Finding[] {
  const gravityOf = ({ level, threat, isAccountedFor, at }: Finding): string =>
    [level, !!threat.isLesser, !!isAccountedFor, at.distanceMiles].join();
  return groupBy(findings, gravityOf).flatMap((tied) =>
    tied.toSorted((a, b) => Number(a.at.trailMile) - Number(b.at.trailMile)),
  );
}

/** Gives a function to call in the order of the page: a text is quoted under its first row, and the rest link to it. */
export function rowWriter(assessment: Assessment): (finding: Finding) => Html {
  const quoted = new Map<string, { id: string; heading: string }>();
  function quoteOnce(text: string, heading: string): Html {
    const first = quoted.get(text);
    if (first) return html`<p class="quiet">Same text as <a href="#${first.id}">${first.heading}</a>.</p>`;
    const id = `text-${quoted.size + 1}`;
    quoted.set(text, { id, heading });
    return html`<blockquote id="${id}">“${text}”</blockquote>`;
  }
  return (finding) => {
    const { details, quote, link } = finding.hazard.row(finding, assessment);
    const heading = headingOf(finding, assessment);
    const offList = offListSentence(finding, assessment, PLAIN_ENGLISH);
    return html`<article${isGrave(finding) && html` class="grave"`}><h3>${withWholeRanges(heading)}</h3>
${offList && html`<p><strong>${offList}</strong></p>`}${quote && quoteOnce(oneLine(quote), heading)}
<p class="quiet">${details}${link && html`, <a href="${link}">${link}</a>`}</p></article>\n`;
  };
}

/** A browser would break a line at the hyphen of "1644.9-1658.9". */
export function withWholeRanges(text: string): Html {
  const { markup } = html`${text}`;
  return new Html(markup.replace(/\b\d{1,4}(\.\d)?-\d{1,4}(\.\d)?\b/g, '<span class="range">$&</span>'));
}

export function isGrave(finding: Finding): boolean {
  return isGraver(finding.level, 'near') && !isFolded(finding);
}
