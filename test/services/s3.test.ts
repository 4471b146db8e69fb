import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startS3 } from '../support/engines.ts';
import { HERE } from '../support/geo.ts';
import { sampleSandbox } from '../support/sandbox.ts';
import { standInTwilio, startServe } from '../support/twilio.ts';

test('maps go to the bucket, behind signed links that expire', { timeout: 180_000 }, async () => {
  const box = sampleSandbox();
  const s3 = await startS3(box);
  const { mapUrl, path, warnings } = await box.json('render', '--trail', 'PCT', '--save');
  expect(warnings).toEqual([]);
  expect(mapUrl).toMatch(
    new RegExp(`^${s3.url}/maps/trail%20maps/[0-9a-f]{32}\\.jpg\\?X-Amz-Expires=86400&.*X-Amz-Signature=`),
  );
  const fetched = await fetch(mapUrl);
  expect(fetched.headers.get('content-type')).toBe('image/jpeg');
  expect(Buffer.from(await fetched.arrayBuffer()).equals(readFileSync(path))).toBe(true);
  for (const forged of [mapUrl.split('?')[0], mapUrl.replace('86400', '99999')])
    expect((await fetch(forged)).status).toBe(403);

  expect((await fetch((await box.json('maps'))[0].mapUrl)).status).toBe(200);
  expect(JSON.stringify(await box.session())).not.toMatch(/X-Amz|test-access/);
  const own = await box.json('render', '--trail', 'PCT', '-o', 'own.jpg');
  expect(own.warnings).toEqual([]);
  expect((await fetch(own.mapUrl)).status).toBe(200);
  expect((await box.json('doctor')).checks).toContainEqual(expect.objectContaining({ name: 'Bucket', status: 'ok' }));

  const twilio = await standInTwilio(box);
  await (await startServe(box)).post(HERE);
  const [{ MediaUrl }] = await twilio.untilMaps(1);
  expect([MediaUrl.startsWith(s3.url), (await fetch(MediaUrl)).status]).toEqual([true, 200]);

  // A week on, the sweep takes it from the bucket too.
  box.setClock(Date.now() + 8 * 86_400_000);
  await box.run('render', '--trail', 'PCT');
  expect((await fetch(mapUrl)).status).toBe(404);

  box.env.AWS_SECRET_ACCESS_KEY = 'wrong-secret';
  const refused = await box.run('render', '--trail', 'PCT', '--json');
  expect(refused.json()).toMatchObject({
    mapUrl: expect.stringMatching(/^file:/),
    warnings: [{ code: 'upload-failed' }],
  });
  expect(refused.stdout + refused.stderr).not.toContain('wrong-secret');
});
