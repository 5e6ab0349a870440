import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { MIGRATIONS_FOLDER } from '../db/migrate.ts'

/** The index, which the triggers on `pages` rebuild. A restore leaves these tables alone. */
const DERIVED = [
  'segments',
  'indexed_pages',
  'page_changes',
  'index_leases',
  'index_faults',
  'index_state',
  'site_templates',
  'analyses',
]
/** A backup file must not be a way to log in. */
const LOGIN_STATE = ['admin_sessions', 'setup_links', 'login_attempts', 'cookie_secrets']
/** An instance that was only started and looked at has rows here, and still counts as empty. */
const SELF_FILLING = ['overview_samples', 'searches']

/**
 * Lanshan's tables, each after those that it refers to. They are read from the migrations because
 * the database may hold another program's tables too, which are neither copied nor emptied.
 */
export function ownTables(): string[] {
  return readdirSync(MIGRATIONS_FOLDER)
    .sort()
    .map((name) => readFileSync(join(MIGRATIONS_FOLDER, name), 'utf8'))
    .flatMap((script) => [...script.matchAll(/^CREATE (?:UNLOGGED )?TABLE "?(\w+)/gim)])
    .map(([, name]) => name)
}

export function replacedTables(): string[] {
  return ownTables().filter((name) => !DERIVED.includes(name))
}

export function copiedTables(): string[] {
  return replacedTables().filter((name) => !LOGIN_STATE.includes(name))
}

export function operatorTables(): string[] {
  return copiedTables().filter((name) => !SELF_FILLING.includes(name))
}
