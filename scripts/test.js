// `npm test`
import { installBrowser } from './browser.js'
import { build } from './build.js'
import { install } from './install.js'
import { run } from './run.js'

install()
build()
await installBrowser()
const options = { stdio: 'inherit' }
run('vitest', ['run', '--exclude', 'test/{data,faults,install}/**'], options)
run('playwright', ['test'], options)
