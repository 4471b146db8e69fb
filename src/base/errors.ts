import { listOf, quoted } from './text.ts';

export interface Warning {
  code: string;
  message: string;
}

export function distinct(warnings: Warning[]): Warning[] {
  return [...new Map(warnings.map((warning) => [warning.message, warning])).values()];
}

interface ErrorDetails {
  /** The next step. */
  hint?: string;
  /** A next step that needs a flag, a command or a setting, and so is not for someone who texts. @internal */
  operatorHint?: string;
  /** What an ambiguous name could have meant. */
  candidates?: string[];
  cause?: unknown;
}

/** A failure we can name. Anything else that is thrown is a bug. */
export abstract class NamedError extends Error {
  /** @internal */
  abstract readonly exitCode: 1 | 2 | 3;
  readonly code: string;
  readonly hint: string;
  /** @internal */
  readonly hintForAnyone: string;
  readonly candidates?: string[];

  constructor(code: string, message: string, { hint = '', operatorHint, candidates, cause }: ErrorDetails) {
    super(message, { cause });
    this.code = code;
    this.hint = [hint, operatorHint].filter(Boolean).join(' ');
    this.hintForAnyone = hint;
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

/** Bad usage or input. Nothing changed. A source or a tool may throw it to tell the model what to do next. */
export class UserError extends NamedError {
  /** @internal */
  readonly exitCode = 2;
}

/** A data source failed or does not cover the place. */
export class SourceError extends NamedError {
  readonly exitCode = 3;
}

export class Ambiguous extends UserError {
  /** The words that could mean several things. */
  readonly words: string;

  constructor(words: string, candidates: string[]) {
    super('ambiguous-place', `${quoted(words)} could be ${listOf(candidates, 'or')}.`, {
      hint: 'Which one do you mean?',
      candidates,
    });
    this.words = words;
  }
}

export function sourceFailed(message: string, hint = 'Try again in a few minutes.'): SourceError {
  return new SourceError('source-unavailable', message, { hint });
}

/** A `catch` handler for optional work: it ignores a NamedError, and rethrows a bug. */
export function ignoreNamed(error: unknown): undefined {
  if (!(error instanceof NamedError)) throw error;
}

export function errnoOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | null)?.code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const NO_ROOM = /^E(NOSPC|DQUOT|FBIG)$/;
const BAD_PLACE = /^E(ACCES|PERM|ROFS|NOTDIR|ISDIR|EXIST|LOOP|NAMETOOLONG)$/;

function isBadPlace(error: unknown): boolean {
  // Making a folder fails with ENOENT beneath a link to a drive that is not there.
  const { code = '', syscall } = Object(error) as NodeJS.ErrnoException;
  return BAD_PLACE.test(code) || (code === 'ENOENT' && syscall === 'mkdir');
}

/** File-system errors are blamed on the store: code that uses a user's own file names its errors itself. */
export function toNamedError(error: unknown): NamedError {
  if (error instanceof NamedError) return error;
  const { code = '', path = 'the store', syscall } = Object(error) as NodeJS.ErrnoException;
  if (NO_ROOM.test(code)) {
    return new SystemError('disk-full', `There is no room to write ${path}.`, {
      hint: 'Free some space and try again. RIDGETEXT_HOME moves the store to another disk.',
    });
  }
  if (isBadPlace(error)) {
    return new SystemError('not-writable', `Cannot use ${path} (${code}).`, {
      hint: 'Check the folder and its permissions. RIDGETEXT_HOME moves the store elsewhere.',
    });
  }
  if (syscall || code === 'EIO') {
    return new SystemError('io-error', `Cannot use ${path} (${code}).`, {
      hint: 'Check the disk, and try again.',
      cause: error,
    });
  }
  return new SystemError('internal', messageOf(error), { hint: 'This is a bug. Please report it.', cause: error });
}

/** A failure to write where the user said to, which has nothing to do with the store. */
export function toOutputError(error: unknown, path: string): NamedError {
  if (error instanceof NamedError) return error;
  const code = errnoOf(error) ?? '';
  if (NO_ROOM.test(code)) {
    return new SystemError('disk-full', `There is no room to write ${path}.`, {
      hint: 'Free some space, or write it to another disk.',
    });
  }
  if (!isBadPlace(error)) return toNamedError(Object.assign(Object(error), { path }));
  const reasons: Record<string, string> = {
    EACCES: 'permission is denied',
    EPERM: 'permission is denied',
    EROFS: 'the disk is read-only',
    EISDIR: 'it is a folder',
    ENAMETOOLONG: 'the name is too long',
  };
  return new UserError('bad-output', `Cannot write ${path}: ${reasons[code] ?? 'part of the path is not a folder'}.`, {
    hint: 'Name a place in a folder that you can write to. Missing folders are made.',
  });
}

/** A NamedError as plain data, because an error loses its class and its fields between threads. */
export type SerializedError = Pick<NamedError, 'exitCode' | 'code' | 'message' | 'hint' | 'candidates' | 'cause'>;

export function serializeError(error: unknown): SerializedError {
  const named = toNamedError(error);
  return { ...named.toJSON(), exitCode: named.exitCode, cause: named.cause instanceof Error ? named.cause : undefined };
}

export function deserializeError({ exitCode, code, message, ...details }: SerializedError): NamedError {
  return new { 1: SystemError, 2: UserError, 3: SourceError }[exitCode](code, message, details);
}
