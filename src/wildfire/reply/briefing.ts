// What the model knows before it calls any tool: the sender's own findings, and the room that they leave.

import type { ToolResult } from '../../base/result.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import { nameFacts } from '../../engine/facts/fact.ts';
import type { Role } from '../../engine/sms/parts.ts';
import { isWarning, roomOn } from '../../engine/sms/parts.ts';
import { nameOfSubject } from '../assess/wording.ts';
import { NONE_CROSS } from '../hazards/fire/scope.ts';
import { isNews } from '../report/ledger.ts';
import { uncheckedTopics } from './additions.ts';
import type { FireTurn } from './fire-turn.ts';
import { checksOfHiker } from './own-checks.ts';

export interface Briefing {
  /** The sender's findings, for the prompt's note. Unset when their position is unknown. */
  assessment?: ToolResult;
  refs: Map<string, Fact>;
  /** In characters: `all` for the whole draft, and `spare` for the part of it that code would not send anyway. */
  room: { all: number; spare: number };
}

/** How many findings the model is shown besides the warnings. */
const MOST_OPTIONAL = 4;
const LONGEST_QUOTE = 400;
/** The share of a reply's length that a draft can count on, as lines do not fill an SMS part to its end. */
const USABLE = 0.8;

export async function briefingOf(turn: FireTurn): Promise<Briefing> {
  const { device, words, session, now } = turn;
  const [checked] = await checksOfHiker(turn);
  const { part, reply } = roomOn(device);
  const usable = Math.floor(reply * USABLE);
  if (!checked) return { refs: new Map(), room: { all: usable, spare: usable } };

  const { report, facts } = checked;
  const { count, mile, scope } = checked;
  const anyway = [
    ...facts.filter(
      (fact) => fact.role === 'danger' || (fact.role === 'also' && fact.standing && isNews(fact, session, now)),
    ),
    ...uncheckedTopics([report], turn),
  ];
  const roleOf = ({ key }: Fact): Role | undefined => anyway.find((fact) => fact.key === key)?.role;
  const findings = facts.filter(({ standing }) => standing);
  const shown = [
    ...facts.filter((fact) => isWarning(fact) && !fact.isRoutine),
    // Only an agency's own text says what an order is for.
    ...findings
      .filter(isWarning)
      .flatMap(({ sequel }) => (sequel && sequel.sentence(words).length < LONGEST_QUOTE ? sequel : [])),
    ...findings.filter((fact) => !isWarning(fact)).slice(0, MOST_OPTIONAL),
    ...facts.filter((fact) => NONE_CROSS.is(fact)),
    // For a question about one hazard, when there is none of it to tell.
    ...[...scope].flatMap(([{ name }, [fact]]) =>
      fact && !findings.some(({ standing }) => standing?.hazard === name) ? fact : [],
    ),
    ...[count, mile].filter((fact) => !!fact),
  ].filter((fact, at, all) => all.findIndex(({ key }) => key === fact.key) === at);
  const describe = (fact: Fact): ToolResult => ({
    ref: fact,
    sent: roleOf(fact) && (roleOf(fact) === 'danger' ? 'first' : 'after'),
    toldLately: (fact.standing && !isNews(fact, session, now)) || undefined,
  });
  let named = 0;
  const { result, refs } = nameFacts(
    { from: nameOfSubject(report.subject), facts: shown.map(describe) },
    words,
    () => `h${++named}`,
  );
  const leftBy = (taken: Fact[]): number =>
    Math.max(part, usable - [...new Set(taken)].reduce((sum, fact) => sum + fact.sentence(words).length, 0));
  const room = { all: leftBy(anyway.filter(({ role }) => role === 'danger')), spare: leftBy(anyway.filter(isWarning)) };
  return { assessment: result, refs, room };
}
