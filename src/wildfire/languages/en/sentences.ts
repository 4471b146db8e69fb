import { listOf } from '../../../base/text.ts';
import { describeAge } from '../../../base/time.ts';

const seen = (ago?: string): string => (ago ? `, seen ${ago}` : '');

export const ENGLISH = {
  decimalMark: '.',
  thousandsMark: ',',
  compass: ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'],
  and: 'and',
  you: 'you',
  under: 'under',
  ago: (age: number): string => `${describeAge(age)} ago`,
  months: ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'],
  date: (month: string, day: number): string => `${month} ${day}`,
  acres: (count: string): string => `${count} ${count === '1' ? 'acre' : 'acres'}`,
  trailMile: (mile: string): string => `mile ${mile}`,
  mileOf: (trail: string, mile: string): string => `${trail} mi ${mile}`,
  away: (reach: string, from: string): string => `${reach} of ${from}`,
  near: (distance: string, place: string): string => `${distance} from ${place}`,

  // A fire
  fire: (name: string): string => (/\b(fire|complex)$/i.test(name) ? name : `${name} Fire`),
  unnamedFire: 'Unnamed fire',
  prescribed: (name: string): string => `${name} prescribed burn`,
  isNew: (fire: string): string => `NEW ${fire}`,
  inside: (fire: string, place?: string): string => `${place ? `${place} is` : 'You are'} INSIDE the ${fire} perimeter`,
  surrounded: (fire: string, reach: string, place?: string): string =>
    `${place ? `${place} is` : 'You are'} SURROUNDED by the ${fire} perimeter, edge ${reach}`,
  edge: (fire: string, where: string): string => `${fire} is ${where}`,
  point: (fire: string, where: string): string => `${fire} is reported ${where}`,
  noOutline: 'no outline yet',
  crosses: (miles: string, ahead?: string, trail = 'the trail'): string =>
    `crosses ${trail} ${ahead ? `${ahead},` : 'at'} mi ${miles}`,
  offAlso: (where: string): string => `its edge ${where}`,
  crossesSideTrack: 'crosses a side track',
  sideTrack: 'a side track',
  reachesInto: (what: string, place: string): string => `${what} reaches into ${place}`,
  which: 'which',
  moreCrossings: (count: number): string => `${count} more`,
  ahead: (distance: string): string => `${distance} ahead`,
  behind: (bound: string): string => `behind you if ${bound}`,
  bound: { north: 'northbound', south: 'southbound' },
  mapped: (ago: string): string => `mapped ${ago}`,
  updated: (ago: string): string => `updated ${ago}`,
  ageUnknown: 'age unknown',
  sizeUnknown: 'size unknown',
  contained: (percent: number): string => `${percent}% contained`,
  containmentUnknown: 'containment unknown',
  sinceRedrawn: 'since redrawn further off',
  withFreshHeat: 'but with fresh heat',
  leftItsList: (ago: string): string => `It LEFT THE LIST (last listed ${ago}), which does not mean over.`,
  lastListed: (ago: string): string => `It was last listed ${ago}.`,
  relayedByNws: 'relayed by NWS',
  mayApplyHere: (what: string): string => `${what} MAY apply here (I could NOT place it)`,
  stages: {
    'out-of-control': 'out of control',
    'being-held': 'being held',
    'under-control': 'under control but not out',
  },

  // Satellite heat
  heatIn: (place: string, ago?: string): string => `Satellite heat in ${place}${seen(ago)}`,
  heat: (where: string, ago?: string): string => `Satellite heat ${where}${seen(ago)}`,
  unconfirmed: 'unconfirmed',
  heatCount: (count: string): string => `${count} detections`,
  noHeat: 'Satellites show no heat there.',
  satelliteHeat: 'satellite heat',

  // What was searched
  theSample: 'sample',
  within: (radius: string, place: string): string => `within ${radius} of ${place}`,
  orAhead: (length: string): string => `or ${length} ahead`,
  orAlong: (miles?: string): string => (miles ? `or mi ${miles}` : 'or the trail'),
  inAll: 'in all',
  firesListed: (count: number, scope: string, source: string): string =>
    `${count || 'No'} ${count > 1 ? 'fires' : 'fire'} listed ${scope}${source}.`,
  nothingSeen: (scope: string): string => `What I have shows nothing ${scope}, but this is not an all-clear.`,
  noneCross: 'No listed fire is mapped on the trail there.',
  ofTrail: (length: string): string => `${length} of trail`,
  checkedAhead: (length: string): string => `Checked ${length} ahead.`,
  checkedMiles: (miles: string): string => `Checked only mi ${miles}.`,
  measuredMiles: 'Miles are measured, not official.',
  mainLine: 'Only the main line has miles.',
  separateTrails: 'Each trail has its own miles.',
  onlyMeasured: (trail: string): string => `Only ${trail} was measured, NOT the other trail.`,
  partOfArea: 'part of that area',
  notChecked: (topics: string[]): string => `Not checked: ${topics.join(', ')}.`,
  topicNotChecked: (topic: string): string => `${topic} NOT checked: there may be some.`,
  listsCanMiss: (topics: string[]): string => `Lists can miss ${listOf(topics, 'and')}.`,
  outside: (topic: string, land: string): string => `${topic} outside ${land}`,
  inDanger: 'In danger, use SOS or 911.',

  // Evacuations and closures
  topics: {
    fires: 'fires',
    heat: 'heat',
    evacuations: 'evacuations',
    closures: 'closures',
    alerts: 'weather alerts',
    trails: 'trails',
  },
  zoneLevels: { order: 'EVACUATION ORDER', warning: 'Evacuation warning', other: 'Evacuation notice' },
  closure: 'CLOSURE',
  trailClosed: 'Trail CLOSED',
  whereYouAre: 'where you are',
  insideOrder: (order: string, place?: string): string =>
    `${place ? `${place} is` : 'You are'} INSIDE the ${order} area`,
  covers: (miles: string, trail?: string): string => `on ${trail ? `${trail} ` : ''}mi ${miles}`,
  undated: 'undated',
  orderSays: (order: string, text: string): string => `${order} text: "${text}".`,
  starting: (day: string): string => `from ${day}`,
  until: (day: string): string => `until ${day}`,
  pastItsEnd: (day: string): string => `due to end ${day} but still listed`,
  noEndDate: 'no end date',
  details: 'details',
  seeLink: (url: string, order: string): string => `See ${url} for ${order}.`,
  ordersNear: (topic: string, count: number, scope: string): string => `${topic}: ${count} listed ${scope}.`,
  ordersDown: (topic: string, agencies: string): string => `${topic} NOT checked: ${agencies} did not answer.`,
  ordersOld: (topic: string, ago: string, agencies: string): string =>
    `${topic} are OLD DATA from ${ago}: ${agencies} did not answer.`,
  ordersPartial: (topic: string, agencies: string): string => `${topic} INCOMPLETE: part of ${agencies} is missing.`,
  noneOnList: (topic: string, lists: string): string => `No ${topic} listed there (${lists}), but lists can miss them.`,
  theSavedList: 'saved list',

  // The way to a place
  byTrail: (length: string, from: string): string => `${length} from ${from} by trail`,
  onTrailAt: (place: string, mile: string, walk: string): string => `${place} is at ${mile}, ${walk}.`,
  offTrailAt: (place: string, walk: string, mile: string, reach: string): string =>
    `${place} is ${walk} to ${mile}, and then ${reach} in a straight line.`,
  inAStraightLine: (place: string, where: string): string => `${place} is ${where} in a straight line, not by trail.`,
  access: { road: 'road crossing', trailhead: 'trailhead' },
  nextListed: (kind: string, sentence: string): string => `Next listed ${kind}, not a way out: ${sentence}`,
  nearerMayBeMissing: 'A nearer one may be missing from my list.',
  noneAlong: (kind: string, length: string): string => `My list has no ${kind} for ${length}.`,
  accessNotChecked: (kind: string): string => `I could NOT check for a ${kind} on that stretch.`,
  notOnATrail: 'That position is on no trail that I have.',
  onlyADistance: 'A distance, not a way out.',

  // Air quality
  air: (aqi: number, category: string, monitor: string, where: string, ago: string, credits: string): string =>
    `Air at ${monitor}, ${where}: PM2.5 AQI ${aqi}, ${category}, ${ago} (preliminary, ${credits}).`,
  /** EPA's, from the best. */
  airCategories: ['Good', 'Moderate', 'Unhealthy for Sensitive Groups', 'Unhealthy', 'Very Unhealthy', 'Hazardous'],
  airNotChecked: 'Air quality NOT checked.',

  // Sources that failed
  unavailable: (near: string | undefined, agencies: string): string =>
    `Could NOT check fires${near ? ` near ${near}` : ''}${agencies ? `: ${agencies} did not answer` : ''}. This is not an all-clear.`,
  tryAgain: 'Retry in 15 min.',
  stale: (ago: string, agencies: string): string => `OLD DATA from ${ago}: ${agencies} did not answer.`,
  partial: (missing: string): string => `INCOMPLETE: could NOT check ${missing}.`,
  partialInput: 'INCOMPLETE: some trail or file data is missing.',
  oldTrail: 'The trail line is an old copy.',
  noCoverage: (place = 'that place'): string =>
    `NO COVERAGE: I have no fire data for ${place}, so this is not an all-clear. Ask the local fire service.`,
  kinds: { outlines: 'fire outlines', incidents: 'new fire reports', heat: 'satellite heat', canada: 'Canada' },
  allOf: (kind: string): string => `all ${kind}`,
  otherDataMissing: 'Some data could NOT be checked. This is not an all-clear.',
  firesNotChecked: 'Fires NOT checked.',

  // Changes
  since: (ago: string, changes: string): string => `Since ${ago}: ${changes}.`,
  newlyListed: (fire: string): string => `${fire} is newly listed`,
  grew: (area: string): string => `grew ${area}`,
  shrank: (area: string): string => `was revised down ${area}`,
  closer: (distance: string): string => `is ${distance} closer`,
  wasContained: (before: number, now: number): string => `went from ${before}% to ${now}% contained`,
  delisted: (fires: string): string => `${fires} no longer listed, which does not mean out`,
  unchanged: 'same outlines, no change listed',
  noEarlierCopy: 'No earlier copy is kept to compare with.',

  // Watches
  watching: (where: string, days: number, topics: string): string =>
    `Watching ${where} for ${days} ${days === 1 ? 'day' : 'days'}: ${topics}. Silence is not an all-clear. "stop watching" ends it.`,
  onFrom: (place: string, bound: string): string => `from ${place} on, ${bound},`,
  around: (radius: string, place: string): string => `${radius} around ${place}`,
  watchAlert: 'WATCH ALERT.',
  watchBlind: (place: string, what: string, ago: string): string =>
    `Your watch of ${place} is BLIND to ${what}: last seen ${ago}, so silence means nothing.`,
  watchMoved: (place: string): string => `Your watch now follows ${place}.`,
  watchRestored: (place: string, what: string): string => `Your watch of ${place} can see ${what} again.`,
  hasComeCloser: (distance: string): string => `That is ${distance} closer.`,
  nowCrosses: (miles: string): string => `The new crossing is at mi ${miles}.`,
  liesBeside: (miles: string): string => `It lies beside mi ${miles}.`,
  alsoCovers: (place: string): string => `It also covers ${place}.`,
  alsoNear: (where: string): string => `It is also ${where}.`,
  watchEnded: (place: string): string => `Your watch of ${place} has ENDED: no more alerts. Text "watch" to start one.`,
  watchStopped: 'Watch ended: I will NOT text you about fires unless you ask.',
  noWatch: 'No watch was on.',
  watchRefused: 'No watch was started: you have the most allowed. Text "stop watching" to end them.',
  howToStopWatch: '"stop watching" ends these.',

  // Growth
  grewBy: (fire: string, area: string, period: string, side: string | undefined, total: string, age: string): string =>
    `${fire} grew ${area} ${period}, ${side ? `mostly on its ${side} side` : 'on several sides'}, to ${total}, ${age}.`,
  inTheLast: (span: number): string => `in ${describeAge(span)}`,
  overOutlines: (count: number): string =>
    count === 1 ? 'since its previous outline' : `over its last ${count} outlines`,
  hardlyGrew: (fire: string, period: string, total: string, age: string): string =>
    `The outline of ${fire} hardly changed ${period}: ${total}, ${age}; it may have spread since.`,
  growthUnknown: (fire: string): string => `I cannot tell if ${fire} has grown: I have no earlier outline of it.`,
  growthNotChecked: 'Growth NOT checked.',

  // Towns, trails, weather and smoke
  town: (name: string, where: string): string => `${name} is ${where}.`,
  notAWayOut: 'Straight lines, not a route or a way out.',
  trailLength: (trail: string, length: string): string => `${trail} is ${length} long.`,
  matches: (count: number): string =>
    count > 0
      ? `${count} on the list ${count === 1 ? 'fits' : 'fit'} that.`
      : 'Nothing on the list fits that, which is not an all-clear.',
  mayMatch: (count: number): string =>
    `${count} more MAY fit: the list has no figure for ${count === 1 ? 'it' : 'them'}.`,
  touches: (what: string, other: string): string => `${what} touches ${other}`,
  forecast: (place: string, period: string): string => `${place} (NWS) ${period}.`,
  forecastNotChecked: 'Forecast NOT checked.',
  weatherNotChecked: 'Forecast and weather warnings NOT checked.',
  alerts: (place: string, alerts: string): string => `NWS alerts, ${place}: ${alerts}.`,
  noAlerts: (place: string): string => `NWS lists no weather alerts for ${place}.`,
  alertsNotChecked: 'Alerts NOT checked: there may be warnings.',
  relayed: (about: string): string => `NWS relays (${about})`,
  relayedUnplaced: (about: string): string =>
    `NWS relays a message that I could NOT place, so it may not apply here (${about})`,
  smoke: (density: string, place: string): string => `Satellite smoke over ${place}: ${density}; not air quality.`,
  densities: { none: 'none mapped', unknown: 'density unknown', light: 'light', medium: 'medium', heavy: 'heavy' },
  smokeNotChecked: 'Smoke NOT checked.',

  // Maps
  zoomedIn: 'Zoomed in.',
  zoomedOut: 'Zoomed out. Shaded land was not searched.',
  newBackground: 'Same layers, new background.',
  imageryIsOld: 'The imagery is not current: it shows no fire or smoke.',
  baseFellBack: 'That background could not be loaded, so the map is on a coarser one.',
  layerAdded: 'Added it to the map.',
  layerRemoved: 'Removed it from the map.',
  firesRemoved: 'This map no longer shows where the fires are.',
  firesFrom: (ago: string): string => `The map shows the fires as fetched ${ago}; "update" fetches them again.`,
  noMap: 'There is no map to change: none was made, or it has expired. Text "fires near" and a place.',
  mapFailed: 'I could not make that map.',
  noMapsOnSat: 'This device gets no maps. Text "send pics" if it can, or "update" for the fires.',

  // Positions and names
  youAreAt: (position: string): string => `I have you at ${position}.`,
  deviceIsAt: (position: string): string => `Your device is at ${position}.`,
  placeByMile: (place: string, distance: string, mile: string): string => `${place} is ${distance} from ${mile}.`,
  assumed: { west: 'I took your longitude as west.', swapped: 'I took your longitude as coming first.' },
  oldPosition: (place: string, ago?: string, miles?: string): string =>
    `Your last position, ${place}, is ${ago ? `from ${ago}` : 'of unknown age'}${miles ? `, so I checked mi ${miles}` : ''}.`,
  /** The names of trails' ends, where this language has its own. */
  trailEnds: { Mexico: 'Mexico', Canada: 'Canada' } as Record<string, string>,
  countedFrom: (start: string): string => `Miles count from ${start}.`,
  badPosition: 'I could not read those coordinates.',
  notPlacedButDevice: 'I could not place where you say you are; distances are from your device.',
  notPlaced: 'I could not find the place that you named.',
  noNewPlace: 'I read no new place in that text.',
  notThere: (place: string): string => `I did NOT check ${place}; ask again for it.`,
  notTheWay: (place: string): string => `I did NOT check the way to ${place}.`,
  onlyALink: 'For a position your text held only a link, which I do not open.',
  whereAreYou: 'I need your coordinates, a trail mile such as "PCT mile 2410", or a town.',
  whichTrail: 'Which trail is that mile on? Reply with its name, such as PCT.',
  whichOne: (choices: string): string => `Which one: ${choices}? Reply with its number.`,
  unknownPlace: 'I do not know that place.',
  unknownFire: 'No current record has that name, which does not mean that it is out.',
  unknownTrail: 'That trail is not loaded.',
  unknownMile: 'That mile is not on the trail that I have.',
  tryAnotherPlace: 'Try coordinates, a PCT mile, or a town and its state.',

  // The conversation
  emergency: 'Use the SOS button or call 911 NOW. This service is automated and cannot send help.',
  yourPosition: (position: string): string => `Your position: ${position}`,
  notUnderstood: 'In danger? Use SOS or 911.',
  help: 'In danger use SOS or 911; RidgeText cannot send help. Text "fires" and coordinates, a town or "PCT mile 2410". "no pics" for text only. STOP to opt out.',
  stopped: 'You will get no more texts from RidgeText. Text START to resume.',
  started: 'RidgeText is on. Text "fires" and a place. In danger, use SOS or 911. HELP for help, STOP to opt out.',
  resumed:
    'RidgeText is on. No watch is on: text "watch" to start one. In danger, use SOS or 911. HELP for help, STOP to opt out.',
  unknownWords: 'I did not understand.',
  usage: 'Try "fires near Stevens Pass", "fires 47.43,-121.41", "PCT mile 2410 nobo" or HELP.',
  signOff: 'Text "update" for a new check.',
  device: {
    sat: 'OK: short texts, no pictures. "send pics" turns maps on.',
    phone: 'OK: maps are on. "no pics" turns them off.',
  },
  units: { km: 'OK: distances in km. Trail miles stay as posted.', mi: 'OK: distances in miles.' },
  textMore: 'Text MORE.',
  moreFires: (count: number): string => `${count} more ${count === 1 ? 'fire' : 'fires'}: text MORE.`,
  manyMoreFires: 'Many more fires: text MORE.',
  moreWarnings: 'More WARNINGS: text MORE.',
  nothingMore: 'There is no more of that reply.',
  forSomeoneElse: 'If someone is overdue or in danger, call 911.',
  cannotJudge: 'I cannot judge whether a route is safe or open.',
  closureSources: 'For closures, ask the land manager or see closures.pcta.org.',
  roadSources: 'I have no road data: call 511.',
  trustYourEyes: 'Trust what you see: my data can miss a fire.',
  cannotWatch: 'No watch is on, so I will NOT text you later. Text "watch" and a place to start one.',
  noRawData: (layerId: string): string => `Raw data does not fit in a text. Run: ridgetext layers export ${layerId}`,
};

export type Language = typeof ENGLISH;
