export { expect, test } from '@playwright/test'
export { cleanUp } from '../test/harness/cleanup.ts'
export { type Product, runCli, startProduct } from '../test/harness/product.ts'
export { serveSite } from '../test/harness/site.ts'
