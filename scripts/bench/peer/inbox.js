import fs from 'node:fs';
import path from 'node:path';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

/** Takes the app's mail, and keeps each recipient's in a file that the workers read. */
export default async function startInbox() {
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 50,
    async onData(stream, { envelope }, done) {
      const { subject, from, text, html } = await PostalMime.parse(Buffer.concat(await stream.toArray()));
      const line = `${JSON.stringify({ subject, from: from.address, text, html })}\n`;
      for (const { address } of envelope.rcptTo) fs.appendFileSync(path.join(process.env.SCRATCH, address), line);
      done();
    },
  });
  await new Promise((resolve) => server.listen(Number(process.env.SMTP_PORT), '127.0.0.1', resolve));
  return () => new Promise((resolve) => server.close(resolve));
}
