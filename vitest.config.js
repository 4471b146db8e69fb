import { defineConfig } from 'vitest/config';

const suite = (name, include, options) => ({
  test: {
    name,
    include,
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 60_000,
    chaiConfig: { truncateThreshold: 600 },
    hookTimeout: 120_000,
    ...options,
  },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: ['test/support/bundle-first.ts'],
    projects: [
      suite('unit', ['test/**/*.test.{ts,tsx}'], {
        exclude: ['test/{real,install,services}/**'],
        // A worker loads src/ once for all its files, and runs commands itself. The other suites run the bundle.
        isolate: false,
        provide: { inProcess: true },
        globalSetup: ['test/support/in-memory.ts'],
        // One more than the other suites, to use the time that tests of deadlines spend waiting.
        maxWorkers: 3,
        // With every core busy, the time that V8 spends collecting garbage is taken from the tests.
        execArgv: ['--min-semi-space-size=32', '--max-semi-space-size=64'],
        sequence: { groupOrder: 1 },
      }),
      suite('real', ['test/real/**/*.test.ts']),
      // The load tests time a server, and a browser beside them would be timed too.
      suite('services', ['test/services/**/*.test.ts'], { fileParallelism: false }),
      suite('install', ['test/install/**/*.test.ts']),
    ],
  },
});
