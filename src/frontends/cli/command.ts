import type { Command } from 'commander';
import type { App } from '../../app/app.ts';
import type { AppSettings } from '../../app/config.ts';
import type { Output } from './output.ts';
import { progressOnStderr } from './progress.ts';

export interface Terminal {
  output: Output;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
  /** Whether `signal` is aborted by an operating-system signal, which only a free main thread can receive. */
  hearsSignals?: boolean;
}

/** What every command's action is given. */
export interface Invocation extends Terminal {
  app: App;
  sessionId: string;
  /** The flags that `app` was opened with, from which a thread opens its own. */
  settings: AppSettings;
}

type GlobalOptions = Pick<
  AppSettings,
  | 'data'
  | 'sample'
  | 'offline'
  | 'base'
  | 'renderer'
  | 'allow'
  | 'source'
  | 'assistant'
  | 'model'
  | 'smallModel'
  | 'prompt'
> & {
  session?: string;
};

/** Sets a command's action, with the app opened for it and closed after it. `args` and `options` are commander's. */
export function onRun<Options = object>(
  command: Command,
  terminal: Terminal,
  action: (invocation: Invocation, args: string[], options: Options) => Promise<void>,
  overrides: AppSettings = {},
): Command {
  return command.action(async () => {
    const { session, ...settings } = unprotectAll(command.optsWithGlobals<GlobalOptions>());
    const app = await (await import('../../app/app.ts')).openApp({
      ...settings,
      progress: progressOnStderr(),
      ...overrides,
    });
    const sessionId = sessionIdOf(app, session);
    try {
      await action(
        { ...terminal, app, sessionId, settings },
        command.args.map(unprotect),
        unprotectAll(command.opts()) as Options,
      );
    } finally {
      await app.close();
    }
  });
}

export function sessionIdOf({ config }: App, given?: string): string {
  return given ?? config.env.RIDGETEXT_SESSION ?? 'default';
}

/** Commander takes "-121.6,47.3" for flags, but not " -121.6,47.3". */
export function protectNegativeNumbers(args: string[]): string[] {
  return args.map((arg) => (/^-\.?\d/.test(arg) ? ` ${arg}` : arg));
}

export function unprotect<T>(value: T): T {
  return typeof value === 'string' ? (value.replace(/^ (?=-\.?\d)/, '') as T) : value;
}

function unprotectAll<T extends object>(options: T): T {
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [name, unprotect(value)])) as T;
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}
