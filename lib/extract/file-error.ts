const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'Permission to read it is denied.',
}

/** Why a file could not be read, as a sentence. */
export function describeFileError(error: unknown): string {
  const { code = '', message, path } = error as NodeJS.ErrnoException
  // Archives made on Windows unpack to such names, which cannot be opened once they have been decoded.
  if (code === 'ENOENT' && path?.includes('\ufffd')) return 'Its name is not in UTF-8: rename it.'
  return CAUSES[code] ?? message
}
