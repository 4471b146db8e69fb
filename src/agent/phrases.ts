// What the agent itself says, apart from a report. The Spanish is model-written.
import type { Language } from '../report/wording/lines.ts';

const ENGLISH = {
  emergency: 'Use the SOS button or call 911 NOW. This service is automated and cannot send help.',
  yourPosition: (position: string): string => `Your position: ${position}`,
  help: 'In danger use SOS or 911; RidgeText cannot send help. Text "fires" and coordinates, a town or "PCT mile 2410". "no pics" for text only. STOP to opt out.',
  stopped: 'You will get no more texts from RidgeText. Text START to resume.',
  started: 'RidgeText is on. Text "fires" and a place. In danger, use SOS or 911. HELP for help, STOP to opt out.',
  device: {
    sat: 'OK: short texts, no pictures. "send pics" turns maps on.',
    phone: 'OK: maps are on. "no pics" turns them off.',
  },

  usage:
    'Try "fires near Stevens Pass", "fires 47.43,-121.41", "PCT mile 2410 nobo" or HELP. In danger, use SOS or 911.',
  badPosition: 'I could not read those coordinates.',
  noNewPlace: 'I read no new place in that text.',
  notThere: (place: string): string => `I did NOT check ${place}; ask again for it.`,
  notTheWay: (place: string): string => `I did NOT check the way to ${place}.`,
  whereAreYou:
    'I have NOT checked fires: I need your coordinates, a trail mile such as "PCT mile 2410", or a town. In danger, use SOS or 911.',
  onlyALink: 'For a position your text held only a link, which I do not open.',
  whichTrail: 'Which trail is that mile on? Reply with its name, such as PCT.',
  whichOne: (choices: string): string => `Which one: ${choices}? Reply with its number.`,
  /** Undefined where the error's own English will do. */
  notChecked: undefined as string | undefined,
  firesNotChecked: 'Fires NOT checked.',
  firesFrom: (ago: string): string => `Its fires were fetched ${ago}; "update" fetches them again.`,
  cannotJudge: 'I cannot judge whether a route is safe or open.',
  closureSources: 'For closures, ask the land manager or see closures.pcta.org.',
  trustYourEyes: 'Trust what you see: new fires can be missing from my data, so report one by SOS or 911.',
  noRawData: (layerId: string): string => `Raw data does not fit in a text. Run: ridgetext layers export ${layerId}`,
  noMapsOnSat: 'This device gets no maps. Text "send pics" if it can, or "update" for the fires.',
  noEarlierCopy: 'No earlier copy is kept to compare with.',
  nearestTowns: (towns: string): string => `Nearest towns, in a straight line: ${towns}.`,
  notAWayOut: 'That is not a route or a way out.',

  using: (position: string): string => `Position used: ${position}.`,
  youAreAt: (position: string): string => `I have you at ${position}.`,
  deviceIsAt: (position: string): string => `Your device is at ${position}.`,
  assumed: { west: 'I took your longitude as west.', swapped: 'I took your longitude as coming first.' },
  oldPosition: (ago: string): string => `Measured from where you were ${ago}.`,
  countedFromMexico: (mile: number, other: number): string =>
    `Counted from Mexico; ${mile} from Canada is mile ${other}.`,
  otherDataMissing: 'Some data could NOT be checked. This is not an all-clear.',
  notTheModel: { phone: '(Keyword reply, not the AI model.)', sat: '(Not the model.)' },
};

export type AgentPhrases = typeof ENGLISH;

const SPANISH: AgentPhrases = {
  emergency: 'Usa el botón SOS o llama al 911 AHORA. Este servicio es automático y no puede enviar ayuda.',
  yourPosition: (position) => `Tus coordenadas: ${position}`,
  help: 'En peligro usa SOS o el 911; RidgeText no puede enviar ayuda. Escribe "incendios" y coordenadas, un pueblo o "PCT milla 2410". STOP para salir.',
  stopped: 'No recibirás más mensajes de RidgeText. Escribe START para volver.',
  started: 'RidgeText está activo. Escribe "incendios" y un lugar. En peligro, usa SOS o el 911. STOP para salir.',
  device: {
    sat: 'Listo: mensajes cortos, sin fotos. "con fotos" activa los mapas.',
    phone: 'Listo: mapas activados. "sin fotos" los quita.',
  },

  usage:
    'Prueba "incendios cerca de Stevens Pass", "incendios 47.43,-121.41" o "PCT milla 2410 rumbo norte". En peligro, usa SOS o el 911.',
  badPosition: 'No pude leer esas coordenadas.',
  noNewPlace: 'No leí un lugar nuevo en tu mensaje.',
  notThere: (place) => `NO revisé ${place}; pregunta aparte.`,
  notTheWay: (place) => `NO revisé el camino a ${place}.`,
  whereAreYou:
    'NO he revisado incendios: necesito tus coordenadas, una milla como "PCT milla 2410" o un pueblo. En peligro, usa SOS o el 911.',
  onlyALink: 'Tu mensaje solo traía un enlace, y no los abro.',
  whichTrail: '¿De qué sendero es esa milla? Responde con su nombre, como PCT.',
  whichOne: (choices) => `¿Cuál: ${choices}? Responde con su número.`,
  notChecked: 'NO pude revisar ese lugar; esto no descarta el peligro. Prueba con coordenadas o un pueblo y su estado.',
  firesNotChecked: 'NO revisé incendios.',
  firesFrom: (ago) => `Sus incendios se consultaron ${ago}.`,
  cannotJudge: 'No puedo juzgar si una ruta es segura o está abierta.',
  closureSources: 'Para cierres: un guardabosques o closures.pcta.org.',
  trustYourEyes:
    'Confía en lo que ves: pueden faltar incendios nuevos en mis datos, así que repórtalo por SOS o al 911.',
  noRawData: (layerId) => `Los datos no caben en un mensaje. Ejecuta: ridgetext layers export ${layerId}`,
  noMapsOnSat: 'Este dispositivo no recibe mapas. Escribe "con fotos" si puede.',
  noEarlierCopy: 'No hay una copia anterior para comparar.',
  nearestTowns: (towns) => `Pueblos más cercanos, en línea recta: ${towns}.`,
  notAWayOut: 'No es una ruta ni una salida.',

  using: (position) => `Posición usada: ${position}.`,
  youAreAt: (position) => `Te ubico en ${position}.`,
  deviceIsAt: (position) => `Tu dispositivo está en ${position}.`,
  assumed: { west: 'Tomé tu longitud como oeste.', swapped: 'Entendí que la longitud iba primero.' },
  oldPosition: (ago) => `Medido desde donde estabas ${ago}.`,
  countedFromMexico: (mile, other) => `Contada desde México; ${mile} desde Canadá es la milla ${other}.`,
  otherDataMissing: 'NO pude revisar algunos datos. Esto no descarta el peligro.',
  notTheModel: { phone: '(Respuesta automática, no del modelo de IA.)', sat: '(Sin modelo.)' },
};

export const AGENT_PHRASES: Record<Language, AgentPhrases> = { en: ENGLISH, es: SPANISH };
