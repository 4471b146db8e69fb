// The figures, names and directions in a draft that no tool returned.

import type { FireFacts } from '../report/fire-facts.ts';
import type { ToolResult } from '../result.ts';
import { sentencesOf } from '../sms/parts.ts';
import { LAYER_LIFETIME } from '../store/store.ts';
import { simplify } from '../text.ts';
import { type Evidence, namesFire } from './evidence.ts';
import { type Figure, figuresIn, figuresOf, isRoundingOf } from './figures.ts';

/** The last word of a capitalised name, as in "Bolt Creek Fire" but not "Fire Weather Watch". */
const FIRE_NAME =
  /\b(?!(?:The|This|That|No|A|Any|Each|Nearest|Closest|One|New|Cal|Active|Prescribed|Unnamed)\b)([A-Z][a-z]+) Fire\b(?! [A-Z])/g;

const EXAMPLE = /\b(?:like|such as|e\.g\.|como) "?PCT (?:mile|mi|milla) \d+/i;
/** "Do not cross it" is advice, and denies nothing. */
const DOES_NOT_CROSS =
  /\b(?:(?:does|(?<=\w )(?<!\b(?:please|so) )do|is|are) ?n[o']t|no) (?:cross\w*|touch\w*|cruzan?)\b/i;

const COMPASS = ['n', 'ne', 'e', 'se', 's', 'sw', 'w', 'nw'];
const DIRECTION_FROM_READER =
  /\d ?(?:mi|miles?|km) (?:to (?:the|your) )?([NS][EW]?|[EW]|(?:north|south)[ -]?(?:east|west)?|east|west)(?= of you\b|[,.;]|\s*$)/;

export function unfoundedIn(draft: string, evidence: Evidence): string[] {
  return [
    ...unfoundedFigures(draft, evidence).map((figure) => figure.text),
    ...unfoundedNames(draft, evidence),
    ...sentencesOf(draft).flatMap(
      (sentence) => wrongDirection(sentence, evidence) ?? deniedCrossing(sentence, evidence) ?? [],
    ),
  ];
}

function unfoundedFigures(draft: string, { outcomes, said, now }: Evidence): Figure[] {
  // Older figures are of fires that have moved since.
  const earlier = said
    .filter(({ at }) => now - at < LAYER_LIFETIME)
    .flatMap(({ text }) => figuresIn(text))
    .filter(({ kind }) => kind !== 'distance' || !outcomes.some(({ details }) => details.report));
  // "Within 5 mi" may speak of a fire, but a search radius is never a fire's distance.
  const fits = (stated: Figure, kind: Figure['kind']): boolean =>
    kind === stated.kind || (stated.kind === 'radius' && kind === 'distance');
  return sentencesOf(draft).flatMap((sentence) => {
    const known = [...earlier, ...outcomes.flatMap(({ result }) => figuresOf(asItBearsOn(sentence, result)))];
    return figuresIn(sentence.replace(EXAMPLE, '')).filter(
      (stated) => !known.some(({ kind, value }) => fits(stated, kind) && isRoundingOf(stated, value)),
    );
  });
}

/** A sentence that names a fire may not borrow the figures of another, or of the heat. */
function asItBearsOn(sentence: string, result: ToolResult): ToolResult {
  const words = ` ${simplify(sentence)} `;
  const fires = (result.fires ?? []) as { name: string }[];
  const named = fires.filter(({ name }) => namesFire(sentence, name));
  if (named.length === 0 || / (others?|another|otros?) /.test(words)) return result;
  return { ...result, fires: named, hotspots: /heat|hot ?spot|detec|calor/.test(words) ? result.hotspots : undefined };
}

function unfoundedNames(draft: string, { outcomes, said, asked }: Evidence): string[] {
  const known = JSON.stringify([outcomes.map(({ result }) => result), said, asked]);
  return [...draft.matchAll(FIRE_NAME)].filter(([, word]) => !namesFire(known, word)).map(([name]) => name);
}

/** Judged only where it is plain: one fire named, one distance, and more than a compass point off. */
function wrongDirection(sentence: string, { outcomes }: Evidence): string | undefined {
  const [stated, words = ''] = DIRECTION_FROM_READER.exec(sentence) ?? [];
  const fires = outcomes
    .flatMap(({ details }) => details.report?.fires ?? [])
    .filter(({ name }) => namesFire(sentence, name));
  const distances = figuresIn(sentence).filter(({ kind }) => kind === 'distance');
  if (!stated || fires.length === 0 || distances.length > 1 || /^you/i.test(sentence)) return undefined;
  const bearing = 45 * COMPASS.indexOf(words.toLowerCase().replace(/orth|outh|ast|est|[ -]/g, ''));
  const isRight = fires.some(
    (fire) => fire.bearing === null || Math.abs(((fire.bearing - bearing + 540) % 360) - 180) < 68,
  );
  return isRight ? undefined : stated;
}

function deniedCrossing(sentence: string, { outcomes }: Evidence): string | undefined {
  const denial = DOES_NOT_CROSS.exec(sentence);
  if (!denial) return undefined;
  const fires = outcomes.flatMap(({ details }) => details.report?.fires ?? []);
  return firesDenied(sentence, denial.index, fires).some(({ crossings }) => crossings.length > 0)
    ? denial[0]
    : undefined;
}

function firesDenied(sentence: string, deniedAt: number, fires: FireFacts[]): FireFacts[] {
  const namedIn = (words: string): FireFacts[] => fires.filter(({ name }) => namesFire(words, name));
  // In "Alder crosses it but Birch does not cross it", only Birch is spoken of.
  const clauses = sentence.slice(0, deniedAt).split(/\bcr(?:oss|uz)/i);
  const subjects = namedIn(clauses[clauses.length - 1]);
  if (subjects.length > 0) return subjects;
  if (/\b(others?|rest|otros)\b/i.test(sentence)) return [];
  const named = namedIn(sentence);
  return named.length > 0 ? named : fires.slice(0, 1);
}
