import type { Command } from 'commander';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';

export function addDoctor(program: Command, terminal: Terminal): void {
  const command = program
    .command('doctor')
    .description('check the keys, the store, the renderer and each source')
    .addHelpText('after', examples('ridgetext doctor --sample', 'ridgetext doctor --offline --json'));
  onRun(command, terminal, doctor);
}

async function doctor(invocation: Invocation): Promise<void> {
  const [{ runChecks }, { MACHINE_CHECKS }, { sourceChecks }, { describeFindings }] = await Promise.all([
    import('./doctor/check.ts'),
    import('./doctor/machine.ts'),
    import('./doctor/sources.ts'),
    import('./doctor/describe.ts'),
  ]);
  const [machine, sources] = await Promise.all([
    runChecks(MACHINE_CHECKS, invocation),
    runChecks(sourceChecks(invocation.app), invocation),
  ]);
  const checks = [...machine, ...sources];
  const failed = checks.find(({ status }) => status === 'failed');
  const { output } = invocation;
  output.result({ ok: !failed, checks }, () => describeFindings(checks, output.paint));
  if (failed) process.exitCode = machine.includes(failed) ? 1 : 3;
}
