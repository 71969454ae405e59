// Reads the mail that setup.ts takes from the app.
import fs from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { CouldNotCheck } from './app.js';
import { eventually } from './waiting.js';

export interface Email {
  subject: string;
  sender: string;
  text: string;
  html?: string;
  links: string[];
}

const bareLink = /https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]']/g;
const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** The mail that comes from now on. */
export function openInbox() {
  const folder = process.env.QA_INBOX;
  if (!folder) throw new CouldNotCheck('the app does not send its mail to the tests. With BASE_URL, set QA_SMTP_PORT');
  const names = () => fs.readdirSync(folder).filter((name) => name.endsWith('.json'));
  const read = new Set(names());
  const waiting = (address: string) =>
    names()
      .filter((name) => !read.has(name))
      .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10))
      .map((name) => ({ name, ...JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8')) }))
      .filter(({ to }) => to.includes(address.toLowerCase()))
      .map(({ name, raw }) => ({ name, email: parse(raw) }));
  return {
    /** Their subjects. */
    unread: (address: string) => waiting(address).map(({ email }) => email.subject),
    /** Takes the oldest unread one. */
    waitFor: (address: string, { subject = '', timeout }: { subject?: string; timeout?: number } = {}) =>
      eventually((): Email => {
        const found = waiting(address).find(({ email }) => oneLine(email.subject).includes(oneLine(subject)));
        if (!found) throw new Error(`No email came to ${address}${subject && ` with "${subject}" in its subject`}`);
        read.add(found.name);
        return found.email;
      }, timeout),
  };
}

/** Shows it as a mail client would: at the width of the screen, and with no scripts. */
export async function openEmail(page: Page, { html, text, subject }: Email): Promise<void> {
  const escaped = (part: string) => part.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
  const linked = text
    .split(new RegExp(`(${bareLink.source})`))
    .map((part, index) => (index % 2 ? `<a href="${escaped(part)}">${escaped(part)}</a>` : escaped(part)));
  const style = 'white-space: pre-wrap; overflow-wrap: anywhere; font: 16px/1.5 sans-serif';
  const shown =
    html ?? `<!doctype html><title>${escaped(subject)}</title><div style="${style}">${linked.join('')}</div>`;
  const body = /name=["']?viewport/i.test(shown)
    ? shown
    : `${shown}<meta name="viewport" content="width=device-width">`;
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': "script-src 'none'; object-src 'none'; frame-src 'none'",
  };
  const origin = 'http://mail.localhost';
  const url = `${origin}/${Date.now()}`;
  // Chrome asks before a page that no local server sent may load pictures from one.
  await page
    .context()
    .grantPermissions(['local-network-access'], { origin })
    .catch(() => {});
  await page.route(url, (route) => route.fulfill({ headers, body }));
  await page.goto(url);
}

function decode(text: string, encoding: string, charset: string): string {
  const unquoted = () =>
    text
      .replace(/=[ \t]*\n/g, '')
      .replace(/=([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  const bytes =
    /^b/i.test(encoding) && !/^binary/i.test(encoding)
      ? Buffer.from(text, 'base64')
      : Buffer.from(/^q/i.test(encoding) ? unquoted() : text, 'latin1');
  return new TextDecoder(charset).decode(bytes);
}

/** A message and the parts inside it. `raw` holds one character for each byte. */
function partsOf(raw: string): { header(name: string): string; body: string }[] {
  const [head = '', body = ''] = `\n${raw}`.split(/\n\n(.*)/s);
  const header = (name: string) =>
    new RegExp(`^${name}:(.*)`, 'im').exec(head.replace(/\n(?=[ \t])/g, ''))?.[1]?.trim() ?? '';
  const [, inQuotes, bare] = /^multipart\/.*boundary=(?:"([^"]+)"|([^;\s]+))/i.exec(header('content-type')) ?? [];
  const boundary = inQuotes ?? bare;
  const inner = boundary
    ? `\n${body}`
        .split(`\n--${boundary}`)
        .slice(1)
        .filter((part) => !part.startsWith('--'))
    : [];
  return [{ header, body }, ...inner.flatMap((part) => partsOf(part.replace(/^.*\n/, '')))];
}

const entities: Record<string, string> = {
  ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', copy: '©', euro: '€', pound: '£' },
  ...{ lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', ndash: '–', mdash: '—', hellip: '…', middot: '·' },
};

function withoutEntities(html: string): string {
  return html.replace(/&(?:#(\d+|x[\da-f]+)|(\w+));/gi, (whole, number, name) =>
    number ? String.fromCodePoint(Number(`0${number}`)) : (entities[name] ?? whole),
  );
}

function parse(raw: string): Email {
  const parts = partsOf(raw);
  const content = (type: string) => {
    const part = parts.find(
      ({ header }) =>
        (header('content-type') || 'text/plain').toLowerCase().startsWith(type) &&
        !/^attachment/i.test(header('content-disposition')),
    );
    const charset = /charset="?(?!us-ascii)([\w-]+)/i.exec(part?.header('content-type') ?? '')?.[1] ?? 'utf-8';
    return part && decode(part.body, part.header('content-transfer-encoding'), charset);
  };
  const header = (name: string) =>
    decode(parts[0]?.header(name) ?? '', '', 'utf-8')
      .replace(/\?=\s+=\?/g, '?==?')
      .replace(/=\?([\w-]+)\?([bq])\?(.*?)\?=/gi, (_, charset, encoding, text) =>
        decode(text.replaceAll('_', ' '), encoding, charset),
      );
  const [plain, html] = [content('text/plain')?.replaceAll('\r\n', '\n'), content('text/html')];
  const markup = (html ?? '').replace(/<!--.*?-->|<(head|style|script)\b.*?<\/\1>/gis, '').replace(/\s+/g, ' ');
  const blocks =
    /<\/?(p|div|br|tr|td|th|li|h[1-6]|table|ul|ol|blockquote|section|article|header|footer|pre|hr)\b[^>]*>/gi;
  const fromHtml = withoutEntities(markup.replace(blocks, '\n').replace(/<[^>]*>/g, ''))
    .replace(/\s*\n\s*/g, '\n')
    .trim();
  const hrefs = [...markup.matchAll(/<a\s(?:[^>]*?\s)?href ?= ?(?:"([^"]*)"|'([^']*)'|([^\s>]+))/gi)]
    .map(([, double, single, bare]) => withoutEntities(double ?? single ?? bare ?? '').trim())
    .filter((href) => !href.startsWith('#'));
  return {
    subject: header('subject'),
    sender: /<([^<>]*)>\s*$/.exec(header('from'))?.[1] ?? header('from'),
    text: plain?.trim() ? plain : fromHtml,
    html,
    links: [...hrefs, ...(plain?.match(bareLink) ?? [])],
  };
}
