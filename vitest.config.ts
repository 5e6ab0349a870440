import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{lib,workers,app,test}/**/*.test.ts'],
    globalSetup: 'test/harness/global-setup.ts',
    setupFiles: 'test/harness/setup.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
