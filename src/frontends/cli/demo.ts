import type { Command } from 'commander';
import { wrap } from '../../base/text.ts';
import { newSession } from '../../engine/store/session.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';

const TEXT = 'show me wildfires near the PCT';
const SESSION = 'demo';

export function addDemo(program: Command, terminal: Terminal): void {
  const command = program
    .command('demo')
    .description('one exchange on the sample; needs no key and no network')
    .addHelpText('after', examples('ridgetext demo'));
  onRun(command, terminal, demo, { sample: true, data: undefined, offline: true });
}

async function demo({ app, output, signal }: Invocation): Promise<void> {
  const [{ respond }, { describeOutcome, describeCall, describeSmsSize }] = await Promise.all([
    import('../../engine/turn/respond.ts'),
    import('../chat/summary.ts'),
  ]);
  const { bold, cyan, dim, green } = output.paint;
  const lines = [`${cyan.bold('You')}\n  ${TEXT}\n`];
  // A reply depends on what the session was already told, so each demo starts afresh.
  await app.store.repair(SESSION, (session) => {
    const { name, turnCounter } = session;
    Object.assign(session, newSession(), { name, turnCounter, told: undefined });
  });
  const reply = await respond({ ...app, model: undefined }, SESSION, TEXT, {
    signal,
    onEvent: (event) =>
      event.type === 'tool-end' &&
      lines.push(`  ${describeCall(event.outcome)}\n    ${dim(describeOutcome(event.outcome))}`),
  });
  const run = process.env.npm_lifecycle_event === 'start' ? 'node bin/ridgetext.js' : 'ridgetext';
  lines.push(
    `\n${green.bold('RidgeText')} ${dim(`(${describeSmsSize(reply.parts)})`)}`,
    `${wrap(reply.parts.join('\n'), 78, '  ')}\n`,
    ...reply.maps.map((path) => `${bold('Map:')} ${path}`),
    `\nThose fires are invented. ${bold('Try next:')}`,
    `  ${run} chat --sample      ${dim('text with it yourself')}`,
    `  ${run} chat               ${dim('live fires; needs a network')}`,
    `  ${run} --help             ${dim('maps and reports for scripts')}`,
    'Set ANTHROPIC_API_KEY, and Claude answers in place of the keyword responder.',
  );
  output.result(reply, () => lines.join('\n'));
}
