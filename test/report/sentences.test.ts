import { expect, test } from 'vitest';
import { PLAIN_ENGLISH } from '../../src/languages/words.ts';
import { fireSentences } from '../../src/report/facts/fire-sentence.ts';
import { sampleSandbox } from '../support/sandbox.ts';

test('even the shortest sentence says that a far fire lies beside the trail ahead', async () => {
  const { details } = await sampleSandbox().call('fire_report', { location: 'PCT mile 2400', heading: 'north' });
  const fire = {
    ...details.report.fires[0],
    crossings: [],
    distanceMiles: 29,
    trailDistanceMiles: 1.9,
    trailMile: 2450,
  };
  const shortest = (milesAhead) => fireSentences({ ...fire, milesAhead }, details.report, PLAIN_ENGLISH).at(-1);
  expect(shortest(50)).toContain('1.9 mi from trail mi 2450 (50 mi ahead)');
  expect(shortest(-5)).not.toContain('trail mi');
});
