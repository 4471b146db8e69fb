import { collection, NOW, serveWfigs } from './geo.ts';
import { sandbox } from './sandbox.ts';
import { serve } from './server.ts';

/** A nation with no rows is an outage, so this has one in the Gulf of Mexico, dated so that it never grows old. */
export const QUIET_FIRMS =
  'latitude,longitude,acq_date,acq_time,satellite,confidence,frp\n27,-90,2099-01-01,0000,N20,n,1\n';

/** A sandbox whose NIFC, FIRMS, NWS and list of closures are stand-ins. Unless told otherwise, they answer and list nothing. */
export async function liveSandbox({ firms = () => QUIET_FIRMS, ...layers } = {}) {
  const servers = {
    wfigs: await serveWfigs(layers),
    firms: await serve(firms),
    closures: await serve(() => collection()),
    alerts: await serve(() => collection()),
  };
  const box = sandbox({
    RIDGETEXT_URL_WFIGS: servers.wfigs.url,
    RIDGETEXT_URL_FIRMS: servers.firms.url,
    RIDGETEXT_URL_USFS_R6: servers.closures.url,
    RIDGETEXT_URL_NWS: servers.alerts.url,
  });
  box.setClock(NOW);
  return Object.assign(box, servers);
}
