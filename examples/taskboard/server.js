import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { answerApi } from './api/routes.js';
import { migrate } from './api/store.js';

const port = Number(process.env.PORT ?? 3000);
const client = path.join(import.meta.dirname, 'client');
const files = new Map(fs.readdirSync(client).map((name) => [`/${name}`, fs.readFileSync(path.join(client, name))]));
const types = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

function answerFile(response, { pathname }) {
  // The client draws every page, so each of its routes gets the same document.
  const name = /^\/(tasks\/\d+)?$/.test(pathname) ? '/index.html' : pathname;
  if (!files.has(name)) return response.writeHead(404).end('There is nothing at this address.');
  response.setHeader('Content-Type', `${types[path.extname(name)]}; charset=utf-8`).end(files.get(name));
}

await migrate();
http
  .createServer(async (request, response) => {
    const url = URL.parse(request.url, 'http://127.0.0.1') ?? new URL('http://127.0.0.1/unknown');
    response.setHeader('Content-Security-Policy', "default-src 'self'; base-uri 'none'; frame-ancestors 'none'");
    response.setHeader('X-Content-Type-Options', 'nosniff');
    if (url.pathname === '/health') response.end('ok');
    else if (url.pathname.startsWith('/api/')) await answerApi(request, response, url);
    else answerFile(response, url);
    console.log(`${request.method} ${url.pathname} ${response.statusCode}`);
  })
  .listen(port, '127.0.0.1', () => console.log(`Corkboard is at http://127.0.0.1:${port}`));
