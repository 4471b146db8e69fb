/** Worst first, each with its other spellings. */
const SPELLINGS = {
  emergency: 'emerg',
  alert: '',
  fatal: 'ftl panic dpanic',
  critical: 'crit crt',
  error: 'err erro eror severe fail',
  warn: 'warning wrn',
  notice: '',
  info: 'inf information informational',
  debug: 'dbg debu dbug fine verbose vrb',
  trace: 'trc trce finer finest silly',
};

export const LOG_LEVELS = Object.keys(SPELLINGS);
export const NO_LEVEL = 'unknown';

const BY_SPELLING = new Map(
  Object.entries(SPELLINGS).flatMap(([level, others]) =>
    `${level} ${others}`
      .trim()
      .split(' ')
      .map((spelling) => [spelling, level] as const),
  ),
);
const ERRORS = new Set(LOG_LEVELS.slice(0, LOG_LEVELS.indexOf('error') + 1));
const SYSLOG = ['emergency', 'alert', 'critical', 'error', 'warn', 'notice', 'info', 'debug'];
const PINO = ['trace', 'debug', 'info', 'warn', 'error', 'fatal'];
const PYTHON = ['debug', 'info', 'warn', 'error', 'critical'];
const MONOLOG = ['debug', 'info', 'warn', 'error', 'critical', 'emergency'];

export function isError(level = ''): boolean {
  return ERRORS.has(level);
}

export function knownLevel(word: string): string | undefined {
  return BY_SPELLING.get(word.toLowerCase());
}

/** Reads a field that is known to hold a level, so a level name that we do not know is kept as it is. */
export function levelOfField(value: unknown, key = 'level'): string | undefined {
  if (typeof value === 'number') return levelOfNumber(value, key);
  if (typeof value !== 'string' || value.length > 40) return undefined;
  const word = value.trim().toLowerCase();
  if (/^\d+(\.0+)?$/.test(word)) return levelOfNumber(Number(word), key);
  return knownLevel(word) ?? levelOfLetter(word) ?? (/^[a-z]{2,12}$/.test(word) ? word : undefined);
}

function levelOfNumber(value: number, key: string): string | undefined {
  if (key === 'levelno') return PYTHON[Math.floor(value / 10) - 1];
  // OpenTelemetry has pino's names, with four numbers for each.
  if (key === 'severitynumber') return PINO[Math.floor((value - 1) / 4)];
  if (value >= 100) return MONOLOG[Math.floor(value / 100) - 1];
  return value < 10 ? SYSLOG[value] : PINO[Math.floor(value / 10) - 1];
}

export function levelOfLetter(letter: string): string | undefined {
  return letter.length === 1 ? PINO['tdiwef'.indexOf(letter.toLowerCase())] : undefined;
}

export function levelOfPriority(priority: number): string {
  return SYSLOG[priority % 8];
}

export function levelOfStatus(status: number): string {
  if (status >= 500) return 'error';
  return status >= 400 ? 'warn' : 'info';
}
