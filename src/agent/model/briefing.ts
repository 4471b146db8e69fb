// What the model knows before it calls any tool: the sender's own findings, and the room that they leave.

import { nameOfSubject } from '../../assess/wording.ts';
import { NONE_CROSS } from '../../hazards/fire/scope.ts';
import type { Fact } from '../../languages/fact.ts';
import { isNews } from '../../report/ledger.ts';
import type { ToolResult } from '../../result.ts';
import { isWarning, roomOn } from '../../sms/parts.ts';
import { nameFacts } from '../../tools/dispatch/refs.ts';
import type { FireTurn } from '../answer.ts';
import { newsOf } from '../compose/compose.ts';
import { checksOfHiker } from '../compose/own-checks.ts';

export interface Briefing {
  /** For the note. Unset when it is not known where they are. */
  assessment?: ToolResult;
  refs: Map<string, Fact>;
  /** The characters that are the draft's to use, beyond what is sent anyway. */
  room: number;
}

const MOST_OPTIONAL = 4;
/** Lines do not fill a part to its end. */
const USABLE = 0.8;

export async function briefingOf(turn: FireTurn): Promise<Briefing> {
  const { device, words, session, now } = turn;
  const [checked] = await checksOfHiker(turn);
  const { part, reply } = roomOn(device);
  if (!checked) return { refs: new Map(), room: Math.floor(reply * USABLE) };

  const { report, facts } = checked;
  const { count, scope } = checked;
  const anyway = newsOf(checked, turn);
  const isSentAnyway = ({ key }: Fact): boolean => anyway.some((fact) => fact.key === key);
  const findings = facts.filter(({ standing }) => standing);
  const shown = [
    ...facts.filter((fact) => isWarning(fact) && !fact.isRoutine),
    ...findings.filter((fact) => !isWarning(fact)).slice(0, MOST_OPTIONAL),
    ...facts.filter((fact) => NONE_CROSS.is(fact)),
    // For a question about one hazard, when there is none of it to tell.
    ...[...scope].flatMap(([{ name }, [fact]]) =>
      fact && !findings.some(({ standing }) => standing?.hazard === name) ? fact : [],
    ),
    ...(count ? [count] : []),
  ].filter((fact, at, all) => all.findIndex(({ key }) => key === fact.key) === at);
  const describe = (fact: Fact): ToolResult => ({
    ref: fact,
    sent: isSentAnyway(fact) ? (fact.role === 'danger' ? 'first, always' : 'anyway') : undefined,
    toldLately: (fact.standing && !isNews(fact, session, now)) || undefined,
  });
  let named = 0;
  const { result, refs } = nameFacts(
    { from: nameOfSubject(report.subject), facts: shown.map(describe) },
    words,
    () => `h${++named}`,
  );
  const taken = [...new Set(anyway)].filter(isWarning).reduce((sum, fact) => sum + fact.sentence(words).length, 0);
  return { assessment: result, refs, room: Math.max(part, Math.floor(reply * USABLE) - taken) };
}
