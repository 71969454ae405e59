import { randomUUID } from 'node:crypto';
import net from 'node:net';
import { createInterface } from 'node:readline';
import { fault } from './faults.js';
import { smtpPort } from './settings.js';

const sender = 'letters@lowtide.test';

export async function sendMail(to, letter) {
  if (fault('mail-provider-down')) throw new Error('service unavailable');
  const socket = net.connect(smtpPort, '127.0.0.1');
  socket.setTimeout(10_000, () => socket.destroy(new Error('the mail server stopped answering')));
  const lines = createInterface({ input: socket, crlfDelay: Infinity })[Symbol.asyncIterator]();

  async function reply() {
    const { value = 'the mail server hung up' } = await lines.next();
    if (!/^[23]\d\d/.test(value)) throw new Error(value);
    // A dash after the code means that the reply goes on.
    if (value[3] === '-') await reply();
  }

  // A line with only a dot ends the message, so a leading dot is doubled.
  const data = `${mimeMessage(to, letter).replace(/^\./gm, '..')}\r\n.`;
  try {
    await reply();
    for (const command of ['EHLO lowtide.test', `MAIL FROM:<${sender}>`, `RCPT TO:<${to}>`, 'DATA', data, 'QUIT']) {
      socket.write(`${command}\r\n`);
      await reply();
    }
  } finally {
    socket.destroy();
  }
}

function mimeMessage(to, { subject, text, html }) {
  const boundary = randomUUID();
  const part = (type, content) => [
    `--${boundary}`,
    `Content-Type: ${type}; charset=utf-8`,
    'Content-Transfer-Encoding: quoted-printable',
    '',
    ...String(content).split('\n').map(quotedPrintable),
  ];
  return [
    `From: Low Tide <${sender}>`,
    `To: ${to}`,
    `Subject: ${subject}`,
    `Date: ${new Date().toUTCString().replace('GMT', '+0000')}`,
    `Message-ID: <${randomUUID()}@lowtide.test>`,
    'MIME-Version: 1.0',
    `Content-Type: multipart/alternative; boundary="${boundary}"`,
    '',
    ...part('text/plain', text),
    ...part('text/html', html),
    `--${boundary}--`,
  ].join('\r\n');
}

/** One line, folded to at most 76 characters and never inside an escape. */
function quotedPrintable(line) {
  const escapes = (character) => Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '=$&');
  const encoded = line.replace(/[^ -<>-~]| $/gu, escapes);
  return (encoded.match(/.{1,75}(?<!=|=.)/g) ?? []).join('=\r\n');
}
