export type UnreadableReason = 'unsupported' | 'encrypted' | 'scanned' | 'broken' | 'too-large' | 'timeout'

/** A resource that gives no text. The message is a sentence for the operator. */
export class UnreadableError extends Error {
  override readonly name = 'UnreadableError'

  constructor(
    readonly reason: UnreadableReason,
    message: string,
  ) {
    super(message)
  }
}

export function encrypted(): UnreadableError {
  return new UnreadableError('encrypted', 'The file is encrypted and needs a password.')
}
