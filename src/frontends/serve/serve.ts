import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errnoOf, UserError } from '../../base/errors.ts';
import { MINUTE, SECOND } from '../../base/time.ts';
import { bullRunner, startWorker } from './bull.ts';
import { localRunner } from './local-runner.ts';
import { routes } from './routes.ts';
import type { Service } from './settings.ts';

/** Runs until the signal. */
export async function serve(
  service: Service,
  { host, port }: { host: string; port: number },
  signal: AbortSignal,
): Promise<void> {
  const { redisUrl } = service.app.config;
  await getReady(service);
  // The model's client is slow to load, and the first text to need it may be an emergency.
  if (service.app.model) await import('../../engine/turn/model/api.ts');
  if (service.app.model?.small)
    (await import('../../engine/turn/model/trial.ts')).keepWarm(service.assistant, service.app.model, signal);
  const runner = redisUrl ? bullRunner(service, redisUrl) : localRunner(service, signal);
  const server = createServer({ requestTimeout: 15 * SECOND }, routes(service, runner));
  try {
    await once(server.listen(port, host), 'listening').catch((error) => {
      throw new UserError('cannot-listen', `Cannot listen on ${host}, port ${port} (${errnoOf(error)}).`, {
        hint: 'Choose another --port or --host.',
      });
    });
    // Only once the port is ours: a second server started by mistake must not answer the first one's texts.
    await runner.resume?.();
    service.log('listening', {
      host,
      port: (server.address() as AddressInfo).port,
      webhook: `${service.publicUrl}/sms`,
    });
    await untilStopped(service, signal);
  } finally {
    await new Promise((resolve) => server.close(resolve));
    await runner.close();
  }
}

/** Runs until the signal. */
export async function work(service: Service, signal: AbortSignal): Promise<void> {
  const { redisUrl } = service.app.config;
  if (!redisUrl) {
    throw new UserError('bad-setting', 'A worker needs a Redis store.', {
      hint: 'Set RIDGETEXT_STORE=redis://HOST, or run `ridgetext serve` alone, which answers texts itself.',
    });
  }
  await getReady(service);
  const stop = await startWorker(service, redisUrl, signal);
  service.log('working', { turnsAtOnce: service.turnsAtOnce, threads: service.threads });
  await untilStopped(service, signal);
  await stop();
}

/** A bad store or replay folder is better found now than by the first hiker. */
async function getReady({ app }: Service): Promise<void> {
  await Promise.all([app.store.check(), app.feeds()]);
}

/** Sweeps out expired data until the signal. Ordinary use sweeps too, but an idle service must still delete on time. */
async function untilStopped({ app, log }: Service, signal: AbortSignal): Promise<void> {
  const sweep = (): Promise<unknown> => Promise.allSettled([app.store.backend.sweep(), app.mapFiles.sweep()]);
  const timer = setInterval(sweep, 10 * MINUTE);
  await sweep();
  if (!signal.aborted) await once(signal, 'abort');
  clearInterval(timer);
  log('stopping');
}
