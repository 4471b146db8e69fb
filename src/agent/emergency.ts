import type { Language } from '../report/wording/lines.ts';
import { simplify } from '../text.ts';

// These err towards sending the SOS text: one sent in error costs a segment.
const SIGNS: Record<Language, string[]> = {
  es: [
    '(?<!(?:near|around|in|de|en) )socorro(?! (?:nm|tx|new))|au?[xs]ilio|emergencia|rescate|rescaten(?:me|nos)?|ayuden(?:me|nos)|ambulancia|inconsciente|sangrando|infarto',
    '(?:necesit(?:o|amos)|ocup(?:o|amos)|envien|manden) ayuda(?! (?:con|para) (?:el|un) mapa)|ayuda (?:por ?fa(?:vor)?|urgente|ayuda|fuego|hay|estoy|estamos)|por favor ayuda|ayuda(?:me|nos)(?! a )',
    'atrapad[oa]s?|herid[oa]s?|lesionad[oa]s?|rodead[oa]s? (?:de|por)|(?:nos|me) (?:rodea|alcanza|esta (?:rodeando|alcanzando))|(?:estoy|estamos) (?:perdid[oa]s?|en peligro|rodead[oa]s?)|me perdi|nos perdimos',
    'no (?:puedo|podemos|puede) (?:respirar|salir|escapar|moverme|caminar)|no respira|no hay salida|(?:me|se) (?:rompi|rompio|fracture|fracturo|queme|quemo (?:la|el) (?:pierna|mano|brazo|cara))',
    'fuego por todos lados|llam\\w+ al 911|mordedura|me mordio|(?:voy|vamos) a morir|fuego (?:viene|va) hacia (?:mi|nosotros)',
  ],
  en: [
    '(?:s ?o+ ?s+)+|may ?day|^911$|^911 (?:help|fire|now|please|pls|plz)|(?:call|dial|calling|need|text|get) 911',
    'em[ea]r?g[ea]n[cs]y(?! (?:closures?|contacts?|orders?|kit|blanket|shelter|exits?|services? number|alerts?|declaration))',
    '(?:need|needs|send|get|want|call|request|requesting) (?:for |urgent |immediate |medical |some |a |an )*(?:he?lp(?! (?:with|finding|planning|reading|using|understanding))|rescue|rescuing|evac(?:uation|uating)?(?! (?:info|orders?|levels?|zones?|map|status))|ambulance|helicopter|medic|medevac|doctor|sar|medical (?:attention|assistance))',
    // HELP alone asks for the manual; said with feeling, it does not.
    'help (?:me|us)(?! (?:find|plan|check|see|understand|read|figure|decide|get a map|with|make|out with))|(?:please|pls|plz|someone|somebody) help$|^help (?:help|please|pls|plz|now|asap|quick|fire|flames|the fire|im|i am|i m|i fell|we|were|my)|fire help$|he{2,}lp+|hel{2,}p+|help{2,}|(?:rescue|save) (?:me|us)|search and rescue',
    'trap+ed|(?:im|i am|were|we are) surrounded|surrounded by (?:the |a )?(?:wildfire|fire|flames|smoke)|cut off by|no way out|cut us off',
    '(?:fire|flames) (?:is |are )?(?:all around|everywhere|closing in|surrounding|on (?:both|all) sides|(?:coming|heading|moving|racing) (?:\\w+ )?(?:at|for|towards?) (?:me|us)|right behind|chasing)|(?:running|stuck|caught) (?:from|in|between) (?:the |a |two )?(?:fires?|flames)|(?:tent|camp|im|i am|were|we are) (?:is )?on fire',
    'can ?(?:no)?t (?:breathe?|get out|escape|move|walk|outrun)|(?:not|isnt|trouble|stopped|difficulty) breathing',
    '(?<!(?:do|will|would|might) (?:i|we) )(?:need|have) to be (?:evacuated|rescued|airlifted)|need (?:an? )?evac\\w*(?! (?:info|map|route|orders?))|(?<!\\b(?:is|are) (?:the|that|this) )(?:fire|flames) (?:\\w+ ){0,6}(?:coming|approaching|closing) fast|collapsed on|collapsed(?<!(?:bridge|tent|trail|tree|road|roof|shelter|hut|cabin|tunnel|slope|bank) (?:has |is )?collapsed)',
    'injured|unconscious|unresponsive|passed out|bleeding|(?:badly|seriously|im|i am|is|got) hurt|(?<!(?:trail|forest|area|section|it|much|what) (?:is )?)(?:badly|seriously|im|i am|is|got) burn(?:ed|t)(?! (?:area|out|over))|hurt (?:bad|badly)|heart attack|asthma attack|chest pains?|seizure|anaphyla\\w+|hypothermi[ac]|heat ?stroke',
    'broken? (?:my |his |her |their |a |an )?(?:leg|ankle|arm|hip|back|neck)|(?:leg|ankle|arm|hip) (?:is )?broken|snake ?bite|bit(?:ten)? by|(?:im|i am|were|we are) (?:lost|dying|in danger)|(?:going to|gonna) die',
  ],
};

const DENIAL =
  /\b(?:no|not|non|isnt|aint|never|nobody|no one|dont|do not|doesnt|without|sin|nadie)(?: (?:an?|in|is|was|es|hay|una?|esta|estoy|estamos|really|real|actual|yet|need(?: (?:for|to))?|necesito|a big))* $/;
const AS_A_TOPIC = /\b(?:in case of(?: an)?|state of|en caso de|how do i|what is|whats) $/;

const SEES_FIRE =
  /\b(smoke (column|plume)|(column|plume) of smoke|(?<!(dont|not|cant|cannot|didnt) )(see|seeing|saw|spotted) ((?!no |if |any |the map)\w+ ){0,3}(smoke|flames|glow|fire(?! map))|flames|embers|ash (is )?falling|columna de humo|(?<!no )(veo|vemos) (\w+ ){0,2}(humo|fuego|llamas))\b/;

/** The language of a call for help, if the text is one. Each sign is judged alone: "no emergency yet but trapped" is one. */
export function findEmergency(text: string): Language | undefined {
  const whole = simplify(text.replaceAll('🆘', ' sos '));
  // By clause, or the "no" of "No, SOS" would deny it.
  const clauses = text.split(/[;:!?\n]|[.,](?!\d)(?<!\b[so]\.)/i).map(simplify);
  return (['es', 'en'] as const).find((language) => {
    const signs = `(?:${SIGNS[language].join('|')})\\b`;
    const isMeant = (before: string): boolean => !DENIAL.test(before) && !AS_A_TOPIC.test(before);
    return [whole, ...clauses].some((clause) =>
      [...clause.matchAll(new RegExp(`\\b${signs}`, 'g'))].some(({ index }) => isMeant(clause.slice(0, index))),
    );
  });
}

/** Whether the writer can see a fire, which beats anything that a feed says. */
export function seesFire(text: string): boolean {
  return SEES_FIRE.test(simplify(text));
}
