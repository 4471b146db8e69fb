import { toNamedError } from '../../../base/errors.ts';
import type { Invocation } from '../command.ts';

export interface CheckResult {
  /** Only "failed" is a fault. */
  status: 'ok' | 'unset' | 'skipped' | 'failed';
  detail: string;
  /** The next step. */
  hint?: string;
}

export interface DoctorCheck {
  name: string;
  /** Throwing fails the check. Undefined leaves the check off the list. */
  run(invocation: Invocation): Promise<CheckResult | undefined> | CheckResult | undefined;
  /** The next step when it throws, if the error's own would not do. */
  hint?: string;
}

export type Diagnosis = CheckResult & { name: string };

export async function runChecks(checks: DoctorCheck[], invocation: Invocation): Promise<Diagnosis[]> {
  const findings = await Promise.all(
    checks.map(async ({ name, run, hint }): Promise<Diagnosis[]> => {
      try {
        const verdict = await run(invocation);
        return verdict ? [{ name, ...verdict }] : [];
      } catch (thrown) {
        invocation.signal.throwIfAborted();
        const error = toNamedError(thrown);
        return [{ name, status: 'failed', detail: error.message, hint: hint ?? error.hint }];
      }
    }),
  );
  return findings.flat();
}
