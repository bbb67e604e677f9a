import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['__tests__/**/*.test.ts'],
    globalSetup: '__tests__/support/programs.ts',
    setupFiles: 'sandbox/runner/loopback-only.mjs',
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // Loading the action and the sandbox again for each file would take a third of the time.
    isolate: false,
    maxWorkers: '100%',
  },
})
