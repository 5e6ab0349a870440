import postgres, { type Sql } from 'postgres'

const INT8 = 20
/** An unreachable server is reported within this time rather than the system's two minutes. */
export const CONNECT_TIMEOUT_SECONDS = 5
/** Each connection is a Postgres process, so idle ones are given back. */
export const IDLE_TIMEOUT_SECONDS = 20

export const APPLICATION_NAME = 'lanshan'

/** The client for bulk work, COPY and LISTEN. Ids and counts stay below 2^53: int8 is a number. */
export function connectSql(url: string, connections = 12): Sql {
  return postgres(url, {
    max: connections,
    connect_timeout: CONNECT_TIMEOUT_SECONDS,
    idle_timeout: IDLE_TIMEOUT_SECONDS,
    connection: { application_name: APPLICATION_NAME, TimeZone: 'UTC' },
    onnotice: () => {},
    types: { int8: { to: INT8, from: [INT8], serialize: String, parse: Number } },
  })
}
