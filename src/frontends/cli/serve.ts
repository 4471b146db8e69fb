import type { Command } from 'commander';
import { numberBetween } from '../../commands/options/kinds.ts';
import type { Service } from '../serve/settings.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { parserOf } from './values.ts';

const SETTINGS = '# needs TWILIO_ACCOUNT_SID, TWILIO_AUTH_TOKEN and RIDGETEXT_PUBLIC_URL';

/** Adds `serve` and `worker`. Neither shows progress, as both write a log. */
export function addServe(program: Command, terminal: Terminal): void {
  const serve = program
    .command('serve')
    .description('answer real texts, behind a Twilio webhook')
    .option('--port <n>', 'the port to listen on', (text) => Math.floor(parserOf(numberBetween(0, 65_535))(text)), 3000)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addHelpText('after', examples(SETTINGS, 'ridgetext serve --port 8080  # needs those settings'));
  onRun<{ host: string; port: number }>(
    serve,
    terminal,
    async (invocation, _, address) =>
      (await import('../serve/serve.ts')).serve(await serviceOf(invocation), address, invocation.signal),
    { progress: undefined },
  );

  const worker = program
    .command('worker')
    .description('answer the texts that `serve` puts in Redis')
    .addHelpText('after', examples(SETTINGS, 'RIDGETEXT_STORE=redis://localhost ridgetext worker  # needs Redis too'));
  onRun(
    worker,
    terminal,
    async (invocation) => (await import('../serve/serve.ts')).work(await serviceOf(invocation), invocation.signal),
    {
      progress: undefined,
    },
  );
}

async function serviceOf({ app, settings, output }: Invocation): Promise<Service> {
  const service = await (await import('../serve/settings.ts')).readService(app, settings, (line) => output.json(line));
  output.isLog = true;
  return service;
}
