// `npm run build`; npm also runs it after an install, before a pack and for a git dependency.
import { build } from './build.js'

build()
