// These install from the npm registry, and the git ones test the last commit.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { isFire, isTrail, ofFile } from '../support/pixels.ts';
import { sandbox, start, tempFolder } from '../support/sandbox.ts';
import { asTwilio, logOf, standInTwilio } from '../support/twilio.ts';

const TEN_MINUTES = 600_000;

async function run(program, args, options) {
  // An npm script's own settings, such as its prefix, must not leak into another npm.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|command|config_(local_)?prefix)/.test(name),
  );
  const { code, stdout, stderr } = await start(program, args, { env: Object.fromEntries(inherited), ...options }).done;
  expect(code, stderr).toBe(0);
  return stdout;
}

const SOURCES = {
  async tarball() {
    const folder = tempFolder();
    return join(
      folder,
      (await run('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: packagePath() })).trim(),
    );
  },
  git: async () => `git+${pathToFileURL(packagePath())}`,
};

test.each(Object.keys(SOURCES))(
  'a global install from %s does the main job',
  { timeout: TEN_MINUTES },
  async (source) => {
    const prefix = tempFolder();
    await run('npm', ['install', '--global', '--prefix', prefix, '--no-audit', await SOURCES[source]()], {
      cwd: prefix,
    });
    const box = sandbox({ RIDGETEXT_BASE: 'auto' });
    const { cwd, env } = box;
    const reply = JSON.parse(
      await run(join(prefix, 'bin/ridgetext'), ['chat', '--sample', '--json', 'show me wildfires near the PCT'], {
        cwd,
        env,
      }),
    );
    const picture = await ofFile(reply.maps[0]);
    expect(picture.find(isFire).count).toBeGreaterThan(3000);
    expect(picture.find(isTrail).count).toBeGreaterThan(2000);

    // Its threads start from files outside the bundle.
    const twilio = await standInTwilio(box);
    const server = start(join(prefix, 'bin/ridgetext'), ['serve', '--sample', '--port', '0'], { cwd, env });
    await expect.poll(() => logOf(server), { timeout: 30_000 }).toHaveLength(1);
    await asTwilio(`http://127.0.0.1:${logOf(server)[0].port}`).post('fires near the PCT');
    expect(await twilio.untilMaps(1)).toHaveLength(1);
  },
);

test('`npm start` on a fresh clone installs what it lacks and writes the map', { timeout: TEN_MINUTES }, async () => {
  const clone = tempFolder();
  await run('git', ['clone', '--quiet', packagePath(), clone]);
  process.env.RIDGETEXT_HOME = tempFolder();
  const stdout = await run('npm', ['start'], { cwd: clone });
  expect(existsSync(/Map: (.*)/.exec(stdout)[1])).toBe(true);
  expect(await run('git', ['status', '--porcelain'], { cwd: clone })).toBe('');
});

test.each(Object.keys(SOURCES))(
  'a project that installs from %s imports the library, with types',
  { timeout: TEN_MINUTES },
  async (source) => {
    const { cwd, env, write } = sandbox();
    write('package.json', { type: 'module' });
    await run('npm', ['install', '--no-audit', await SOURCES[source]()], { cwd });
    const example = readFileSync(packagePath('examples/water-source.mjs'), 'utf8');
    write('example.js', example);
    expect(await run(process.execPath, ['example.js'], { cwd, env })).toContain('water-1');

    write('typed.ts', `${example}\n// @ts-expect-error\nawait app.respond(42);\n`);
    write('assistant.ts', readFileSync(packagePath('test/install/typed-assistant.ts'), 'utf8'));
    write('tsconfig.json', {
      compilerOptions: { strict: true, noEmit: true, module: 'nodenext', target: 'es2022' },
      files: ['typed.ts', 'assistant.ts'],
    });
    await run(packagePath('node_modules/.bin/tsc'), [], { cwd });
    // The optional peers stay out of a default install.
    expect(
      ['playwright-core', 'maplibre-gl', 'bullmq', 'twilio', 'sql.js'].filter((name) =>
        existsSync(join(cwd, 'node_modules', name)),
      ),
    ).toEqual([]);
  },
);
