// `npm start`
import { build } from './build.js'
import { install } from './install.js'

install()
build()
process.argv.splice(2, 0, 'start')
await import('../dist/lib/cli/main.js')
