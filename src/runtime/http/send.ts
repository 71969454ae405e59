import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import type { Readable } from 'node:stream';
import zlib from 'node:zlib';
import type { CutOffCode } from '../../core/codes.ts';
import { codeOf, messageOf } from '../../core/errors.ts';
import { type Header, type HttpRequest, type HttpResponse, headerValue } from '../../core/observation.ts';
import { loopbackOptions } from '../../core/system/loopback.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { decodeBody, maxBodyBytes, overLimit } from './body.ts';

export interface SendOptions {
  timeoutMs: number;
  signal: AbortSignal;
  /** Without one, each request has its own connection: one kept alive may be closed just as it is used again. */
  agent?: http.Agent;
  /** `drop` reads the body without keeping it, and `skip` hangs up after the headers. */
  body?: 'drop' | 'skip';
}

export type HttpAnswer =
  { response: HttpResponse; content: Buffer } | { response?: undefined; failure: string; refused: boolean };

export interface WireRequest {
  method: string;
  url: URL;
  headers: Record<string, string[]>;
  payload?: Buffer;
}

const fileTypes: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  gif: 'image/gif',
  svg: 'image/svg+xml',
  webp: 'image/webp',

  txt: 'text/plain',
  csv: 'text/csv',
  html: 'text/html',
  json: 'application/json',
  pdf: 'application/pdf',
  xml: 'application/xml',
};

export function fileType(file: string): string {
  return fileTypes[path.extname(file).slice(1).toLowerCase()] ?? 'application/octet-stream';
}

export function toWire({ method, url, headers, login, body }: HttpRequest): WireRequest {
  const wire: WireRequest = { method, url: new URL(url), headers: { accept: ['*/*'], 'user-agent': ['proofgate'] } };
  if (login !== undefined) wire.headers.authorization = [`Basic ${Buffer.from(login).toString('base64')}`];
  for (const [name, lines] of Map.groupBy(headers, ([key]) => key.toLowerCase())) {
    // Node writes header values as Latin-1.
    wire.headers[name] = lines.map(([, value]) => Buffer.from(value).toString('latin1'));
  }
  if (body?.kind === 'text') wire.payload = Buffer.from(body.text);
  if (body?.kind === 'multipart') {
    // FormData would rewrite the line ends in a field, which curl and the spec leave as they are.
    const boundary = `proofgate-${randomUUID()}`;
    const quote = (name: string) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
    const part = (name: string, more = '') =>
      Buffer.from(`--${boundary}\r\nContent-Disposition: form-data; name=${quote(name)}${more}\r\n\r\n`);
    const end = Buffer.from('\r\n');
    wire.headers['content-type'] = [`multipart/form-data; boundary=${boundary}`];
    wire.payload = Buffer.concat([
      ...body.fields.flatMap(([name, value]) => [part(name), Buffer.from(value), end]),
      ...body.uploads.flatMap(({ field, source: file }) => [
        part(field, `; filename=${quote(path.basename(file))}\r\nContent-Type: ${fileType(file)}`),
        fs.readFileSync(file),
        end,
      ]),
      Buffer.from(`--${boundary}--\r\n`),
    ]);
  }
  if (wire.payload) wire.headers['content-length'] = [String(wire.payload.length)];
  return wire;
}

function decompressed(response: http.IncomingMessage): Readable {
  const makers = {
    gzip: zlib.createUnzip,
    deflate: zlib.createUnzip,
    br: zlib.createBrotliDecompress,
    zstd: zlib.createZstdDecompress,
  };
  const make = Object.entries(makers).find(([name]) => name === response.headers['content-encoding'])?.[1];
  return make && response.headers['content-length'] !== '0' ? response.pipe(make()) : response;
}

interface Interruption {
  cutOff: CutOffCode;
  why: string;
  errno?: string;
}

/** One request. It follows no redirect and never throws for what the server does. */
export function send({ method, url, headers, payload }: WireRequest, options: SendOptions): Promise<HttpAnswer> {
  const { timeoutMs, signal, agent = false } = options;
  const started = performance.now();
  return new Promise((resolve, reject) => {
    const flat = Object.fromEntries(
      Object.entries(headers).map(([name, values]) => [name, values.length > 1 ? values : values[0]]),
    );
    const request = (url.protocol === 'https:' ? https : http).request(url, {
      method,
      headers: flat,
      agent,
      signal,
      ...loopbackOptions(url.hostname),
    });
    let finish = (problem?: Interruption) =>
      resolve({ failure: problem?.why ?? '', refused: /ECONNREFUSED|ENOTFOUND|EAI_AGAIN/.test(problem?.errno ?? '') });
    const end = (problem?: Interruption) => {
      clearTimeout(timer);
      if (signal.aborted) reject(signal.reason);
      else finish(problem);
      if (problem || options.body === 'skip') request.destroy();
      finish = () => {};
    };
    const tooSlow: Interruption = { cutOff: 'timed-out', why: `it did not finish within ${formatDuration(timeoutMs)}` };
    const timer = setTimeout(() => end(tooSlow), timeoutMs);
    request.on('error', (error) => end({ cutOff: 'broke-off', why: messageOf(error), errno: codeOf(error) }));
    request.once('response', (message) => {
      const chunks: Buffer[] = [];
      let bytes = 0;
      finish = (problem) => {
        const timeMs = Math.round((performance.now() - started) * 10) / 10;
        const received = message.rawHeaders.flatMap((name, index): Header[] =>
          index % 2 ? [] : [[name, message.rawHeaders[index + 1] ?? '']],
        );
        const content = Buffer.concat(chunks);
        const { text, ...decoding } = decodeBody(content, headerValue(received, 'content-type'));
        resolve({
          content,
          response: {
            status: message.statusCode ?? 0,
            headers: received,
            body: text,
            ...decoding,
            bytes,
            incomplete: problem?.why,
            cutOff: problem?.cutOff,
            timeMs,
          },
        });
      };
      const broken = (error: Error) => end({ cutOff: 'broke-off', why: `the body broke off: ${error.message}` });
      message.on('error', broken);
      if (options.body === 'skip') return end();
      const stream = method === 'HEAD' ? message : decompressed(message);
      stream.on('error', broken).on('end', () => end());
      stream.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (options.body !== 'drop') chunks.push(chunk);
        if (bytes <= maxBodyBytes) return;
        end({ cutOff: 'too-large', why: overLimit });
        stream.destroy();
      });
    });
    request.end(payload);
  });
}
