import { KEEP_CLEAR, type Look, type StyleLayer } from '../../store/layer.ts';

/** More names than this would hide the points. */
const MOST_LABELLED = 40;
const CROWD = 500;

const NAMES: StyleLayer = {
  id: 'point-names',
  type: 'symbol',
  layout: {
    'text-field': ['get', 'name'],
    'text-size': 20,
    'text-variable-anchor': ['top', 'bottom', 'left', 'right'],
    'text-radial-offset': 0.8,
  },
  paint: { 'text-color': '#3b0f80', 'text-halo-color': '#ffffff', 'text-halo-width': 2 },
};

export function pointsLook(title: string, count: number): Look {
  const isFew = count <= MOST_LABELLED;
  const points: StyleLayer = {
    id: 'points',
    type: 'circle',
    metadata: KEEP_CLEAR,
    paint: {
      'circle-color': '#5b21b6',
      'circle-radius': isFew ? 10 : count > CROWD ? 4 : 7,
      'circle-stroke-color': '#ffffff',
      'circle-stroke-width': count > CROWD ? 0.75 : 1.5,
    },
  };
  return {
    type: 'points',
    style: isFew ? [points, NAMES] : [points],
    legend: [{ label: title, styleIds: ['points'] }],
  };
}
