import { isUtf8 } from 'node:buffer';

export const maxBodyBytes = 64 * 1024 * 1024;
export const overLimit = 'only the first 64 MiB was read';

/** A body as text, in the encoding that its content type names. */
export function decodeBody(content: Buffer, contentType = ''): { text: string; binary: boolean } {
  const charset =
    /charset="?([\w-]+)/i.exec(contentType)?.[1] ??
    (content[0] === 0xff && content[1] === 0xfe ? 'utf-16le' : undefined);
  const start = content.subarray(0, 8192);
  // The sample may end inside a character.
  const looksLikeText = [0, 1, 2, 3].some((short) => isUtf8(start.subarray(0, Math.max(1, start.length - short))));
  const declaredText = charset !== undefined || /^text\/|json|xml|javascript/i.test(contentType);
  if ((start.includes(0) && !charset?.startsWith('utf-16')) || !(declaredText || looksLikeText))
    return { text: '', binary: true };
  try {
    return { text: new TextDecoder(charset).decode(content), binary: false };
  } catch {
    return { text: content.toString(), binary: false };
  }
}
