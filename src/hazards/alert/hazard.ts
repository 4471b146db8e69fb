// What the National Weather Service sends that bears on fire: a message that it relays for a county, or a Red Flag
// Warning. Outside California, Oregon and BC, a relayed message is the only word of an evacuation that we get.

import { gapFacts } from '../../assess/gaps.ts';
import type { Finding, Hazard, Item } from '../../assess/hazard.ts';
import { THREATS } from '../../assess/levels.ts';
import type { Measured } from '../../assess/measure.ts';
import { propertiesOf } from '../../assess/measure.ts';
import type { Subject } from '../../assess/subject.ts';
import { dayAndTime } from '../../feeds/clients/nws.ts';
import { boxAt, centerOf } from '../../geo/box.ts';
import type { Words } from '../../languages/words.ts';
import { inSentence, PLAIN_ENGLISH } from '../../languages/words.ts';
import { groupBy } from '../../lists.ts';
import { withGsmLetters } from '../../sms/plain.ts';
import { hasAnswered, hasFailed, wasAsked } from '../../status.ts';
import { placings } from '../agencies/wording.ts';
import type { Alert } from './nws-alerts.ts';
import { gravestFirst, idOfAlert, isFromAuthority, isHazardous } from './nws-alerts.ts';
import { ALERT_SOURCE } from './source.ts';

/** A message this short is part of the sentence, so that it is never parted from where it applies. */
const SHORT_QUOTE = 100;

export const ALERT: Hazard<Alert> = {
  name: 'alert',
  source: ALERT_SOURCE,

  items(shapes, { layers }) {
    const itemOf = (facts: Alert, own: Measured[]): Item<Alert> => ({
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
    const isOver = ({ id, shapes: own }: Item, alert: Alert): boolean => id === idOfAlert(alert) && own[0].inside;
    const unplaced = layers
      .flatMap((layer) => (layer.unplaced ?? []) as Alert[])
      .filter((alert) => isFromAuthority(alert) && !placed.some((item) => isOver(item, alert)));
    return [...placed, ...groupBy(unplaced, idOfAlert).map(([alert]) => itemOf(alert, []))]
      .filter(({ facts }) => isHazardous(facts))
      .sort((a, b) => gravestFirst(a.facts, b.facts));
  },

  sentences(finding, { subject }, words) {
    const { facts, shapes } = finding;
    const { event, quote } = facts;
    const said = quote && quote.length <= SHORT_QUOTE ? `: "${withGsmLetters(quote)}"` : '';
    const when = periodOf(finding, subject, words);
    if (shapes.length === 0) return [`${words.mayApplyHere(inSentence(event))}, ${when}${said}`];
    return placings(inSentence(event), finding, subject, words).map((opening) => `${opening}, ${when}${said}`);
  },

  /** In one form only: a shortened order could say the opposite. */
  sequel({ facts: { event, quote } }) {
    if (!quote || quote.length <= SHORT_QUOTE) return undefined;
    return {
      quoted: quote,
      say: (words) => words.orderSays(inSentence(event), withGsmLetters(quote).replace(/\.$/, '')),
    };
  },

  scope({ sources }, { now }) {
    const asked = sources.filter(wasAsked);
    return gapFacts('alerts', { checked: asked.filter(hasAnswered), failed: asked.filter(hasFailed) }, 'caveat', now);
  },

  row: (finding, { subject }) => ({
    title: finding.facts.event,
    details: periodOf(finding, subject, PLAIN_ENGLISH) + (finding.facts.quote ? `, "${finding.facts.quote}"` : ''),
  }),
};

function periodOf(
  { facts: { quote, area, sent, ends }, shapes, at }: Finding<Alert>,
  subject: Subject,
  words: Words,
): string {
  const where = shapes.length > 0 ? at.reach.to : centerOf(subject.area?.box ?? boxAt(at.reach.to));
  const parts = quote
    ? [words.relayedByNws, area && inSentence(area), sent && dayAndTime(sent, where)]
    : ['NWS', ends && words.until(dayAndTime(ends, where))];
  return parts.filter(Boolean).join(', ');
}
