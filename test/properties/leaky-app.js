// Writes the secrets that it is given everywhere that it can, in every spelling.
import http from 'node:http';
import { DatabaseSync } from 'node:sqlite';
import nodemailer from 'nodemailer';
import { echoes } from './secret-spellings.js';

const { PORT, SMTP_PORT, DATABASE } = process.env;
const secrets = Object.entries(process.env).flatMap(([name, value]) => (name.startsWith('KEY_') ? value : []));
const spelled = secrets.flatMap(echoes);
const text = spelled.join(' ; ');
const inAddress = secrets.map(encodeURIComponent).join('/');
const escaped = (raw) => raw.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

const database = new DatabaseSync(DATABASE);
database.exec(`create table if not exists leaks ("${secrets[0].replaceAll('"', '""')}" text)`);
for (const spelling of spelled) database.prepare('insert into leaks values (?)').run(spelling);
console.log(text);

const page = `<!doctype html><title>${escaped(secrets[0])}</title><p>${escaped(secrets.join(' '))}</p>
  <a id="${escaped(secrets[0])}" href="/gone/${inAddress}" style="font-size: 6px">${escaped(secrets[0])}</a><img src="/gone/${inAddress}">
  <script>console.error(${JSON.stringify(text).replaceAll('<', '\\x3c')}); fetch('/json', { method: 'POST', body: document.title })</script>`;

http
  .createServer(async (request, response) => {
    const [, route] = request.url.split(/[/?]/);
    response.setHeader('X-Echo', spelled.filter((one) => /^[!-~]+$/.test(one)).slice(0, 60));
    response.setHeader('Content-Disposition', `attachment; filename*=UTF-8''${encodeURIComponent(secrets[0])}`);
    if (route === 'mail') {
      const attachments = [{ filename: secrets[0], content: text }];
      const mail = { from: 'a@app.test', to: 'b@app.test', subject: secrets[0], text, html: page, attachments };
      await nodemailer.createTransport({ host: '127.0.0.1', port: SMTP_PORT }).sendMail(mail);
    }
    if (route === 'away') return response.writeHead(302, { Location: `/page/${inAddress}?v=${inAddress}` }).end();
    if (route === 'page') {
      response.removeHeader('Content-Disposition');
      return response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8' }).end(page);
    }
    if (route === 'json') return response.end(JSON.stringify({ path: spelled, id: { [secrets[0]]: secrets } }));
    response.writeHead(route === 'gone' ? 500 : 200).end(text);
  })
  .listen(PORT, '127.0.0.1');
