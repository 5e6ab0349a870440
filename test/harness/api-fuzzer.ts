import fc from 'fast-check'
import type { InjectOptions } from 'fastify'
import { generateSync, type JsonSchema } from 'json-schema-faker'

type Content = Record<string, { schema: JsonSchema }>
type Values = Record<string, unknown>

/** As much of an OpenAPI operation as the fuzzer reads. */
export interface Operation {
  method: string
  path: string
  parameters?: { name: string; in: string; required?: boolean; schema: JsonSchema }[]
  requestBody?: { content: Content }
  responses: Record<string, { content?: Content }>
}

const ODD_TEXT = [
  ...['', ' ', '\0', 'a\0b', '\ud800', 'x\udc00', '\r\n', '\ufeff', '\u202e', '北京', '𠮷', '😀', 'ß', 'İ'],
  ...[
    '%',
    '_',
    '%zz',
    '\\',
    "'",
    '"',
    '(',
    '*',
    '$',
    '{}',
    '<b>',
    '=1+1',
    '__proto__',
    'constructor',
    'null',
  ],
  ...['0000-01-01T00:00:00Z', '9999-12-31T23:59:59-23:59', '* * * * *', '0 0 31 2 *', '北京, 京城', 'a => b'],
  ...['x'.repeat(300), '京'.repeat(3000), 'y '.repeat(10_000)],
]
const ODD_NUMBERS = [0, -1, 1, 0.5, 32_768, 2 ** 31 - 1, 2 ** 31, -(2 ** 31) - 1, 2 ** 53 - 1, 2 ** 53, 1e308]

const oddText = fc.constantFrom(...ODD_TEXT)
const oddNumber = fc.constantFrom(...ODD_NUMBERS)
const anything = fc.oneof(oddText, oddNumber, fc.constantFrom(undefined, null, true, [], {}, [[]], [null]))

/** A value with one part changed: mostly for one of the same type, which gets past validation. */
function mutated(value: unknown): fc.Arbitrary<unknown> {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : []
  const inside = (key: string) =>
    mutated((value as Values)[key]).map((part) =>
      Object.assign(structuredClone(value as Values), { [key]: part }),
    )
  let alike: fc.Arbitrary<unknown> = typeof value === 'number' ? oddNumber : oddText
  if (Array.isArray(value)) alike = fc.array(oddText, { maxLength: 3 })
  if (keys.length > 0) alike = fc.oneof(...keys.map(inside))
  return fc.oneof({ weight: 7, arbitrary: alike }, { weight: 1, arbitrary: anything })
}

function valid(schema: JsonSchema): fc.Arbitrary<unknown> {
  // Long values are slow to make, and come from ODD_TEXT instead.
  const options = { optionalsProbability: 0.4, useDefaultValue: false, maxLength: 24, maxItems: 3 }
  return fc.noBias(fc.nat()).map((seed) => generateSync(schema, { seed, ...options }))
}

const escaped = (value: unknown): string => encodeURIComponent(String(value).toWellFormed())

/**
 * Requests made from an operation's schemas, valid or nearly so. Every address in them is on `site`,
 * and most ids are among `ids`, those of rows that exist.
 */
export function requestsFor(operation: Operation, site: string, ids: unknown[]): fc.Arbitrary<InjectOptions> {
  function onSite(key: string, value: unknown): unknown {
    if (key === 'examples' && Array.isArray(value)) return value.map((example) => onSite('url', example))
    return key === 'url' && typeof value === 'string' ? site + value : value
  }
  const parameters = (place: string): JsonSchema => {
    const chosen = operation.parameters?.filter((parameter) => parameter.in === place) ?? []
    return {
      type: 'object',
      properties: Object.fromEntries(chosen.map(({ name, schema }) => [name, schema])),
      required: chosen.filter(({ required }) => required).map(({ name }) => name),
      additionalProperties: false,
    }
  }
  const [type, media] = Object.entries(operation.requestBody?.content ?? {})[0] ?? []
  const isJson = type === 'application/json'
  const address = oddText.map((text) => site + escaped(text))
  const document = fc
    .record({ url: address, title: anything, text: oddText, date: anything })
    .map((page) => JSON.stringify(page))
  // In a list of seeds, any other word might be taken for a host.
  const line = operation.path.includes('/seeds') ? address : fc.oneof(address, document, oddText)
  const often = (usual: fc.Arbitrary<unknown>, other: fc.Arbitrary<unknown>) =>
    fc.oneof({ weight: 3, arbitrary: usual }, { weight: 1, arbitrary: other })
  const nearly = (schema: JsonSchema) => fc.oneof(valid(schema).chain(mutated), valid(schema))

  return fc
    .record({
      id: often(fc.constantFrom(1, ...ids), fc.oneof(oddNumber, oddText.filter(Boolean))),
      query: nearly(parameters('query')),
      body:
        media && isJson
          ? nearly(media.schema)
          : fc.array(line, { maxLength: 4 }).map((lines) => lines.join('\n')),
    })
    .map(({ id, query, body }) => ({
      method: operation.method as 'GET',
      url: `${operation.path.replace(/\{\w+\}/g, escaped(id))}?${Object.entries(
        typeof query === 'object' ? (query ?? {}) : {},
      )
        .map(([name, value]) => `${escaped(name)}=${escaped(name === 'url' ? site + value : value)}`)
        .join('&')}`,
      headers: type ? { 'content-type': type } : {},
      payload: type && (isJson ? JSON.stringify(body, onSite) : (body as string)),
    }))
}
