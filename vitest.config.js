import { defineConfig } from 'vitest/config';

const suite = (name, include, exclude = []) => ({
  test: { name, include, exclude, setupFiles: ['test/support/setup.ts'], testTimeout: 60_000, hookTimeout: 120_000 },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      suite('unit', ['test/**/*.test.{ts,tsx}'], ['test/{real,install,services}/**']),
      suite('real', ['test/real/**/*.test.ts']),
      suite('services', ['test/services/**/*.test.ts']),
      suite('install', ['test/install/**/*.test.ts']),
    ],
  },
});
