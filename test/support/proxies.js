// Real proxies on loopback. Each marks the requests that it carries, and keeps their text.
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';

/** A test's proxy never leaves the machine. */
function dial(host, port) {
  if (!['127.0.0.1', 'localhost'].includes(host)) return Promise.reject(new Error('Not on loopback'));
  const socket = net.connect({ host: '127.0.0.1', port }).unref();
  return once(socket, 'connect').then(() => socket);
}

async function listen(server, proxy, scheme) {
  const clients = new Set();
  server.on('connection', (client) => clients.add(client.unref().on('error', () => {})));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address();
  return Object.assign(proxy, {
    url: (login) => `${scheme}://${login ? `${login}@` : ''}127.0.0.1:${port}`,
    stop() {
      server.close();
      for (const client of clients) client.destroy();
    },
  });
}

/** Adds `Via` to each request in a tunnel, so that the app can say which way it came. */
function join(proxy, name, client, upstream) {
  client.on('data', (chunk) => {
    const text = chunk.toString('latin1');
    proxy.carried += text;
    if (text.includes('kill-the-proxy')) return proxy.stop();
    upstream.write(text.replace(/^(\w+ \S+ HTTP\/1\.1\r\n)/, `$1Via: ${name}\r\n`), 'latin1');
  });
  client.on('close', () => upstream.destroy()).on('end', () => upstream.end());
  upstream.on('error', () => client.destroy()).pipe(client);
}

/** With `reaches: false` it is a proxy elsewhere, which has no way to this machine's loopback. */
export function startHttpProxy(name, login, { reaches = true } = {}) {
  const proxy = { carried: '' };
  const admits = ({ headers }) => !login || headers['proxy-authorization'] === `Basic ${btoa(login)}`;
  const server = http.createServer((request, response) => {
    if (!admits(request)) return response.writeHead(407, { 'proxy-authenticate': 'Basic realm="proxy"' }).end();
    if (URL.parse(request.url)?.hostname !== '127.0.0.1') return response.writeHead(502).end();
    const headers = { ...request.headers, via: name };
    delete headers['proxy-authorization'];
    const onward = http.request(request.url, { method: request.method, headers, agent: false }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  server.on('connect', async (request, client) => {
    if (!admits(request)) return client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const upstream = reaches && (await dial(...request.url.split(':')).catch(() => undefined));
    if (!upstream) return client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    join(proxy, name, client, upstream);
  });
  return listen(server, proxy, 'http');
}

/** RFC 1928, with the credentials of RFC 1929. */
export function startSocksProxy(name, login) {
  const proxy = { carried: '' };
  const serve = async (client) => {
    const next = async () => (await once(client, 'data'))[0];
    const reply = (code) => Buffer.from([5, code, 0, 1, 0, 0, 0, 0, 0, 0]);
    const methods = (await next()).subarray(2);
    if (login && !methods.includes(2)) return client.end(Buffer.from([5, 0xff]));
    client.write(Buffer.from([5, login ? 2 : 0]));
    if (login) {
      const given = await next();
      if (`${given.subarray(2, 2 + given[1])}:${given.subarray(3 + given[1])}` !== login)
        return client.end(Buffer.from([1, 1]));
      client.write(Buffer.from([1, 0]));
    }
    const request = await next();
    const host = request[3] === 1 ? request.subarray(4, 8).join('.') : String(request.subarray(5, -2));
    const upstream = await dial(host, request.readUInt16BE(request.length - 2)).catch(() => undefined);
    if (!upstream) return client.end(reply(5));
    client.write(reply(0));
    join(proxy, name, client, upstream);
  };
  return listen(
    net.createServer((client) => serve(client).catch(() => client.destroy())),
    proxy,
    'socks5',
  );
}
