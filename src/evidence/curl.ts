import { type HttpRequest, headerValue } from '../core/observation.ts';
import { isLoopback } from '../core/system/loopback.ts';
import { placeholder } from '../core/text/redaction.ts';
import { shellQuote } from '../steps/shell.ts';

/** A proof has no control characters, so the shell is told to make them. */
function quoted(text: string): string {
  const made = (char: string) =>
    `"$(printf '${[...Buffer.from(char)].map((byte) => `\\${byte.toString(8)}`).join('')}')"`;
  return text
    .split(/([^\P{Cc}\t\n]|[\ufffe\uffff])/u)
    .map((part, index) => (index % 2 ? made(part) : part && shellQuote(part)))
    .join('');
}

/** One shell word, with a variable wherever the redactor left its mark. */
function word(text: string): string {
  const parts = text.split(placeholder).map((part, index) => (index % 2 ? `"$${part}"` : quoted(part)));
  return parts.join('') || "''";
}

/** A command that sends a redacted request again, once the variables that it names are set. */
export function curlCommand({ method, url, headers, login, body }: HttpRequest): string {
  const multipart = body?.kind === 'multipart';
  const implied = body ? 'POST' : 'GET';
  const sent = headers.filter(([name]) => !(multipart && /^content-type$/i.test(name)));
  const words = [
    'curl -i',
    method === 'HEAD' ? '--head' : (method !== implied || body) && `-X ${method}`,
    /[[\]{}]/.test(url.replace(placeholder, '')) && '--globoff',
    url.startsWith('https:') && isLoopback(URL.parse(url)?.hostname ?? '') && '--insecure',
    word(url),
    login !== undefined && `-u ${word(login)}`,
    ...sent.map(([name, value]) => `-H ${word(value === '' ? `${name};` : `${name}: ${value}`)}`),
    ...bodyWords(body, headerValue(headers, 'content-type')),
  ];
  return words.filter(Boolean).join(' ');
}

function bodyWords(body: HttpRequest['body'], contentType: string | undefined): string[] {
  if (!body) return [];
  if (body.kind === 'multipart') {
    return [
      ...body.fields.map(([name, value]) => `--form-string ${word(`${name}=${value}`)}`),
      ...body.uploads.map(({ field, source }) => `-F ${word(`${field}=@${JSON.stringify(source)}`)}`),
    ];
  }
  // curl can encode a secret for a form, so that the variable holds the secret itself.
  const pairs = body.text.split('&');
  const secretPair = /^([\w.%[\]-]+)=\[redacted:(\w+)_URL\]$/;
  if (/urlencoded/.test(contentType ?? '') && pairs.some((pair) => secretPair.test(pair))) {
    return pairs.map((pair) =>
      secretPair.test(pair) ? `--data-urlencode ${word(pair.replace('_URL]', ']'))}` : `--data-raw ${word(pair)}`,
    );
  }
  return [`--data-raw ${word(body.text)}`];
}
