import sniffEncoding from 'html-encoding-sniffer';

export const maxBodyBytes = 64 * 1024 * 1024;
export const overLimit = 'only the first 64 MiB was read';

export interface DecodedBody {
  text: string;
  binary: boolean;
  undecoded?: true;
}

/** A body as text, in the encoding that a browser would take it to have. */
export function decodeBody(content: Buffer, contentType = ''): DecodedBody {
  const label = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  const xml = !/html/i.test(contentType);
  const encoding = sniffEncoding(content, { xml, transportLayerEncodingLabel: label, defaultEncoding: 'UTF-8' });
  const binary = { text: '', binary: true };
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(content);
    return text.slice(0, 8192).includes('\0') ? binary : { text, binary: false };
  } catch {
    const isText =
      /^text\/|json|[/+]xml|javascript|charset/i.test(contentType) && !content.subarray(0, 8192).includes(0);
    return isText ? { text: content.toString(), binary: false, undecoded: true } : binary;
  }
}
