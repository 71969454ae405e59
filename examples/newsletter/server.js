import http from 'node:http';
import { apiRoutes } from './app/api.js';
import { fault } from './app/faults.js';
import { Refusal, securityHeaders, toJson } from './app/http.js';
import { problemPage } from './app/pages.js';
import { port, siteUrl } from './app/settings.js';
import { siteRoutes } from './app/site.js';

if (fault('crash-on-boot')) {
  console.error('fatal: migration 0007_add_topics failed: no such table: topics');
  process.exit(1);
}

const routes = { ...siteRoutes, ...apiRoutes, 'GET /health': () => toJson({ ok: true }) };

async function answer(request) {
  const url = URL.parse(request.url, siteUrl) ?? new URL('/unknown', siteUrl);
  try {
    const route = routes[`${request.method === 'HEAD' ? 'GET' : request.method} ${url.pathname}`];
    if (!route) throw new Refusal(404, 'There is nothing at this address.');
    return await route(request, url);
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const { status, message } = error instanceof Refusal ? error : new Refusal(500, 'Something went wrong here.');
    return url.pathname.startsWith('/api/') ? toJson({ error: message }, status) : problemPage(message, status);
  }
}

http
  .createServer(async (request, response) => {
    const { status = 200, headers, body } = await answer(request);
    response.writeHead(status, { ...securityHeaders, ...headers }).end(body);
    // A query may hold a confirmation token.
    console.log(`${request.method} ${request.url.split('?')[0]} ${status}`);
  })
  .listen(port, '127.0.0.1', () => console.log(`Low Tide is at ${siteUrl}`));
