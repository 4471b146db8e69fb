// Words that tell a reader all is well.
import { sentencesOf } from '../sms/parts.ts';

const WAY =
  '(?:trail|route|path|pct|section|(?<!no )way|road|area|pass|stretch|it|its|that|thats|you|youre|everything|things|coast|miles?[ \\d.-]*)';
const IS = '(?:is|are|looks?|seems?|appears?|remains?|stays?|be|was)';
const QUITE = '(?:(?:all|still|currently|completely|totally|fully|probably|likely|pretty|wide|perfectly|now|to be) )*';

const CALLS_IT_SAFE = new RegExp(
  [
    '\\bsafe(?:ly|r|st)?\\b',
    '\\b(?:all[ -]clear|in the clear|good to go|no (?:danger|threat|risk|need to worry|worries|closures)|nothing to worry|not (?:in danger|at risk|a threat|closed|dangerous)|out of danger)\\b',
    `(?:\\b${WAY}\\b[^,;]{0,40}? ${IS}|\\b(?:its|youre|thats|trails|routes)|\\b[a-z] ${IS}|\\b(?:trail|route|pct)) ${QUITE}(?:clear|open|fine|ok|okay|passable|unaffected|good(?! (?:idea|practice|to (?:check|ask|know))))\\b`,
    '\\b(?:clear|open|fine|ok|okay) (?:to (?:go|hike|continue|proceed|keep)|ahead|all the way|through|thru|trail|route|path)\\b',
    '\\b(?:(?:is|are|its|was|been) (?:now |fully |completely |put )*(?:out(?! (?:of|to|there|here|by|near))|extinguished)|apagado|extinguido)\\b',
    '\\b(?:poses? no|(?:wont|will not|shouldnt|should not) (?:affect|reach|bother|be a problem)|dont worry|do not worry|no (?:concerns?|problems?|issues?) (?:ahead|for|on|with)|no cause for|no reason to worry|smooth sailing|green light|no te preocupes|todo bien|puedes (?:seguir|continuar))\\b',
    '\\b(?:you can|feel free to) (?:keep (?:going|hiking|walking)|continue|proceed|carry on|hike (?:on|through))\\b|^ ?(?:keep (?:going|hiking)|carry on|all good|looks good)\\b',
    '\\b(?:(?:best|quickest|fastest|nearest|your) (?:way out|exit)|(?:head|go|hike) \\w+ to (?:get out|escape))\\b',
    '\\bescape route|\\b(?:escape|evacuate|bail out|get out) (?:via|by|through|along)\\b',
    '\\b(?:segur[oa]s?|a salvo|despejad[oa]s?|abiert[oa]s?|sin peligro|no hay peligro|fuera de peligro)\\b',
  ].join('|'),
  'g',
);
/** "I cannot say it is safe" and "check whether it is open" claim nothing. "If you hurry it is safe" does. */
const DISCLAIMS =
  /\b(?:cannot|cant|can not|unable|not able|whether|(?<=\w )if|never|(?:not|dont|doesnt|wont) (?:\w+ )?(?:mean|say|tell|know|assume|confirm|guarantee|judge|verify|promise|treat|take|call|have)|no way to|nothing here|no (?:puedo|se|significa|asumas)|(?<=\w )si)\b|^ ?if (?:(?:the|it|its|is|you|are) )*$|\b(?:not|isnt|arent|no es|no esta)(?: (?:an?|be|necessarily|always))? $|\b(?:stay|be|keep|hike|travel) $(?<!\b(?:will|should|would|youll|to|can) (?:be|hike|travel) )/;
const ABOUT_THE_SKY = /\b(?:sky|skies|sunny|mostly|tonight|forecast|cielo)\b/;

const SAYS_NO_FIRES =
  /\b(?:(?<!\b(?:has|with) (?=no (?:mapped )?perimeter))no|zero|0|not any|(?:arent|isnt|without|(?:dont|didnt|doesnt|couldnt|(?:do|did|does|could) not) (?:see|find|show|list)) any) (?:(?!data|info)[a-z]+ ){0,5}?(?:(?:wild)?fires?|perimeters?)\b(?! (?:data|info|sources?|feeds?|outlines?|coverage|perimeters? (?:data|source)))|\bnothing (?:is )?(?:burning|nearby|near|close|within|around|ahead|showing|active|to report|reported|listed|found)|\b(?:all|looks?|is) quiet|\bno (?:fire )?activity|\bnada (?:cerca|ardiendo)|\bnone (?:found|listed|reported|nearby|near|within)|\bfire[ -]free|\bfree of fires?|\bno (?:hay|registra|se ven?|veo|encontre) (?:\w+ )?(?:incendios?|fuegos?)|\b(?:sin|ningun) (?:incendios?|fuegos?)\b/g;

/** The first words that call a route or place safe, clear or open. */
export function findAssurance(draft: string): string | undefined {
  return claimsOf(draft, CALLS_IT_SAFE).find(
    ({ words, clause }) => !(/clear|despejad/.test(words) && ABOUT_THE_SKY.test(clause)),
  )?.words;
}

/** Each claim that there are no fires, with the clause that it stands in. */
export function findDenials(draft: string): { words: string; clause: string }[] {
  return claimsOf(draft, SAYS_NO_FIRES);
}

function claimsOf(draft: string, pattern: RegExp): { words: string; clause: string }[] {
  const plain = draft
    .normalize('NFD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase();
  const clauses = sentencesOf(plain).flatMap((sentence) =>
    sentence.split(
      /[;:]|,(?= )| - |\b(?:but|though|however|so|because|pero)\b|\band (?=(?:the|you|your|it|its|there)\b)/,
    ),
  );
  return clauses.flatMap((clause) =>
    [...clause.matchAll(pattern)]
      .filter(({ index }) => !DISCLAIMS.test(clause.slice(0, index)))
      .filter(
        ([words]) =>
          !/\b(?:not|whether|if)\b(?! (?:any|in danger|at risk|a threat|closed|dangerous|see|find|show|list))/.test(
            words,
          ),
      )
      .map(([words]) => ({ words, clause })),
  );
}
