// src/probes/body.ts
import { isUtf8 } from "node:buffer";
var maxBodyBytes = 64 * 1024 * 1024;
var overLimit = "only the first 64 MiB was read";
function decodeBody(content, contentType = "") {
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1] ?? (content[0] === 255 && content[1] === 254 ? "utf-16le" : void 0);
  const start = content.subarray(0, 8192);
  const looksLikeText = [0, 1, 2, 3].some((short) => isUtf8(start.subarray(0, Math.max(1, start.length - short))));
  const declaredText = charset !== void 0 || /^text\/|json|xml|javascript/i.test(contentType);
  if (start.includes(0) && !charset?.startsWith("utf-16") || !(declaredText || looksLikeText))
    return { text: "", binary: true };
  try {
    return { text: new TextDecoder(charset).decode(content), binary: false };
  } catch {
    return { text: content.toString(), binary: false };
  }
}

export {
  maxBodyBytes,
  overLimit,
  decodeBody
};
