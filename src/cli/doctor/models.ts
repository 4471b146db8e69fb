// Looking a model up tries the key and the id, and costs nothing.
import type { Config } from '../../config.ts';
import type { Invocation } from '../command.ts';
import type { Check, Verdict } from './check.ts';

export const MODEL_CHECKS: Check[] = [
  modelCheck('Model', 'RIDGETEXT_MODEL', ({ model }) => model),
  modelCheck('Small model', 'RIDGETEXT_SMALL_MODEL', ({ smallModel }) => smallModel),
];

function modelCheck(name: string, setting: string, idOf: (config: Config) => string | undefined): Check {
  async function run({ app: { model, config, services }, signal }: Invocation): Promise<Verdict> {
    const [id, apiKey] = [idOf(config), config.keys.anthropic];
    if (!apiKey) return { status: 'unset', detail: 'no key, so the keyword responder answers' };
    if (!model) return { status: 'skipped', detail: 'offline, so the keyword responder answers' };
    if (!id) return { status: 'unset', detail: 'turned off' };
    const { lookUpModel } = await import('../../agent/model/api.ts');
    const settings = { apiKey, baseUrl: config.anthropicUrl, http: services.http };
    await lookUpModel(settings, id, { signal, timeout: config.requestTimeoutMs });
    return { status: 'ok', detail: `${id} exists, and the key is accepted` };
  }
  return { name, run, hint: `Check ${setting}, ANTHROPIC_API_KEY, any ANTHROPIC_BASE_URL and your connection.` };
}
