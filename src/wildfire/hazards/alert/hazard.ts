// What the National Weather Service sends that bears on fire: a message that it relays for a county, or a Red Flag
// Warning. Outside California, Oregon and BC, a relayed message is the only word of an evacuation that we get.

import { groupBy } from '../../../base/lists.ts';
import { hasAnswered, hasFailed, wasAsked } from '../../../base/status.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { boxAt, centerOf } from '../../../geo/box.ts';
import { gapFacts } from '../../assess/gaps.ts';
import type { Finding, Hazard, Item } from '../../assess/hazard.ts';
import { THREATS } from '../../assess/levels.ts';
import type { Measured } from '../../assess/measure.ts';
import { propertiesOf } from '../../assess/measure.ts';
import type { Subject } from '../../assess/subject.ts';
import { dayAndTime } from '../../feeds/nws.ts';
import { PLAIN_ENGLISH } from '../../languages/words.ts';
import { describeOrderAt, instructionIn, wholeText } from '../agencies/wording.ts';
import type { NwsAlert } from './nws-alerts.ts';
import { gravestFirst, idOfAlert, isFromAuthority, isHazardous } from './nws-alerts.ts';
import { ALERT_SOURCE } from './source.ts';

export const ALERT: Hazard<NwsAlert> = {
  name: 'alert',
  topic: 'alerts',
  source: ALERT_SOURCE,
  alertKind: 'evacuation',
  isMessage: true,

  items(shapes, { layers }) {
    const itemOf = (facts: NwsAlert, own: Measured[]): Item<NwsAlert> => ({
      id: idOfAlert(facts),
      name: facts.event,
      threat: isFromAuthority(facts) ? THREATS.order : THREATS.notice,
      shapes: own,
      facts,
    });
    const placed = groupBy(shapes, (shape) => idOfAlert(propertiesOf(shape))).map((own) =>
      itemOf(propertiesOf(own[0]), own),
    );
    // A message that lacks some of its shapes may apply anywhere, unless the rest show that it applies here.
    const isOver = ({ id, shapes: own }: Item, alert: NwsAlert): boolean => id === idOfAlert(alert) && own[0].inside;
    const unplaced = layers
      .flatMap((layer) => (layer.unplaced ?? []) as NwsAlert[])
      .filter((alert) => isFromAuthority(alert) && !placed.some((item) => isOver(item, alert)));
    return [...placed, ...groupBy(unplaced, idOfAlert).map(([alert]) => itemOf(alert, []))]
      .filter(({ facts }) => isHazardous(facts))
      .sort((a, b) => gravestFirst(a.facts, b.facts));
  },

  sentence(finding, { subject }, words) {
    const { facts, shapes } = finding;
    const event = inSentence(facts.event);
    const said = facts.quote && instructionIn(facts.quote, event);
    const where = shapes.length > 0 ? describeOrderAt(event, finding, subject, words) : words.mayApplyHere(event);
    return `${where}${said ? `: "${said}"` : ''} (${periodOf(finding, subject, words)})`;
  },

  sequel: ({ facts: { event, quote } }) => wholeText(quote, event, () => inSentence(event)),

  // Only a failure is told: where NWS is not asked, "evacuations" already says what is not checked.
  scope({ sources }, { now }) {
    const failed = sources.filter(wasAsked).filter(hasFailed);
    return failed.length > 0 ? gapFacts('alerts', { checked: sources.filter(hasAnswered), failed }, now) : [];
  },

  row: (finding, { subject }) => ({
    title: finding.facts.event,
    details: periodOf(finding, subject, PLAIN_ENGLISH),
    quote: finding.facts.quote,
  }),
};

function periodOf(
  { facts: { quote, area, sent, ends }, shapes, at }: Finding<NwsAlert>,
  subject: Subject,
  words: Words,
): string {
  const where = shapes.length > 0 ? at.reach.to : centerOf(subject.area?.box ?? boxAt(at.reach.to));
  const parts = quote
    ? [words.relayedByNws, area && inSentence(area), sent && dayAndTime(sent, where)]
    : ['NWS', ends && words.until(dayAndTime(ends, where))];
  return parts.filter(Boolean).join(', ');
}
