import { expect, test } from 'vitest';
import { findTrailKey, findTrailMile } from '../../../src/places/trails/names/mile.ts';

test.each([
  ['camped pct mm 1502 nobo', 'pct', [1502], 'mm 1502'],
  ['near mile 1,502.', undefined, [1502], 'mile 1,502'],
  ['mi 702.2, smoky', undefined, [702.2], 'mi 702.2'],
  ['mile marker #88', undefined, [88], 'mile marker #88'],
  ['PCT 1502', 'pct', [1502], 'PCT 1502'],
  ['AT 1025 sobo', 'at', [1025], 'AT 1025'],
  ['sobo 1502', undefined, [1502], 'sobo 1502'],
  ['john muir trail at 110', 'jmt', [110], 'john muir trail at 110'],
  ['btwn 1480.5, 1502.0 pct', 'pct', [1480.5, 1502], 'btwn 1480.5, 1502.0'],
  ['between 45.5, 110.2 on the azt', 'azt', [45.5, 110.2], 'between 45.5, 110.2'],
  ['miles 1400-1450', undefined, [1400, 1450], 'miles 1400-1450'],
  ['mile 45.5 to mile 60.2', undefined, [45.5, 60.2], 'mile 45.5 to mile 60.2'],
  ['voy en la milla 702,5 del pct', 'pct', [702.5], 'milla 702,5'],
  ['mm 300 and 20 miles to go', undefined, [300], 'mm 300'],
  ['actually at mile 12', undefined, [12], 'mile 12'],
])('%s', (message, trail, miles, text) => {
  expect(findTrailMile(message)).toEqual({ trail, miles, text });
});

test.each([
  'pct w/in 15mi',
  'pct 15 mi either side',
  'pct 20 miles',
  'did 20 miles 3 days running',
  'nobo 3 days',
  'pct 12/25',
  'between 3 and 5 pm',
  'at 1500',
  'pct 11S 384410 4048900',
  '18S UJ 2348 0648 on the AT',
  'pct 44.1, -121.8',
  'inreachlink.com/mm412',
])('no trail mile in %s', (message) => {
  expect(findTrailMile(message)).toBeUndefined();
});

test.each([
  ['on the AT', 'at'],
  ['Appalachian National Scenic Trail', 'at'],
  ['CT or cdt', 'ct'],
  ['pacific crest trail', 'pct'],
  ['actually I am at camp', undefined],
  ['FIRES AT THE PASS', undefined],
  ['inreachlink.com/pct', undefined],
  ['AT mile 1000', 'at'],
  ['AT NOBO mile 1000', 'at'],
  ['milla 1000 del AT', 'at'],
  ['a.t. mile 1000', 'at'],
  ['IM AT AT MILE 1000', 'at'],
  ['MILE 1000 ON THE AT', 'at'],
  ['AT mile 1000, did the PCT last year', 'at'],
  ['at', 'at'],
  ['at mile 1000', undefined],
  ['At mile 1000', undefined],
  ['im at at mile 1000', undefined],
  ['AT MILE 1000', undefined],
  ["I'M AT MILE 1000. Sent from my iPhone", undefined],
  ['AT MILE 1000. Sent from my iPhone', undefined],
  ['WHERE IS THE FIRE AT', undefined],
  ['fires AT mile 300 of the PCT', 'pct'],
  ['no AT&T signal', undefined],
  ['y a-t-il des feux', undefined],
  ['I saw that. Then left', undefined],
])('the trail in "%s" is %s', (message, key) => {
  expect(findTrailKey(message)).toBe(key);
});
