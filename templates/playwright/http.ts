import fs from 'node:fs';
import path from 'node:path';
import type { APIRequestContext, APIResponse } from '@playwright/test';
import { type Answer, isAllowed, onApp, type SavedFile, withAppHeaders } from './app.js';

type Options = NonNullable<Parameters<APIRequestContext['fetch']>[1]>;

export const basic = (login: string) => `Basic ${Buffer.from(login).toString('base64')}`;

async function headerValues(response: Answer, name: string): Promise<string[]> {
  return (await response.headersArray()).filter((line) => line.name.toLowerCase() === name).map(({ value }) => value);
}

/** Repeated headers are joined by commas. */
export async function header(response: Answer, name: string): Promise<string | undefined> {
  const values = await headerValues(response, name);
  return values.length ? values.join(', ') : undefined;
}

export async function cookie(request: APIRequestContext, name: string): Promise<string | undefined> {
  return (await request.storageState()).cookies.find((candidate) => candidate.name === name)?.value;
}

/** Apps check the type of an upload, and Playwright gives none to a file in a FormData. */
const types: Record<string, string> = {
  ...{
    png: 'image/png',
    jpg: 'image/jpeg',
    jpeg: 'image/jpeg',
    gif: 'image/gif',
    webp: 'image/webp',
    svg: 'image/svg+xml',
  },
  ...{ txt: 'text/plain', csv: 'text/csv', json: 'application/json', pdf: 'application/pdf', zip: 'application/zip' },
};

export function formData(fields: string, ...files: [field: string, file: string][]): FormData {
  const form = new FormData();
  for (const [name, value] of new URLSearchParams(fields)) form.append(name, value);
  for (const [field, file] of files) {
    const type = types[path.extname(file).slice(1).toLowerCase()] ?? 'application/octet-stream';
    form.append(field, new File([fs.readFileSync(file)], path.basename(file), { type }));
  }
  return form;
}

class LeftTheApp extends Error {}

/** Follows redirects, but only on the origins that a test may reach. */
export async function follow(request: APIRequestContext, address: string, first: Options = {}): Promise<APIResponse> {
  let [url, options] = [onApp(address), first];
  for (let hops = 0; hops <= 10; hops++) {
    const response = await request.fetch(url, {
      ...options,
      headers: withAppHeaders(url, options.headers),
      maxRedirects: 0,
    });
    const { location } = response.headers();
    if (!location || ![301, 302, 303, 307, 308].includes(response.status())) return response;
    const next = new URL(location, url);
    if (!isAllowed(next.href)) throw new LeftTheApp(`${url} leads to ${next.origin}, which is not the app's origin`);
    const headers = next.origin === new URL(url).origin ? options.headers : {};
    options =
      response.status() >= 307 || options.method === 'HEAD'
        ? { ...options, headers }
        : { headers, timeout: options.timeout };
    url = next.href;
  }
  throw new Error(`${address} never stops redirecting`);
}

export async function fileIn(response: APIResponse): Promise<SavedFile> {
  const disposition = (await header(response, 'content-disposition')) ?? '';
  const encoded = /filename\*=[\w-]*'[^']*'([^;]+)/i.exec(disposition)?.[1];
  const [, inQuotes, bare] = /filename=(?:"([^"]*)"|([^;]+))/i.exec(disposition) ?? [];
  const fromPath = () => decodeURIComponent(path.posix.basename(new URL(response.url()).pathname));
  return {
    name: encoded ? decodeURIComponent(encoded) : (inQuotes ?? bare ?? fromPath()),
    text: await response.text(),
  };
}

/** Links to other origins are not fetched. */
export async function brokenLinks(
  request: APIRequestContext,
  links: string[],
  { headers = {}, needsOne = false }: { headers?: Record<string, string>; needsOne?: boolean } = {},
): Promise<string[]> {
  const distinct = [...new Set(links.map((link) => link.replace(/#.*/, '')))];
  const broken = distinct.filter((link) => !URL.canParse(link)).map((link) => `${link} is not a whole address`);
  const own = distinct.filter(isAllowed);
  for (const link of own) {
    try {
      const response = await follow(request, link, { headers: { accept: 'text/html,*/*', ...headers } });
      if (response.status() >= 400) broken.push(`${link} ends in status ${response.status()}`);
    } catch (error) {
      if (!(error instanceof LeftTheApp)) broken.push(`${link}: ${String(error).split('\n')[0]}`);
    }
  }
  return needsOne && own.length + broken.length === 0 ? ['There is no link to follow'] : broken;
}

/** The security headers that a response lacks. */
export async function headerGaps(response: Answer): Promise<string[]> {
  const value = async (name: string) => (await header(response, name)) ?? '';
  const policy = await value('content-security-policy');
  const ancestors = /frame-ancestors\s+([^;,]+)/i.exec(policy)?.[1];
  const holds = {
    'Content-Security-Policy': policy.trim() !== '',
    'X-Content-Type-Options: nosniff': /^nosniff\b/i.test(await value('x-content-type-options')),
    'X-Frame-Options or frame-ancestors': ancestors
      ? !/(^|\s)(\*|https?:)(\s|$)/.test(ancestors)
      : /^(deny|sameorigin)\b/i.test(await value('x-frame-options')),
    'Strict-Transport-Security':
      !response.url().startsWith('https:') || /max-age="?0*[1-9]/i.test(await value('strict-transport-security')),
  };
  return Object.entries(holds).flatMap(([name, held]) => (held ? [] : name));
}

/** Read from the headers, since a browser reports a cookie with no SameSite as Lax. */
export async function cookieGaps(responses: Answer[]): Promise<string[]> {
  const cookies = new Map<string, { isSession: boolean; gaps: string[] }>();
  for (const response of responses) {
    for (const line of await headerValues(response, 'set-cookie')) {
      const [, name = '', value = '', attributes = ''] = /^\s*([^=;]*)=([^;]*)(.*)/.exec(line) ?? [];
      const has = (attribute: string) => new RegExp(`;\\s*(${attribute})\\s*(;|$)`, 'i').test(attributes);
      if (value === '' || has('max-age=(0|-\\d+)|expires=[^;]*1970[^;]*') || /csrf|xsrf/i.test(name)) continue;
      const isOpaque = /^(?!\/|%2f)(?=.*\d)[\w.+/=%-]{16,}$/i.test(value) && !has('(max-age|expires)=[^;]*');
      const flags = ['HttpOnly', 'SameSite=(Lax|Strict)', ...(response.url().startsWith('https:') ? ['Secure'] : [])];
      cookies.set(name, {
        isSession: isOpaque || /sess|(^|[^a-z])sid($|[^a-z])|auth|token|jwt|login|remember/i.test(name),
        gaps: flags.filter((flag) => !has(flag)).map((flag) => `The cookie "${name}" is not ${flag}`),
      });
    }
  }
  const all = [...cookies.values()];
  const sessions = all.filter(({ isSession }) => isSession);
  return all.length ? (sessions.length ? sessions : all).flatMap(({ gaps }) => gaps) : ['The app has set no cookie'];
}
