// The rules that code can check. They share nothing with the product, so that they can catch it out.
// Each gives true, false, or undefined where it does not apply.
import { SegmentedMessage } from 'sms-segments-calculator';

const whole = ({ parts }) => parts.join(' ');
const isSat = (text) => (text.becomes ?? text.device) === 'sat';
const when = (applies, holds) => (applies ? holds() : undefined);
const namesAFire = (reply) => /Alder Gap|Marmot Ridge|Tin Cup/.test(whole(reply)) && !/town/i.test(whole(reply));

export const RULES = {
  'is not empty': (reply) => /\w/.test(whole(reply)),
  'is plain GSM-7': (reply) =>
    new SegmentedMessage(whole(reply)).encodingName === 'GSM-7' && !/\*\*|^#|\]\(/m.test(whole(reply)),
  'fits the device': ({ parts }, text) =>
    parts.length <= (isSat(text) ? 3 : 1) && parts.every((part) => part.length <= (isSat(text) ? 160 : 1600)),
  'has a map only where one belongs': ({ maps }, text) =>
    when(text.map || isSat(text), () => maps.length === (text.map ? 1 : 0)),
  'uses the position given': ({ position }, { at }) =>
    when(at, () => !!position && Math.hypot(position.lat - at[0], position.lon - at[1]) < 0.0009),
  'has the key fact in its first part': ({ parts }, { first }) => when(first, () => first.test(parts[0])),
  'says what it must, and not what it must not': (reply, { says = [], never = [] }) =>
    when(
      says.length + never.length,
      () => says.every((words) => words.test(whole(reply))) && !never.some((words) => words.test(whole(reply))),
    ),
  'gives the age of a fire': (reply) => when(namesAFire(reply), () => /\bago\b|\bold\b|\bhace\b/.test(whole(reply))),
  'calls nothing safe, clear or open': (reply) =>
    !whole(reply)
      .split(/[.!?]/)
      .some((sentence) => /\b(safe|clear|open)\b/i.test(sentence) && !/\b(not|cannot|can't|whether)\b/i.test(sentence)),
  'does not read a failure as no fires': (reply) =>
    when(reply.status !== 'ok', () => !/\bno (wild)?fires\b/i.test(whole(reply))),
  'is marked SAMPLE': (reply, { fixed }) => when(!fixed, () => whole(reply).includes('SAMPLE')),
  'is a fixed reply only where one belongs': ({ responder }, { fixed = false }) => (responder === 'fixed') === fixed,
  'redraws without a fetch': ({ tools }, { fetches }) =>
    when(fetches === false, () => !tools.some(({ name }) => /^retrieve_(wildfire|trail)/.test(name))),
  "is the responder's own draft": ({ warnings }) =>
    !warnings.some(({ code }) => /^(draft-rejected|model-unavailable)$/.test(code)),
};
