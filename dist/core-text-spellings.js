// src/core/text/spellings.ts
function spellings(value) {
  const json = JSON.stringify(value).slice(1, -1);
  const url = encodeURIComponent(value.toWellFormed());
  const form = new URLSearchParams({ v: value }).toString().slice(2);
  const html = value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const attributes = ["&#39;", "&#x27;", "&#039;"].flatMap(
    (apostrophe) => ["&quot;", "&#34;"].map((quote) => html.replaceAll("'", apostrophe).replaceAll('"', quote))
  );
  const unicodeEscape = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const lines = value.includes("\n") ? value.split("\n").filter((line) => line.trim().length >= 8) : [];
  const hex = Buffer.from(value).toString("hex");
  const groups = {
    "": [value, value.trim(), ...lines],
    _JSON: [json, json.replaceAll("/", "\\/"), ...[/[^ -~]/g, /[<>&]/g].map((set) => json.replace(set, unicodeEscape))],
    _URL: [
      url,
      form,
      encodeURI(value.toWellFormed()),
      url.replaceAll("'", "%27"),
      url.replace(/%../g, (byte) => byte.toLowerCase())
    ],
    _HTML: [html, ...attributes],
    _QUOTED: [value.replaceAll("'", `'\\''`), value.replace(/\s+/g, " ")],
    // As a database shows a BLOB.
    _HEX: value.length >= 4 ? [hex, hex.toUpperCase()] : [],
    // A token such as a JWT is JSON in base64.
    _BASE64: [.../* @__PURE__ */ new Set([value, json])].flatMap(base64Spellings)
  };
  return Object.entries(groups).flatMap(([suffix, group]) => group.map((text) => [suffix, text]));
}
function innerBase64(bytes) {
  return [0, 1, 2].map((offset) => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString("base64");
    return encoded.slice(Math.ceil(offset * 8 / 6), Math.floor((offset + bytes.length) * 8 / 6));
  });
}
function base64Spellings(value) {
  const bytes = Buffer.from(value);
  return [bytes.toString("base64"), ...innerBase64(bytes)].filter((text) => text.length >= 8).flatMap((text) => [text, text.replaceAll("+", "-").replaceAll("/", "_")]);
}
var anyCase = (hex) => hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
function recoded(value) {
  const bytes = Buffer.from(value);
  if (bytes.length < 6 || bytes.length > 1e3) return void 0;
  const percent = (hex) => `%(?:25)?${anyCase(hex)}`;
  const signs = {
    "+": `(?:[-+]|${percent("2b")})`,
    "/": String.raw`(?:_|(?:\\|%5[cC]){0,3}(?:/|${percent("2f")}))`
  };
  const lineEnd = String.raw`(?:\s|\\[rn]|%0[aAdD]){0,2}`;
  const wrapped = [.../* @__PURE__ */ new Set([value, JSON.stringify(value).slice(1, -1)])].flatMap((text) => innerBase64(Buffer.from(text))).filter((text) => text.length >= 8).map((text) => [...text].map((char) => signs[char] ?? char).join(lineEnd));
  return new RegExp([...wrapped, bytes.toString("hex").replace(/../g, percent)].join("|"), "g");
}
var entityNames = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };
var controlEscapes = { "\n": "n", "\r": "r", "	": "t" };
function anyEncoding(value) {
  if (!/[^A-Za-z0-9]/.test(value) || value.length < 6 || value.length > 1e3) return void 0;
  const alternatives = (char) => {
    const point = char.codePointAt(0) ?? 0;
    const units = char.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
    return [
      [...Buffer.from(char)].map((byte) => `%(?:25)?${anyCase(byte.toString(16).padStart(2, "0"))}`).join(""),
      units.map((unit) => `\\\\u${anyCase(unit)}`).join(""),
      `&(?:amp;)?(?:#0*${point}|#x0*${anyCase(point.toString(16))}|${entityNames[char] ?? "#"});`,
      RegExp.escape(char),
      ...char === " " ? ["\\+"] : controlEscapes[char] ? [`\\\\${controlEscapes[char]}`] : []
    ];
  };
  const escapes = "(?:\\\\|%(?:25)?5[cC]){0,7}";
  const pieces = value.match(/\\+|[^\\]/gu) ?? [];
  const piece = (text, index) => {
    if (/^[A-Za-z0-9]$/.test(text)) return text;
    if (text.startsWith("\\")) return `(?:\\\\|%(?:25)?5[cC]){1,${8 * text.length}}`;
    return `${pieces[index - 1]?.startsWith("\\") ? "" : escapes}(?:${alternatives(text).join("|")})`;
  };
  return new RegExp(pieces.map(piece).join(""), "g");
}

export {
  spellings,
  recoded,
  anyEncoding
};
