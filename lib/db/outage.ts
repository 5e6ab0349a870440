/** Codes of the system, of Postgres (classes 08, 53 and 57P) and of both clients. */
const OUTAGE_CODE =
  /^(ECONNREFUSED|ECONNRESET|ETIMEDOUT|EHOSTUNREACH|ENOTFOUND|EAI_AGAIN|EPIPE|CONNECT(ION)?_\w+|08\d{3}|53300|57P0\d|P100[128]|P1017)$/
/** node-postgres gives these no code, and Prisma passes them on. */
const OUTAGE_MESSAGE =
  /^Connection terminated|timeout exceeded when trying to connect|the database system is (starting|shutting)/

/** Whether `error` says that a server is away, so that trying again later may succeed. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false
  const { code } = error as NodeJS.ErrnoException
  return OUTAGE_CODE.test(code ?? '') || OUTAGE_MESSAGE.test(error.message) || isOutage(error.cause)
}
