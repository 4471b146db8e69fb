import { KEEP_CLEAR, type Look, type StyleLayer } from '../../engine/store/layer.ts';
import { MOST_LABELLED, pointNames } from '../../maps/looks.ts';

const CROWD = 500;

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
    style: isFew ? [points, pointNames('#3b0f80')] : [points],
    legend: [{ label: title, styleIds: ['points'] }],
  };
}
