import { type DefaultTreeAdapterTypes as Html, parse } from 'parse5';
import PostalMime from 'postal-mime';
import type { MailObservation } from '../../core/observation.ts';

export interface Mail {
  observation: MailObservation;
  /** A page that shows it as a mail client would. */
  page: string;
  attachments: { name: string; type: string; content: Buffer }[];
}

const bareLink = /https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]']/g;
const blocks = /^(p|div|br|tr|td|th|li|h[1-6]|table|ul|ol|blockquote|section|article|header|footer|pre|hr)$/;
const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** Links are taken from decoded parts: quoted-printable splits them across lines. */
export async function parseMail(raw: Buffer, recipients: string[]): Promise<Mail> {
  const email = await PostalMime.parse(raw);
  const fromHtml = email.html === undefined ? undefined : readHtml(email.html);
  const text = email.text?.trim() ? email.text.replace(/\r\n/g, '\n') : (fromHtml?.text ?? '');
  const attachments = email.attachments.map((part) => ({ ...part, content: Buffer.from(part.content as ArrayBuffer) }));
  const observation: MailObservation = {
    kind: 'mail',
    to: recipients,
    text,
    html: email.html,
    from: email.from?.address ?? '',
    subject: email.subject ?? '',
    headers: email.headers.map(({ originalKey, key, value }) => [
      originalKey,
      key === 'subject' ? (email.subject ?? value) : value,
    ]),
    links: [...new Set([...(fromHtml?.links ?? []), ...(email.text?.match(bareLink) ?? [])])],
    attachments: attachments.map(({ filename, mimeType, content }) => ({
      name: filename ?? '',
      type: mimeType,
      bytes: content.length,
    })),
  };
  const html = attachments.reduce((page, { contentId, mimeType, content }) => {
    return contentId
      ? page.replaceAll(
          `cid:${contentId.replace(/^<|>$/g, '')}`,
          `data:${mimeType};base64,${content.toString('base64')}`,
        )
      : page;
  }, email.html ?? plainPage(text, observation.subject));
  // Mail clients lay a message out at the width of the screen, whether or not it asks.
  return {
    observation,
    attachments: attachments
      // A picture in the text is no attachment to its reader.
      .filter(({ related, disposition }) => !related || disposition === 'attachment')
      .map(({ filename, mimeType, content }) => ({ name: filename ?? '', type: mimeType, content })),
    page: /name=["']?viewport/i.test(html) ? html : `${html}<meta name="viewport" content="width=device-width">`,
  };
}

function plainPage(text: string, subject: string): string {
  const linked = text
    .split(new RegExp(`(${bareLink.source})`))
    .map((part, index) => (index % 2 ? `<a href="${escapeHtml(part)}">${escapeHtml(part)}</a>` : escapeHtml(part)));
  const style = 'white-space: pre-wrap; overflow-wrap: anywhere; font: 16px/1.5 sans-serif';
  return `<!doctype html><html lang="und"><title>${escapeHtml(subject)}</title><div style="${style}">${linked.join('')}</div>`;
}

function readHtml(html: string): { text: string; links: string[] } {
  const links: string[] = [];
  const textOf = (node: Html.Node): string => {
    if ('value' in node) return node.value.replace(/\s+/g, ' ');
    if (!('childNodes' in node) || /^(head|style|script)$/.test(node.nodeName)) return '';
    const href =
      node.nodeName === 'a' && 'attrs' in node
        ? node.attrs.find(({ name }) => name === 'href')?.value.trim()
        : undefined;
    if (href !== undefined && !href.startsWith('#')) links.push(href);
    const inner = node.childNodes.map(textOf).join('');
    return blocks.test(node.nodeName) ? `\n${inner}\n` : inner;
  };
  const lines = textOf(parse(html))
    .split('\n')
    .map((line) => line.trim());
  return { text: lines.filter(Boolean).join('\n'), links };
}
