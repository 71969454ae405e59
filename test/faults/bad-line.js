import { once } from 'node:events';
import http from 'node:http';

/**
 * Stands in front of a stand-in on loopback. Requests that match `route` meet `faults` in order: a status with its
 * headers, `drop` (no answer), `cut` (half an answer) or `lost` (carried out, and answered with 502).
 */
export async function badLine(t, target, route, faults) {
  const left = [...faults];
  const server = http.createServer((request, response) => {
    const { method, url, headers } = request;
    const fault = route.test(`${method} ${url}`) ? left.shift() : undefined;
    const json = { 'content-type': 'application/json' };
    if (fault === 'drop') return request.destroy();
    if (fault === 'cut') return response.writeHead(200, json).write('[{"a":', () => request.socket.end());
    if (fault?.status) return response.writeHead(fault.status, { ...json, ...fault.headers }).end('{"message":"No"}');
    const pass = (answer) =>
      fault === 'lost'
        ? response.writeHead(502).end()
        : answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    request.pipe(http.request(target + url, { method, headers }, pass));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, left };
}

export const limited = (seconds) => ({ status: 429, headers: seconds === undefined ? {} : { 'retry-after': seconds } });
