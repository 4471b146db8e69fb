import { afterAll, afterEach, inject } from 'vitest';
import { runCleanups } from './cleanup.ts';
import { skipThreadPool } from './quick-disk.ts';

// No test may pick up a real key or a developer's own settings.
for (const name of Object.keys(process.env)) {
  const isSetting = /^(RIDGETEXT|ANTHROPIC|MAPBOX|FIRMS|AFDC|TWILIO|AWS)_|^(https?|all|no)_proxy$/i.test(name);
  if (isSetting && name !== 'RIDGETEXT_TEST_DATA') delete process.env[name];
}

if (inject('inProcess')) afterAll(skipThreadPool());

afterEach(runCleanups);
