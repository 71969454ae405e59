// src/runtime/http/body.ts
import sniffEncoding from "./vendor/html-encoding-sniffer.js";
var maxBodyBytes = 64 * 1024 * 1024;
var overLimit = "only the first 64 MiB was read";
function decodeBody(content, contentType = "") {
  const label = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  const xml = !/html/i.test(contentType);
  const encoding = sniffEncoding(content, { xml, transportLayerEncodingLabel: label, defaultEncoding: "UTF-8" });
  const binary = { text: "", binary: true };
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(content);
    return text.slice(0, 8192).includes("\0") ? binary : { text, binary: false };
  } catch {
    const isText = /^text\/|json|[/+]xml|javascript|charset/i.test(contentType) && !content.subarray(0, 8192).includes(0);
    return isText ? { text: content.toString(), binary: false, undecoded: true } : binary;
  }
}

export {
  maxBodyBytes,
  overLimit,
  decodeBody
};
