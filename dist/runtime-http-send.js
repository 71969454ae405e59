import {
  decodeBody,
  maxBodyBytes,
  overLimit
} from "./runtime-http-body.js";
import {
  require_http
} from "./node-http.js";
import {
  loopbackOptions
} from "./core-system-loopback.js";
import {
  headerValue
} from "./core-observation.js";
import {
  codeOf,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  __toESM
} from "./bundler-helpers.js";

// src/runtime/http/send.ts
var import_node_http = __toESM(require_http(), 1);
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import https from "node:https";
import path from "node:path";
import zlib from "node:zlib";
var fileTypes = {
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  svg: "image/svg+xml",
  webp: "image/webp",
  txt: "text/plain",
  csv: "text/csv",
  html: "text/html",
  json: "application/json",
  pdf: "application/pdf",
  xml: "application/xml"
};
function fileType(file) {
  return fileTypes[path.extname(file).slice(1).toLowerCase()] ?? "application/octet-stream";
}
function toWire({ method, url, headers, login, body }) {
  const wire = { method, url: new URL(url), headers: { accept: ["*/*"], "user-agent": ["proofgate"] } };
  if (login !== void 0) wire.headers.authorization = [`Basic ${Buffer.from(login).toString("base64")}`];
  for (const [name, lines] of Map.groupBy(headers, ([key]) => key.toLowerCase())) {
    wire.headers[name] = lines.map(([, value]) => Buffer.from(value).toString("latin1"));
  }
  if (body?.kind === "text") wire.payload = Buffer.from(body.text);
  if (body?.kind === "multipart") {
    const boundary = `proofgate-${randomUUID()}`;
    const quote = (name) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
    const part = (name, more = "") => Buffer.from(`--${boundary}\r
Content-Disposition: form-data; name=${quote(name)}${more}\r
\r
`);
    const end = Buffer.from("\r\n");
    wire.headers["content-type"] = [`multipart/form-data; boundary=${boundary}`];
    wire.payload = Buffer.concat([
      ...body.fields.flatMap(([name, value]) => [part(name), Buffer.from(value), end]),
      ...body.uploads.flatMap(({ field, source: file }) => [
        part(field, `; filename=${quote(path.basename(file))}\r
Content-Type: ${fileType(file)}`),
        fs.readFileSync(file),
        end
      ]),
      Buffer.from(`--${boundary}--\r
`)
    ]);
  }
  if (wire.payload) wire.headers["content-length"] = [String(wire.payload.length)];
  return wire;
}
function decompressed(response) {
  const makers = {
    gzip: zlib.createUnzip,
    deflate: zlib.createUnzip,
    br: zlib.createBrotliDecompress,
    zstd: zlib.createZstdDecompress
  };
  const make = Object.entries(makers).find(([name]) => name === response.headers["content-encoding"])?.[1];
  return make && response.headers["content-length"] !== "0" ? response.pipe(make()) : response;
}
function send({ method, url, headers, payload }, options) {
  const { timeoutMs, signal, agent = false } = options;
  const started = performance.now();
  return new Promise((resolve, reject) => {
    const flat = Object.fromEntries(
      Object.entries(headers).map(([name, values]) => [name, values.length > 1 ? values : values[0]])
    );
    const request = (url.protocol === "https:" ? https : import_node_http.default).request(url, {
      method,
      headers: flat,
      agent,
      signal,
      ...loopbackOptions(url.hostname)
    });
    let finish = (problem) => resolve({ failure: problem?.why ?? "", refused: /ECONNREFUSED|ENOTFOUND|EAI_AGAIN/.test(problem?.errno ?? "") });
    const end = (problem) => {
      clearTimeout(timer);
      if (signal.aborted) reject(signal.reason);
      else finish(problem);
      if (problem || options.body === "skip") request.destroy();
      finish = () => {
      };
    };
    const tooSlow = { cutOff: "timed-out", why: `it did not finish within ${formatDuration(timeoutMs)}` };
    const timer = setTimeout(() => end(tooSlow), timeoutMs);
    request.on("error", (error) => end({ cutOff: "broke-off", why: messageOf(error), errno: codeOf(error) }));
    request.once("response", (message) => {
      const chunks = [];
      let bytes = 0;
      finish = (problem) => {
        const timeMs = Math.round((performance.now() - started) * 10) / 10;
        const received = message.rawHeaders.flatMap(
          (name, index) => index % 2 ? [] : [[name, message.rawHeaders[index + 1] ?? ""]]
        );
        const content = Buffer.concat(chunks);
        const { text, ...decoding } = decodeBody(content, headerValue(received, "content-type"));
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
            timeMs
          }
        });
      };
      const broken = (error) => end({ cutOff: "broke-off", why: `the body broke off: ${error.message}` });
      message.on("error", broken);
      if (options.body === "skip") return end();
      const stream = method === "HEAD" ? message : decompressed(message);
      stream.on("error", broken).on("end", () => end());
      stream.on("data", (chunk) => {
        bytes += chunk.length;
        if (options.body !== "drop") chunks.push(chunk);
        if (bytes <= maxBodyBytes) return;
        end({ cutOff: "too-large", why: overLimit });
        stream.destroy();
      });
    });
    request.end(payload);
  });
}

export {
  toWire,
  send
};
