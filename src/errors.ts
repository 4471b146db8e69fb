export interface Warning {
  code: string;
  message: string;
}

interface Details {
  /** The next step. */
  hint: string;
  /** What an ambiguous name could have meant. */
  candidates?: string[];
  cause?: unknown;
}

/** A failure we can name. Anything else that is thrown is a bug. */
export abstract class NamedError extends Error {
  abstract readonly exitCode: 1 | 2 | 3;
  readonly code: string;
  readonly hint: string;
  readonly candidates?: string[];

  constructor(code: string, message: string, { hint, candidates, cause }: Details) {
    super(message, { cause });
    this.code = code;
    this.hint = hint;
    this.candidates = candidates;
  }

  toJSON(): { code: string; message: string; hint: string; candidates?: string[] } {
    return { code: this.code, message: this.message, hint: this.hint, candidates: this.candidates };
  }
}

/** The machine failed, or we did. */
export class SystemError extends NamedError {
  readonly exitCode = 1;
}

/** Bad usage or input. Nothing changed. */
export class UserError extends NamedError {
  readonly exitCode = 2;
}

/** A data source failed or does not cover the place. */
export class SourceError extends NamedError {
  readonly exitCode = 3;
}

export function sourceFailed(message: string, hint = 'Try again in a few minutes.'): SourceError {
  return new SourceError('source-unavailable', message, { hint });
}

export function errnoOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | null)?.code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toNamedError(error: unknown): NamedError {
  if (error instanceof NamedError) return error;
  const where = (error as NodeJS.ErrnoException | null)?.path ?? 'a file';
  switch (errnoOf(error)) {
    case 'ENOSPC':
    case 'EDQUOT':
    case 'EFBIG':
      return new SystemError('disk-full', `There is no room to write ${where}.`, {
        hint: 'Free some space and try again. RIDGETEXT_HOME moves the store to another disk.',
      });
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
    case 'ENOTDIR':
    case 'EEXIST':
      return new SystemError('not-writable', `Cannot write ${where} (${errnoOf(error)}).`, {
        hint: 'Check the folder and its permissions. RIDGETEXT_HOME moves the store elsewhere.',
      });
    default:
      return new SystemError('internal', messageOf(error), { hint: 'This is a bug. Please report it.', cause: error });
  }
}
