// The phrases that the grammar knows, by what they mean. They are compared without case, accents or punctuation.

export const ENGLISH_PHRASES = {
  sos: 'sos, s o s, mayday, 911, emergency, trapped, help, help me, help us, call 911, need help, i need help, we need help',
  help: 'help, info',
  more: 'more, the rest, tell me more',
  reaction: 'liked, loved, disliked, laughed at, emphasized, emphasised, questioned, reacted to, to',
  thanks: 'thanks, thank you, thx, ty, ok, okay, got it, great, cool, bye, good night, goodnight',

  fires:
    'fires, wildfire, wildfires, forest fire, forest fires, burning, perimeter, perimeters, whats close, what is close',
  fireAfterName: 'fire, complex',
  fireBeforeName: '',
  smoke: 'smoke, smoky, smokey',
  heat: 'heat, hotspot, hotspots, hot spots, detections, satellite heat',
  sighting: 'flames, ash, embers, see smoke, smoke column',
  crossings: 'cross, crosses, crossing, crossings',
  safety: 'safe, clear, open, closed, keep going, turn back, turn around, ok to',
  danger: 'danger, dangerous, way out, get out, bail out, evacuate, evacuated',
  update: 'update, updates, news, again, refresh, latest, status',
  changes: 'changed, changes, whats new, since yesterday',
  watch:
    'let me know, notify me, alert me, warn me, text me if, tell me if, keep me posted, keep watch, start watching',
  watchCommand: 'watch',
  stopWatching:
    'stop watching, stop watch, stop the watch, unwatch, end watch, cancel watch, stop alerts, no more alerts',
  growth: 'grown, growing, grew, growth, bigger, spreading, progression',
  towns: 'nearest town, closest town, nearest towns, closest towns, nearest city, closest city',
  weather: 'weather, forecast, wind, winds, red flag',
  evacuations:
    'evacuation, evacuations, evac, evacs, evacuation order, evacuation orders, evacuation zones, evac orders, evac zones',
  closures: 'closure, closures, trail closure, trail closures',
  air: 'air, air quality, aqi',
  howFar: 'how far, how far back, how far is, how far is it, how many miles, distance',
  nextRoad: 'next road, next road crossing, nearest road, nearest road crossing, closest road, closest road crossing',
  nextTrailhead: 'next trailhead, next trail head, next th, nearest trailhead, closest trailhead',
  raw: 'geojson, raw data, kml, shapefile',

  iAm: 'im, i m, i am, were, we are, now at, camped at, made it to',
  near: 'near, nr, around, close to',
  at: 'at, by, on, along',
  asks: 'is, has, does, about, from, for, with, w, of, past, leaving, do, hows, how big is',
  to: 'to, thru, through',
  boundFor: 'thru to, heading to, headed to, going to, hike to, hiking to, walk to',
  between: 'between, btwn, btw',
  and: 'and',
  the: 'the',
  mile: 'mile, mi, mm, mp, marker, mile marker, mile post, milepost',
  miles: 'miles',
  km: 'km, kms, kilometers, kilometres, metric',
  within: 'within, w in, radius, radius of',
  in: 'in',
  eitherSide: 'either side, each side, both sides, buffer',
  hours: 'h, hr, hrs, hours',
  north: 'nobo, nb, northbound, north bound, heading north, headed north, going north, hiking north',
  south: 'sobo, sb, southbound, south bound, heading south, headed south, going south, hiking south',
  trail: 'trail, loop, route',
  section: 'section, sect, sec',

  noPictures: 'no pics, no pic, no pictures, no images, no photos, no maps, no map, no mms, text only',
  pictures: 'send pics, send pictures, send photos, with pics, pics on, maps on',
  zoomIn: 'zoom in, closer',
  zoomFarIn: 'zoom way in, zoom right in',
  zoomOut: 'zoom out, wider',
  zoomFarOut: 'zoom way out, zoom right out',
  satellite: 'satellite, imagery, aerial, sat view',
  topo: 'topo, terrain',
  atlas: 'atlas',
  add: 'add',
  remove: 'lose, remove, drop, hide, without',
  heatmap: 'heatmap, heat map, density',
  alerts: 'alerts, warnings, red flags',

  filler:
    'i, if, gets, a, an, any, new, anything, are, there, it, that, this, my, me, near me, near us, near here, nearby, ahead, behind me, in front of me, ' +
    'show, check, map, what, whats, where, how close, nearest, closest, now, right now, today, tonight, last, just, ' +
    'please, pls, plz, hi, hello, hey, can you, use, switch to, a bit, area, hiking, north, south, east, west, northeast, ' +
    'northwest, southeast, southwest, away, from here',
};

export type Phrases = typeof ENGLISH_PHRASES;
export type PhraseMeaning = keyof Phrases;
