import { NOW, serveWfigs } from './geo.ts';
import { sandbox } from './sandbox.ts';
import { serve } from './server.ts';

export const QUIET_FIRMS = 'latitude,longitude,acq_date,acq_time,satellite,confidence,frp\n';

/** A sandbox whose NIFC and FIRMS are stand-ins. Unless told otherwise, they answer and list nothing. */
export async function liveSandbox({ firms = () => QUIET_FIRMS, ...layers } = {}) {
  const servers = { wfigs: await serveWfigs(layers), firms: await serve(firms) };
  const box = sandbox({ RIDGETEXT_URL_WFIGS: servers.wfigs.url, RIDGETEXT_URL_FIRMS: servers.firms.url });
  box.setClock(NOW);
  return Object.assign(box, servers);
}
