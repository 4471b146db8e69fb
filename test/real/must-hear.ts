// The six real days of must-hear.json, as replay folders.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataJson, dataPath, dataText } from './data.ts';

export const { days: DAYS, cases: CASES } = JSON.parse(readFileSync(dataPath('../must-hear.json'), 'utf8'));

/** Writes the day into a sandbox, with the whole PCT, and makes it the sandbox's data. */
export function withDay(box, { folder, now, fires, idPrefix = '', replace, hotspots, evacuations }) {
  if (folder) return Object.assign(box, { env: Object.assign(box.env, { RIDGETEXT_DATA: dataPath(folder) }) });
  box.write('day/scenario.json', { now, covers: [-126, 30, -113, 50] });
  cpSync(dataPath('replay/cascades-2022/trails'), join(box.cwd, 'day/trails'), { recursive: true });
  const other = replace && dataJson(replace.file).features[replace.index];
  const features = (fires ? dataJson(fires).features : [])
    .filter(({ properties }) => String(properties.attr_UniqueFireIdentifier).startsWith(idPrefix))
    .map((each) => (other && each.properties.attr_IncidentName === other.properties.attr_IncidentName ? other : each));
  box.write('day/perimeters.geojson', { type: 'FeatureCollection', features });
  if (hotspots) box.write('day/hotspots.csv', detectionsUntil(dataText(hotspots), now));
  if (evacuations) box.write('day/evacuations.geojson', dataText(evacuations));
  box.env.RIDGETEXT_DATA = 'day';
  return box;
}

function detectionsUntil(table, now) {
  const [header, ...rows] = table.trim().split(/\r?\n/);
  const [date, time] = ['acq_date', 'acq_time'].map((name) => header.split(',').indexOf(name));
  const moment = (cells) => `${cells[date]}T${cells[time].replace(':', '').padStart(4, '0').replace(/\d\d$/, ':$&')}`;
  return [header, ...rows.filter((row) => moment(row.split(',')) <= now), ''].join('\n');
}

/** Of an assessment's findings, those that are this item. */
export function findingsFor({ kind, name, mile, miles }, { findings, subject: { trail } }) {
  const isAtMile = ({ at }) => at.crossings.some(([from, to]) => from - 0.3 <= mile && mile <= to + 0.3);
  const isByMile = ({ fromTrail }) =>
    fromTrail?.miles <= 1.02 && Math.abs(trail.toTrailMile(fromTrail.mile) - mile) < 0.3;
  return findings.filter((finding) => {
    const { hazard, facts, at, shapes } = finding;
    if (kind === 'heat-near') return hazard.name === 'heat' && at.distanceMiles <= miles + 0.1;
    if (kind === 'heat-by-trail') return hazard.name === 'heat' && shapes.some(isByMile);
    if (kind === 'order' || kind === 'warning')
      return hazard.name === 'evacuation' && facts.level === kind && isAtMile(finding);
    const isNamed = hazard.name === 'wildfire' && facts.name.toUpperCase() === name.toUpperCase();
    return (
      isNamed &&
      (kind === 'inside'
        ? at.inside
        : kind === 'crossing'
          ? isAtMile(finding)
          : Math.abs(at.distanceMiles - miles) < 0.1)
    );
  });
}
