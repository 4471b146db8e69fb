import type { Language } from '../report/wording/lines.ts';
import { simplify } from '../text.ts';

// These err towards sending the SOS text: one sent in error costs a segment.
const SIGNS: Record<Language, string[]> = {
  es: [
    '(?<!(?:near|around|in|de|en) )socorro(?! (?:nm|tx|new))|auxilio|emergencia|rescate|rescaten(?:me|nos)?|ayuden(?:me|nos)|ambulancia|inconsciente|sangrando|infarto',
    '(?:necesit(?:o|amos)|envien|manden) ayuda(?! (?:con|para) (?:el|un) mapa)|ayuda (?:por favor|urgente)|^ayuda(?:me|nos)\\b',
    'atrapad[oa]s?|herid[oa]s?|lesionad[oa]s?|rodead[oa]s? (?:de|por)|nos rodea|me rodea|(?:estoy|estamos) (?:perdid[oa]s?|en peligro)',
    'no (?:puedo|podemos|puede) (?:respirar|salir|escapar|moverme|caminar)|no respira|(?:me|se) (?:rompi|rompio|fracture|fracturo)',
    'llam\\w+ al 911|mordedura|me mordio',
  ],
  en: [
    's ?o ?s+|mayday|^911$|^911 (?:help|fire|now|please)|(?:call|dial|calling|need|text|get) 911',
    'emergency(?! (?:closures?|contacts?|orders?|kit|blanket|shelter|exits?|services? number|alerts?|declaration))',
    '(?:need|needs|send|get|want) (?:urgent |immediate |medical |a |an )?(?:help(?! (?:with|finding|planning|reading|using|understanding))|rescue|rescuing|evac\\w*|ambulance|helicopter|medic|medevac|doctor)',
    'help (?:me|us)(?! (?:find|plan|check|see|understand|read|figure|decide|get a map|with|make|out with))|^(?:please |pls )help$|^help (?:help|please|pls|now|fire|im|i m|we|my)|rescue (?:me|us)|search and rescue',
    'trapped|surrounded by (?:the )?(?:fire|flames|smoke)|(?:fire|flames) (?:is |are )?(?:all around|closing in|surrounding|on both sides|coming (?:at|for|towards?) (?:me|us)|right behind)|cut off by|no way out',
    'cant (?:breathe?|get out|escape|move|walk)|cannot (?:breathe?|get out|escape|move|walk)|(?:not|trouble|stopped|difficulty) breathing',
    'injured|unconscious|unresponsive|bleeding|(?:badly|seriously|im|i am|is|got) (?:hurt|burned|burnt)(?! (?:area|out|over))|heart attack|chest pains?|seizure|anaphyla\\w+|hypothermi[ac]|heat ?stroke',
    'broken? (?:my |his |her |their |a |an )?(?:leg|ankle|arm|hip|back|neck)|snake ?bite|bitten by|(?:im|i am|were|we are) (?:lost|dying|in danger)',
  ],
};

const DENIAL =
  /\b(?:no|not|non|isnt|aint|never|nobody|no one|dont|do not|doesnt|without|sin|nadie)(?: (?:an?|in|is|was|es|hay|una?|esta|estoy|estamos|really|real|actual|yet|need(?: (?:for|to))?|necesito|a big))* $/;
const AS_A_TOPIC = /\b(?:in case of(?: an)?|state of|en caso de|how do i|what is|whats) $/;

/** The language of a call for help, if the text is one. Each sign is judged alone: "no emergency yet but trapped" is one. */
export function findEmergency(text: string): Language | undefined {
  // By clause, or the "no" of "No, SOS" would deny it.
  const clauses = text.split(/[;:!?\n]|[.,](?!\d)(?<!\b[so]\.)/i).map(simplify);
  return (['es', 'en'] as const).find((language) => {
    const pattern = new RegExp(`\\b(?:${SIGNS[language].join('|')})\\b`, 'g');
    return [simplify(text).slice(0, 40), ...clauses].some((clause, at) =>
      [...clause.matchAll(pattern)].some(({ index }) => {
        const before = clause.slice(0, index);
        return at === 0 ? index === 0 : !DENIAL.test(before) && !AS_A_TOPIC.test(before);
      }),
    );
  });
}
