import { type Header, headerValue } from '../core/observation.ts';
import type { ConsoleEntry, NetworkEntry } from '../core/page.ts';

export function consoleLog(entries: ConsoleEntry[]): string {
  if (entries.length === 0) return 'The pages logged nothing.\n';
  return entries
    .map(({ level, text, page, resource }) => `[${level}] ${text}${resource ? ` ${resource}` : ''} (on ${page})\n`)
    .join('');
}

const named = (headers: Header[]) => headers.map(([name, value]) => ({ name, value }));

/** HAR 1.2, without response bodies. */
export function har(network: NetworkEntry[]): string {
  const entries = network.map(
    ({ method, url, requestHeaders, requestBody, responseHeaders, status, timeMs, waitMs, ...entry }) => {
      const common = { httpVersion: 'HTTP/1.1', cookies: [], headersSize: -1, bodySize: -1 };
      const wait = Math.min(waitMs ?? timeMs, timeMs);
      return {
        startedDateTime: entry.startedAt,
        time: timeMs,
        request: {
          method,
          url,
          ...common,
          headers: named(requestHeaders),
          queryString: named([...(URL.parse(url)?.searchParams ?? [])]),
          postData:
            requestBody === undefined
              ? undefined
              : { mimeType: headerValue(requestHeaders, 'content-type') ?? '', text: requestBody },
        },
        response: {
          status: status ?? 0,
          statusText: '',
          ...common,
          headers: named(responseHeaders),
          content: {
            size: Number(headerValue(responseHeaders, 'content-length')) || 0,
            mimeType: headerValue(responseHeaders, 'content-type') ?? '',
          },
          redirectURL: headerValue(responseHeaders, 'location') ?? '',
          _error: entry.failure,
        },
        cache: {},
        timings: { send: 0, wait, receive: timeMs - wait },
        comment: entry.open ? 'Still open when the scenario ended' : undefined,
        _resourceType: entry.type,
      };
    },
  );
  return `${JSON.stringify({ log: { version: '1.2', creator: { name: 'proofgate', version: '1' }, entries } }, null, 1)}\n`;
}
