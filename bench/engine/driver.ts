// Runs one measurement of the engine in this process, and prints it as JSON.
import { indexCorpus, indexMadeUpPages, writeVariants } from './indexing.ts'
import { timeClasses, timeMix } from './searching.ts'

const TASKS = { indexCorpus, indexMadeUpPages, writeVariants, timeClasses, timeMix }
const [task, request] = process.argv.slice(2)
console.log(JSON.stringify(await TASKS[task as keyof typeof TASKS](JSON.parse(request))))
