import { defineConfig } from '@playwright/test'
import { systemBrowser } from './scripts/browser.js'

export default defineConfig({
  testDir: 'e2e',
  outputDir: `test-results/${process.env.LANSHAN_NEXT_DIR ?? 'pages'}`,
  globalSetup: './test/harness/global-setup.ts',
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: systemBrowser(), args: ['--disable-gpu', '--disable-quic'] },
  },
})
