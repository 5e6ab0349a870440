/** Above this share of its time at work, a process is making requests wait. */
export const SATURATED = 0.85
/** A new process costs a second of processor time, which a short burst would not repay. */
const GROW_AFTER_SAMPLES = 3
const SHRINK_AFTER_SAMPLES = 30
/** One fewer must be able to carry the load at this share of its time. */
const COMFORTABLE = 0.5
/** Each process has its own dictionary and cache of postings. */
const BYTES_PER_PROCESS = 2e9

export function mostProcesses(cores: number, memoryBytes: number): number {
  return Math.max(1, Math.min(cores, Math.floor(memoryBytes / BYTES_PER_PROCESS)))
}

/** `loads` is the summed load of the processes in each second since their number last changed. */
export function resize(loads: number[], processes: number, most: number): 'grow' | 'shrink' | undefined {
  function lasted(samples: number, holds: (load: number) => boolean): boolean {
    return loads.length >= samples && loads.slice(-samples).every(holds)
  }
  if (processes < most && lasted(GROW_AFTER_SAMPLES, (load) => load > SATURATED * processes)) return 'grow'
  if (lasted(SHRINK_AFTER_SAMPLES, (load) => load < COMFORTABLE * (processes - 1))) return 'shrink'
  return undefined
}

export const LOADS_KEPT = SHRINK_AFTER_SAMPLES
