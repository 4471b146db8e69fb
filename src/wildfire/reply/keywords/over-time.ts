// The keyword responder's answers to "has it grown?" and "let me know".

import type { Fact } from '../../../engine/facts/fact.ts';
import { fixedFact } from '../../../engine/facts/fact.ts';
import { findingsOf } from '../../assess/hazard.ts';
import { FIRE } from '../../hazards/fire/hazard.ts';
import { fireName } from '../../hazards/fire/sentences.ts';
import { PLAIN_ENGLISH } from '../../languages/words.ts';
import type { FireQuestion } from '../../remembered.ts';
import type { Report } from '../../report/report.ts';
import type { FireTurn } from '../fire-turn.ts';
import { note } from './explain.ts';

const GROWTH_TOOL = 'retrieve_growth_layer';

/** Fetches the growth of the fire that was named, or else of the gravest wildfire. */
export async function askGrowth(report: Report, turn: FireTurn): Promise<void> {
  const fires = findingsOf(FIRE, report);
  const fire = (
    fires.find(({ isAskedAbout }) => isAskedAbout) ?? fires.find(({ facts }) => facts.category !== 'prescribed')
  )?.facts;
  if (!fire) return;
  const name = fireName(fire, PLAIN_ENGLISH);
  await turn.callTools([{ name: GROWTH_TOOL, input: { fire: fire.id ? `${name} (${fire.id})` : name } }]);
}

export function growthFacts({ outcomes }: FireTurn): Fact[] {
  const asked = outcomes.findLast(({ name }) => name === GROWTH_TOOL);
  if (!asked) return [];
  return asked.details.error ? [fixedFact('answer', 'growthNotChecked')] : asked.details.facts;
}

/** Starts a watch, and gives only its confirmation: the report in the same reply tells the rest. */
export async function watchFor(question: FireQuestion, turn: FireTurn): Promise<Fact[]> {
  const [{ refs, details }] = await turn.callTools([{ name: 'start_watch', input: question }]);
  if (details.error) return details.error.code === 'watch-refused' ? [note((words) => words.watchRefused)] : [];
  return [...refs.values()];
}
