import { type Checked, checkedPart } from '../assess/coverage.ts';
import { type Hiker, hikerOn } from '../assess/hiker.ts';
import type { Nearby } from '../assess/nearby.ts';
import { type Heading, ON_TRAIL_MILES, type Viewpoint } from '../assess/subject.ts';
import type { Warning } from '../errors.ts';
import { HEAT_HOURS } from '../feeds/search.ts';
import { type LonLat, wrapLongitude } from '../geo/box.ts';
import { type Coverage, coverageOf, pointsOver } from '../hazards/agencies/coverage.ts';
import type { OrderKind } from '../hazards/agencies/lists.ts';
import { CLOSURE_LISTS } from '../hazards/closure/lists.ts';
import { EVACUATION_LISTS } from '../hazards/evacuation/lists.ts';
import { lacksOutlines } from '../hazards/fire/coverage.ts';
import type { Air } from '../sources/air/air.ts';
import {
  combinedStatus,
  hasAnswered,
  hasFailed,
  type Origin,
  type SourceReport,
  type Status,
  worstStatus,
} from '../status.ts';
import { dataNow, type Layer } from '../store/layer.ts';
import { plural, round } from '../text.ts';
import { type Changes, changesSince } from './measure/changes.ts';
import { type MeasuredFire, measureFire } from './measure/fire.ts';
import { heatOnTheWay, type MeasuredHeat, measureHeat } from './measure/heat.ts';
import { type MeasuredClosure, type MeasuredZone, measureClosures, measureZones } from './measure/orders.ts';
import { type Survey, survey } from './measure/survey.ts';

/** What is known of the fires around a viewpoint. Null is unknown, never zero. */
export interface Report {
  status: Status;
  /** Of the fire and heat sources alone. */
  searchStatus: Status;
  /** Trail sources that failed, and files that were read in part. */
  inputFaults: SourceReport[];
  found: Survey;
  hiker?: Hiker;
  /** Nearest first. */
  fires: MeasuredFire[];
  hotspots: { count: number | null; nearest: MeasuredHeat | null };
  /** For a hiker: the nearest heat beside the trail ahead that no mapped crossing accounts for. */
  heatOnTheWay?: MeasuredHeat;
  fireSources: SourceReport[];
  heatSources: SourceReport[];
  checked: Checked;
  changes?: Changes;
  evacuations: Orders<MeasuredZone>;
  closures: Orders<MeasuredClosure>;
  air?: Air;
  warnings: Warning[];
  origin?: Origin;
  /** What ages count from. */
  now: number;
}

/** What the lists of one kind of order hold, and how far they can be trusted. */
export interface Orders<Measured> {
  found: Measured[];
  sources: SourceReport[];
  coverage: Coverage;
}

export interface ReportOptions {
  /** Layers of evacuations and closures. */
  orders?: Layer[];
  air?: Air;
  trailKey?: string;
  heading?: Heading;
  /** An earlier copy of the fires, to say what has changed. */
  earlier?: Layer;
  now: number;
}

export function buildReport(layers: Layer[], viewpoint: Viewpoint, options: ReportOptions): Report {
  const { heading, earlier, orders = [], air, trailKey, now } = options;
  const ofType = (type: string): Layer[] => layers.filter((layer) => layer.type === type);
  const [fireLayers, heatLayers] = [ofType('wildfires'), ofType('hotspots')];
  const hiker = hikerOn(viewpoint, heading);
  const found = aroundHiker(survey([...layers, ...orders], { ...viewpoint, isWalking: !!hiker?.direction }), hiker);
  const fires = found.fires.map((nearby) => measureFire(nearby, viewpoint, hiker));
  const checked = checkedPart(fireLayers, viewpoint, hiker);
  const fireSources = sourcesOf(fireLayers).map((source) => (checked.isMissed ? searchedElsewhere(source) : source));
  const heatSources = sourcesOf(heatLayers);
  const searchStatus = statusOf(fireSources, heatSources);
  const inputFaults = faultsOfInputs(layers);
  const isHeatKnown =
    found.heat.length > 0 || (heatSources.some(hasAnswered) && coverAsMuch(heatLayers, checked, viewpoint, hiker));
  const dated = [...fireLayers, ...heatLayers].find(({ origin }) => origin);
  const beside = hiker && heatOnTheWay(found, hiker);
  const ground = groundOf(viewpoint, hiker);
  function ordersOf<Measured>(kind: OrderKind<unknown>, measured: Measured[]): Orders<Measured> {
    const ofKind = orders.filter(({ type }) => type === kind.topic);
    // A search of another place says nothing of this one.
    const { isMissed } = checkedPart(
      ofKind.filter((layer) => layer.sources.some(hasAnswered)),
      viewpoint,
      hiker,
    );
    const sources = sourcesOf(ofKind).map((source) => (isMissed ? searchedElsewhere(source) : source));
    return { found: measured, sources, coverage: coverageOf(kind, sources, ground, trailKey) };
  }
  return {
    status: worstStatus([searchStatus, ...inputFaults.map(({ status }) => (status === 'stale' ? status : 'partial'))]),
    searchStatus,
    inputFaults,
    found,
    hiker,
    fires,
    hotspots: {
      count: isHeatKnown ? found.heat.length : null,
      nearest: found.heat.length > 0 ? measureHeat(found.heat[0], viewpoint, hiker) : null,
    },
    heatOnTheWay: beside && measureHeat(beside, found, hiker),
    fireSources,
    heatSources,
    checked,
    changes:
      earlier && combinedStatus(fireSources) === 'ok' && !lacksOutlines(fireSources)
        ? changesSince(earlier, fireLayers, found)
        : undefined,
    evacuations: ordersOf(EVACUATION_LISTS, measureZones(found, hiker)),
    closures: ordersOf(CLOSURE_LISTS, measureClosures(found, hiker)),
    air,
    warnings: [...layers.flatMap(({ warnings }) => warnings), ...trailWarnings(viewpoint)],
    origin: dated?.origin,
    now: dated ? dataNow(dated, now) : now,
  };
}

