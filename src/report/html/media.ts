import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import { fileLink, formatBytes } from './elements.ts';
import { type Content, html, type Markup, trusted } from './markup.ts';

/** The most that pictures and videos add to the page, counted in base64. */
export const mediaBudget = 40_000_000;

// No SVG: it is a document, and could come from the app.
const mediaTypes: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.webp': 'image/webp',
  '.webm': 'video/webm',
};

/** Stands in a repeated picture until the script copies the real one, so that it is never a broken image. */
const blank = 'data:image/gif;base64,R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==';

interface Embedded {
  id: string;
  type: string;
  content: Buffer;
  written: boolean;
}

/** The pictures and videos in the page. Equal files are written once, where they are first shown. */
export class Media {
  readonly #embedded = new Map<string, Embedded>();
  /** The sizes of those that did not fit, by path. */
  readonly leftOut = new Map<string, number>();

  /** `paths` are in the order in which they deserve the room. */
  constructor(paths: string[], readFile: (path: string) => Buffer | undefined) {
    const byDigest = new Map<string, Embedded>();
    let room = mediaBudget;
    for (const path of new Set(paths)) {
      const type = mediaTypes[extname(path)];
      const content = type && readFile(path);
      if (!type || !content || content.length === 0) continue;
      const digest = createHash('sha256').update(content).digest('hex');
      const size = Math.ceil(content.length / 3) * 4;
      if (!byDigest.has(digest) && size <= room) {
        room -= size;
        byDigest.set(digest, { id: `media-${byDigest.size + 1}`, type, content, written: false });
      }
      const embedded = byDigest.get(digest);
      if (embedded) this.#embedded.set(path, embedded);
      else this.leftOut.set(path, content.length);
    }
  }

  has(path: string): boolean {
    return this.#embedded.has(path);
  }

  /** `size` is in CSS pixels, and `overlay` is laid over the whole picture. */
  picture(path: string, alt: string, size?: { width: number; height: number }, overlay?: Content): Markup {
    const embedded = this.#embedded.get(path);
    if (!embedded) return this.#absent(path, 'picture');
    const dimensions = size && html` width="${Math.round(size.width)}" height="${Math.round(size.height)}"`;
    const image = html`<img alt="${alt}"${dimensions} ${embedded.written && html`src="${blank}" `}${source(embedded)}>`;
    return html`<div class="frame"><button type="button" class="enlarge" title="Enlarge"><span class="canvas">${image}${overlay}</span></button></div>`;
  }

  video(path: string, label: string): Markup {
    const embedded = this.#embedded.get(path);
    if (!embedded) return this.#absent(path, 'video');
    return html`<video controls muted playsinline preload="none" aria-label="${label}" ${source(embedded)}></video>`;
  }

  #absent(path: string, noun: string): Markup {
    const bytes = this.leftOut.get(path);
    const why =
      bytes === undefined ? 'could not be read from the proof' : `(${formatBytes(bytes)}) did not fit in this page`;
    return html`<div class="absent"><p>This ${noun} ${why}.</p>${fileLink(path)}</div>`;
  }
}

function source(embedded: Embedded): Markup {
  const { id, type, content, written } = embedded;
  if (written) return html`data-same="${id}"`;
  embedded.written = true;
  return html`id="${id}" src="data:${type};base64,${trusted(content.toString('base64'))}"`;
}
