import {
  anyEncoding,
  recoded,
  spellings
} from "./core-text-spellings.js";
import {
  isBigInteger
} from "./core-json.js";
import {
  excerpt
} from "./core-text-wording.js";

// src/core/text/redaction.ts
var credentialHeader = /^(proxy-)?authorization$|(^|-)(api-?key|token|secret|password|session(-id)?|signature|auth|bypass)$/i;
var urlPassword = /(:\/\/[^\s/:@"'<>]{0,200}:)(?!\[redacted:)[^\s/"'<>]{1,500}@/g;
var loggedHeader = /\b(authorization["']?: ?["']?(?:bearer|basic|token) )(?!\[redacted:|\$)[\w.~+/=-]{6,}(?![\w.~+/=-]|\$\{)|(^[<> \t]{0,8}(?:set-)?cookie: )(?![^\n]{0,200}\[redacted:)[^\s=]{1,100}=[^\n]+/gim;
var minLearnedLength = 6;
var minCookieLength = 8;
var structuralKeys = new Set(
  "kind code cutOff type status phase verdict severity operator state states device level rule impact audits method id covers proves startedAt spec file folder path evidence picture slices crops files".split(
    " "
  )
);
var appDataKeys = /* @__PURE__ */ new Set(["values", "json", "rows", "parameters", "outcomes"]);
var placeholder = /\[redacted:(\w+)\]/g;
var mask = (name) => `[redacted:${name}]`;
var Redactor = class {
  /** Each spelling of each secret, with the name that replaces it. */
  #names = /* @__PURE__ */ new Map();
  /** Spellings by their first three characters, longest first: a run learns thousands of cookies. */
  #byStart = /* @__PURE__ */ new Map();
  #tiny = [];
  #values = /* @__PURE__ */ new Set();
  /** For the declared secrets alone: each costs a pass over every text. */
  #encodings = [];
  /** Each spelling of the secrets to mask in pictures: all but cookies, which pages do not show. */
  get shown() {
    return [...this.#names].filter(([, name]) => !name.startsWith("COOKIE_")).map(([spelling]) => spelling);
  }
  /** A secret that the config declares, however short. */
  declare(name, value) {
    for (const pattern of [anyEncoding(value), recoded(value)])
      if (pattern) this.#encodings.push([pattern, `${variableName(name)}_ENCODED`]);
    this.#add(name, value);
  }
  #add(name, value) {
    if (value.trim() === "" || this.#values.has(value)) return;
    this.#values.add(value);
    for (const [suffix, spelling] of spellings(value)) this.#index(spelling, variableName(name) + suffix);
  }
  /** A credential seen in passing. One that holds a known secret keeps that secret's name. */
  learn(name, value) {
    const distinct = value.length >= minLearnedLength && !/^[a-z]{1,9}$/.test(value);
    if (distinct && this.text(value) === value) this.#add(name, value);
  }
  learnLogin(login) {
    this.learn("PASSWORD", login.slice(login.indexOf(":") + 1));
    this.learn("BASIC_AUTH", Buffer.from(login).toString("base64"));
  }
  learnUrl(address) {
    const password = URL.parse(address)?.password;
    if (password) this.learn("URL_PASSWORD", decoded(password));
  }
  learnCookie(name, value) {
    for (const spelling of [value, decoded(value)]) {
      if (spelling.length >= minCookieLength && !/^(\/|%2F)/i.test(spelling)) this.learn(`COOKIE_${name}`, spelling);
    }
  }
  learnHeaders(headers) {
    for (const [name, value] of headers) {
      if (credentialHeader.test(name)) this.learn(name, splitScheme(value)[1]);
      for (const [cookie, content] of cookiesIn(name, value)) this.learnCookie(cookie, content);
    }
  }
  text(text) {
    let result = "";
    let from = 0;
    for (let at = 0; at < text.length && this.#names.size > 0; at++) {
      if (text.charCodeAt(at) === 91 && text.startsWith("[redacted:", at)) {
        at += /^\[redacted:\w{0,200}(?=\])/.exec(text.slice(at, at + 212))?.[0].length ?? 0;
      }
      const starts = (spelling) => text.startsWith(spelling, at);
      const found = this.#byStart.get(startKey(text, at))?.find(starts) ?? this.#tiny.find(starts);
      if (found === void 0) continue;
      result += text.slice(from, at) + mask(this.#names.get(found) ?? "");
      from = at + found.length;
      at = from - 1;
    }
    return this.#encodings.reduce((rest, [pattern, name]) => rest.replace(pattern, mask(name)), result + text.slice(from)).replace(urlPassword, `$1${mask("URL_PASSWORD")}@`).replace(
      loggedHeader,
      (_, scheme, cookie) => scheme ? scheme + mask("AUTHORIZATION") : cookie + mask("COOKIE")
    );
  }
  /** Redacts first, since a cut through a secret would leave its start unrecognised. */
  excerpt(text, length) {
    const margin = 16384;
    if (text.length <= length + margin) return excerpt(this.text(text), length);
    return excerpt(this.text(text.slice(0, length + margin)) + text.slice(length + margin), length);
  }
  /** Credential headers are masked by their name, whatever their value. */
  headers(headers) {
    return headers.map(([name, value]) => {
      if (/^(set-)?cookie$/i.test(name)) return [name, this.#cookieHeader(name, value)];
      if (!credentialHeader.test(name)) return [name, this.text(value)];
      const [scheme, credential] = splitScheme(value);
      return [name, scheme + this.#credential(name, credential)];
    });
  }
  login(login) {
    const split = login.indexOf(":") + 1;
    return this.text(login.slice(0, split)) + this.#credential("PASSWORD", login.slice(split));
  }
  /** Redacts a record of ours: every string but those that give it structure, and headers and logins as such. */
  data(value) {
    if (typeof value === "string") return this.text(value);
    if (Array.isArray(value)) return value.map((item) => this.data(item));
    if (typeof value !== "object" || value === null) return value;
    const field = (key, item) => {
      if (item === void 0 || structuralKeys.has(key)) return item;
      if (/headers$/i.test(key)) return this.headers(item);
      if (key === "login") return this.login(item);
      return appDataKeys.has(key) ? this.#json(item) : this.data(item);
    };
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, field(key, item)]));
  }
  /** The app's own data may have a secret anywhere: in a key, or as a number. */
  #json(value) {
    if (typeof value === "string") return this.text(value);
    if (typeof value === "number") return this.#names.has(String(value)) ? this.text(String(value)) : value;
    if (isBigInteger(value) && this.#names.has(value.$integer)) return this.text(value.$integer);
    if (Array.isArray(value)) return value.map((item) => this.#json(item));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.#json(item)]));
  }
  #credential(name, value) {
    const redacted = this.text(value);
    return redacted === value && value !== "" && !value.startsWith("[redacted:") ? mask(variableName(name)) : redacted;
  }
  #cookieHeader(header, value) {
    const pairs = cookiesIn(header, value).map(
      ([name, content]) => `${name}=${this.#credential(`COOKIE_${name}`, content)}`
    );
    const attributes = /^set-/i.test(header) ? value.split(";").slice(1).map((part) => this.text(part.trim())) : [];
    return [...pairs, ...attributes].join("; ");
  }
  #index(spelling, name) {
    if (this.#names.has(spelling)) return;
    this.#names.set(spelling, name);
    if (spelling.length < 3) {
      this.#tiny.push(spelling);
      return;
    }
    const key = startKey(spelling, 0);
    const bucket = [...this.#byStart.get(key) ?? [], spelling];
    this.#byStart.set(
      key,
      bucket.sort((a, b) => b.length - a.length)
    );
  }
};
function startKey(text, at) {
  return (text.charCodeAt(at) << 16 ^ text.charCodeAt(at + 1) << 8 ^ text.charCodeAt(at + 2)) & 1073741823;
}
function variableName(name) {
  return name.toUpperCase().replace(/\W/g, "_");
}
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
function splitScheme(value) {
  const scheme = /^(?:bearer|basic|token|digest) +/i.exec(value)?.[0] ?? "";
  return [scheme, value.slice(scheme.length)];
}
function cookiesIn(header, value) {
  if (!/^(set-)?cookie$/i.test(header)) return [];
  return value.split(";").slice(0, /^set-/i.test(header) ? 1 : void 0).map((pair) => [pair.slice(0, Math.max(0, pair.indexOf("="))).trim(), pair.slice(pair.indexOf("=") + 1).trim()]);
}

export {
  credentialHeader,
  placeholder,
  Redactor
};