/** What is near a hiker, or near the way ahead. One in Washington is not told of a fire on the same trail in California. */
function aroundHiker(found: Survey, hiker?: Hiker): Survey {
  if (!hiker) return found;
  const [from, to] = hiker.stretch;
  const isRelevant = ({ features, index, reach, fromTrail, sideTrackMiles }: Nearby): boolean => {
    if (reach.miles <= found.radiusMiles) return true;
    if (found.area?.fire && features.properties[index].name === found.area.fire) return true;
    if (found.otherTrails?.length && (sideTrackMiles ?? Infinity) <= ON_TRAIL_MILES) return true;
    if (!fromTrail || fromTrail.mile > to || (fromTrail.stretches.at(-1)?.[1] ?? fromTrail.mile) < from) return false;
    const isAhead = (fromTrail.mile - hiker.mile) * (hiker.direction ?? 0) >= 0;
    return isAhead || (sideTrackMiles ?? fromTrail.miles) <= ON_TRAIL_MILES;
  };
  const [fires, heat, zones, closures] = [found.fires, found.heat, found.zones, found.closures].map((all) =>
    all.filter(isRelevant),
  );
  return { ...found, fires, heat, zones, closures };
}

const GROUND_STEPS = 100;

/** Points on what the report is about. */
function groundOf({ spot, trail, area }: Viewpoint, hiker?: Hiker): LonLat[] {
  if (spot && !hiker) return [spot.point];
  if (!trail) return area ? pointsOver(area.box) : [];
  const [from, to] = hiker?.stretch ?? [0, trail.route.miles];
  return Array.from({ length: GROUND_STEPS + 1 }, (_, step) =>
    trail.route.pointAt(from + ((to - from) * step) / GROUND_STEPS),
  );
}

export function toPosition([lon, lat]: LonLat): { lat: number; lon: number } {
  return { lat: round(lat, 6), lon: round(wrapLongitude(lon), 6) };
}

function sourcesOf(layers: Layer[]): SourceReport[] {
  const sources = layers.flatMap((layer) => layer.sources);
  return [...new Map(sources.map((source) => [`${source.name} ${source.status}`, source])).values()];
}

function faultsOfInputs(layers: Layer[]): SourceReport[] {
  const inPart = ({ sources: [source] }: Layer): SourceReport => ({
    ...source,
    status: 'partial',
    problem: `Part of ${source.name} could not be read.`,
  });
  return [
    ...sourcesOf(layers.filter(({ type }) => type === 'trail')).filter(hasFailed),
    ...layers.filter(({ isIncomplete }) => isIncomplete).map(inPart),
  ];
}

/** Whether heat was looked for wherever fires were, and for long enough. If not, finding none means nothing. */
function coverAsMuch(heatLayers: Layer[], fires: Checked, viewpoint: Viewpoint, hiker?: Hiker): boolean {
  const long = heatLayers.filter(({ hours = HEAT_HOURS }) => hours >= HEAT_HOURS);
  const heat = checkedPart(long, viewpoint, hiker);
  return long.length > 0 && !heat.isMissed && (!heat.isPartial || fires.isPartial);
}

/** Whether some of the land that was asked about lay beyond what was searched. */
export function isPartlyChecked({ searchStatus, checked, warnings }: Report): boolean {
  if (searchStatus === 'no-coverage' || searchStatus === 'unavailable') return false;
  return checked.isPartial || warnings.some(({ code }) => code === 'coverage-edge');
}

/** A search of one place says nothing of another. */
function searchedElsewhere(source: SourceReport): SourceReport {
  return hasAnswered(source) ? { ...source, status: 'no-coverage', problem: 'That place was not searched.' } : source;
}

/** Heat detections add to an answer, but are never a whole one. */
function statusOf(fireSources: SourceReport[], heatSources: SourceReport[]): Status {
  const status = combinedStatus(fireSources);
  if (status === 'unavailable') return heatSources.some(hasAnswered) ? 'partial' : status;
  if (status !== 'ok' || !heatSources.some(hasFailed)) return status;
  return combinedStatus(heatSources) === 'stale' ? 'stale' : 'partial';
}

function trailWarnings({
  trail,
  otherTrails = [],
  sideTracks,
  copies = 0,
  isRetraced,
  unmeasured,
}: Viewpoint): Warning[] {
  const left = sideTracks === 1 ? '1 side track was' : `${sideTracks} side tracks were`;
  return [
    ...(sideTracks > 0 ? [{ code: 'side-tracks', message: `Measured along the main line; ${left} left out.` }] : []),
    ...(copies > 0
      ? [{ code: 'line-repeated', message: `Left out ${plural(copies, 'line')} that another one repeats.` }]
      : []),
    ...(isRetraced
      ? [
          {
            code: 'line-retraced',
            message: 'Two lines follow the same ground. Both count, as a return or a second lap.',
          },
        ]
      : []),
    ...otherTrails.map(({ name }) => ({
      code: 'separate-trails',
      message: `${name} is measured apart from ${trail?.name}, in its own miles.`,
    })),
    ...unmeasured.map((title) => ({
      code: 'trail-unmeasured',
      message: `${title} was not measured: a report takes one trail.`,
    })),
  ];
}
