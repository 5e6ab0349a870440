import { createRequire } from 'node:module'
import { dirname } from 'node:path'

/** The folder that holds Lanshan's package.json, whether this runs from source or from dist/. */
export const packageRoot: string = dirname(createRequire(import.meta.url).resolve('lanshan/package.json'))
