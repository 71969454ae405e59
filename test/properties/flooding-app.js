// Gives more than any limit allows.
import http from 'node:http';
import net from 'node:net';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const mebibyte = Buffer.from(`${'x'.repeat(1022)}\r\n`.repeat(1024));

function* endless(start) {
  yield start;
  const spaces = Buffer.alloc(1024 * 1024, ' ');
  for (;;) yield spaces;
}

/** Mails of so many MiB each, over one connection. */
async function mail(to, subjects, mebibytes) {
  const socket = net.connect(process.env.SMTP_PORT, '127.0.0.1').setNoDelay();
  const replies = socket[Symbol.asyncIterator]();
  const say = async (...parts) => {
    for (const part of parts) socket.write(part);
    await replies.next();
  };
  await say();
  await say('HELO app.test\r\n');
  for (const subject of subjects) {
    for (const line of ['MAIL FROM:<a@app.test>', `RCPT TO:<${to}>`, 'DATA']) await say(`${line}\r\n`);
    await say(`Subject: ${subject}\r\n\r\n`, ...Array(mebibytes).fill(mebibyte), 'end\r\n.\r\n');
  }
  socket.destroy();
}

http
  .createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://app.test');
    const { to, mails, mebibytes } = Object.fromEntries(searchParams);
    if (pathname === '/endless') return pipeline(Readable.from(endless('{"ok": true}')), response).catch(() => {});
    if (pathname === '/unfinished') return response.write('{"ok": true}');
    if (pathname === '/mail')
      await mail(
        to,
        Array.from({ length: mails }, (_, at) => `Number ${at + 1}.`),
        Number(mebibytes),
      );
    // Each of these takes a pattern with nested repetition a fraction of a second.
    response.end(JSON.stringify(Array(5000).fill(`${'a'.repeat(24)}!`)));
  })
  .listen(process.env.PORT, '127.0.0.1');
