import { createServer } from 'node:http';
import { afterTest } from './cleanup.ts';

/** Makes a reply with a status or headers. Anything else a handler returns is a 200 body. */
export class Reply {
  constructor(status, body = '', headers = {}) {
    Object.assign(this, { status, body, headers });
  }
}

/** A loopback server. A handler that returns nothing is left to answer through `response`, or never. */
export async function serve(handler) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = Buffer.concat(await incoming.toArray()).toString();
    const url = new URL(incoming.url, 'http://127.0.0.1');
    const request = {
      url,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      headers: incoming.headers,
      body,
    };
    requests.push(request);
    const answer = await stand.handler(request, response);
    if (answer === undefined) return;
    const reply = answer instanceof Reply ? answer : new Reply(200, answer);
    const isRaw = typeof reply.body === 'string' || reply.body instanceof Uint8Array;
    response.writeHead(reply.status, { ...(!isRaw && { 'content-type': 'application/json' }), ...reply.headers });
    response.end(isRaw ? reply.body : JSON.stringify(reply.body));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  afterTest(() => {
    server.closeAllConnections();
    server.close();
  });
  const stand = { url: `http://127.0.0.1:${server.address().port}`, requests, handler };
  return stand;
}
