import { createHash, randomBytes } from 'node:crypto'

export function newSecret(): string {
  return randomBytes(32).toString('base64url')
}

/** What is stored in a secret's place. With 256 random bits behind it, it needs no salt or slow hash. */
export function digest(secret: string): string {
  return createHash('sha256').update(secret).digest('hex')
}
