import { hash } from 'node:crypto';
import type { Request } from 'playwright-core';
import { inTime } from '../../../core/system/waiting.ts';

const maxAssets = 300;
const maxBytes = 4 * 1024 * 1024;
/** RFC 9110's margin for taking a date of last change as exact. */
const settledMs = 60_000;

/** Which styles, scripts, pictures and fonts one document has, since an address may serve another file by now. */
export class Assets {
  readonly #versions = new Map<Request, Promise<string | undefined>>();

  add(request: Request): void {
    const isAsset = /^(stylesheet|script|image|font)$/.test(request.resourceType()) && request.url().startsWith('http');
    if (!isAsset || this.#versions.size > maxAssets) return;
    this.#versions.set(
      request,
      versionOf(request).catch(() => undefined),
    );
  }

  /** Of those asked for so far. Undefined when the version of one is unknown. */
  async digest(): Promise<string | undefined> {
    if (this.#versions.size > maxAssets) return undefined;
    const lines = [...this.#versions].map(([request, version]) => version.then((it) => it && `${request.url()} ${it}`));
    const known = await inTime(Promise.all(lines), 1000, () => [undefined]);
    return known.includes(undefined) ? undefined : hash('sha256', [...new Set(known)].sort().join('\n'));
  }
}

async function versionOf(request: Request): Promise<string | undefined> {
  const response = await request.response();
  if (!response) return request.failure()?.errorText;
  const { etag, location, date = '', 'last-modified': changed = '', 'content-length': length } = response.headers();
  if (response.status() >= 400 || location) return `${response.status()} ${location}`;
  if (etag) return etag;
  if (Date.parse(date) - Date.parse(changed) >= settledMs) return `${changed} ${length}`;
  return Number(length) > maxBytes ? undefined : hash('sha256', await response.body());
}
