import { isBigInteger } from '../json.ts';
import type { Header, Json } from '../observation.ts';
import { anyEncoding, recoded, spellings } from './spellings.ts';
import { excerpt } from './wording.ts';

export const credentialHeader =
  /^(proxy-)?authorization$|(^|-)(api-?key|token|secret|password|session(-id)?|signature|auth|bypass)$/i;
const urlPassword = /(:\/\/[^\s/:@"'<>]{0,200}:)(?!\[redacted:)[^\s/"'<>]{1,500}@/g;
/** A credential header as a log line or `curl -v` prints it. */
const loggedHeader =
  /\b(authorization["']?: ?["']?(?:bearer|basic|token) )(?!\[redacted:|\$)[\w.~+/=-]{6,}(?![\w.~+/=-]|\$\{)|(^[<> \t]{0,8}(?:set-)?cookie: )(?![^\n]{0,200}\[redacted:)[^\s=]{1,100}=[^\n]+/gim;

/** A shorter value that we only came across is masked where it is a credential, and not in all text. */
const minLearnedLength = 6;
const minCookieLength = 8;

/** Fields whose words are ours. A secret that happens to be "pass" must not rewrite a verdict or a path. */
const structuralKeys = new Set(
  'kind code cutOff type status phase verdict severity operator state states device level rule impact audits method id covers proves startedAt spec file folder path evidence picture slices crops files'.split(
    ' ',
  ),
);
const appDataKeys = new Set(['values', 'json', 'rows', 'parameters', 'outcomes']);

/** Matches what stands in for a secret. Its group is the variable that a replay command reads. */
export const placeholder = /\[redacted:(\w+)\]/g;

const mask = (name: string) => `[redacted:${name}]`;

/** The one place that knows secrets. Every output goes through it. */
export class Redactor {
  /** Each spelling of each secret, with the name that replaces it. */
  readonly #names = new Map<string, string>();
  /** Spellings by their first three characters, longest first: a run learns thousands of cookies. */
  readonly #byStart = new Map<number, string[]>();
  readonly #tiny: string[] = [];
  readonly #values = new Set<string>();
  /** For the declared secrets alone: each costs a pass over every text. */
  readonly #encodings: [pattern: RegExp, name: string][] = [];

  /** Each spelling of the secrets to mask in pictures: all but cookies, which pages do not show. */
  get shown(): string[] {
    return [...this.#names].filter(([, name]) => !name.startsWith('COOKIE_')).map(([spelling]) => spelling);
  }

  /** A secret that the config declares, however short. */
  declare(name: string, value: string): void {
    for (const pattern of [anyEncoding(value), recoded(value)])
      if (pattern) this.#encodings.push([pattern, `${variableName(name)}_ENCODED`]);
    this.#add(name, value);
  }

  #add(name: string, value: string): void {
    if (value.trim() === '' || this.#values.has(value)) return;
    this.#values.add(value);
    for (const [suffix, spelling] of spellings(value)) this.#index(spelling, variableName(name) + suffix);
  }

  /** A credential seen in passing. One that holds a known secret keeps that secret's name. */
  learn(name: string, value: string): void {
    // A throwaway such as "password" or "invalid" is also a word, and masking it everywhere would garble the proof.
    const distinct = value.length >= minLearnedLength && !/^[a-z]{1,9}$/.test(value);
    if (distinct && this.text(value) === value) this.#add(name, value);
  }

  learnLogin(login: string): void {
    this.learn('PASSWORD', login.slice(login.indexOf(':') + 1));
    this.learn('BASIC_AUTH', Buffer.from(login).toString('base64'));
  }

  learnUrl(address: string): void {
    const password = URL.parse(address)?.password;
    if (password) this.learn('URL_PASSWORD', decoded(password));
  }

  learnCookie(name: string, value: string): void {
    for (const spelling of [value, decoded(value)]) {
      // A cookie that remembers a path is no credential, and masking the path would hide evidence.
      if (spelling.length >= minCookieLength && !/^(\/|%2F)/i.test(spelling)) this.learn(`COOKIE_${name}`, spelling);
    }
  }

  learnHeaders(headers: Header[]): void {
    for (const [name, value] of headers) {
      if (credentialHeader.test(name)) this.learn(name, splitScheme(value)[1]);
      for (const [cookie, content] of cookiesIn(name, value)) this.learnCookie(cookie, content);
    }
  }

  text(text: string): string {
    let result = '';
    let from = 0;
    for (let at = 0; at < text.length && this.#names.size > 0; at++) {
      // Redacting twice must change nothing, whatever the secrets are.
      if (text.charCodeAt(at) === 91 && text.startsWith('[redacted:', at)) {
        at += /^\[redacted:\w{0,200}(?=\])/.exec(text.slice(at, at + 212))?.[0].length ?? 0;
      }
      const starts = (spelling: string) => text.startsWith(spelling, at);
      const found = this.#byStart.get(startKey(text, at))?.find(starts) ?? this.#tiny.find(starts);
      if (found === undefined) continue;
      result += text.slice(from, at) + mask(this.#names.get(found) ?? '');
      from = at + found.length;
      at = from - 1;
    }
    return this.#encodings
      .reduce((rest, [pattern, name]) => rest.replace(pattern, mask(name)), result + text.slice(from))
      .replace(urlPassword, `$1${mask('URL_PASSWORD')}@`)
      .replace(loggedHeader, (_, scheme, cookie) =>
        scheme ? scheme + mask('AUTHORIZATION') : cookie + mask('COOKIE'),
      );
  }

  /** Redacts first, since a cut through a secret would leave its start unrecognised. */
  excerpt(text: string, length: number): string {
    const margin = 16_384;
    if (text.length <= length + margin) return excerpt(this.text(text), length);
    return excerpt(this.text(text.slice(0, length + margin)) + text.slice(length + margin), length);
  }

  /** Credential headers are masked by their name, whatever their value. */
  headers(headers: Header[]): Header[] {
    return headers.map(([name, value]): Header => {
      if (/^(set-)?cookie$/i.test(name)) return [name, this.#cookieHeader(name, value)];
      if (!credentialHeader.test(name)) return [name, this.text(value)];
      const [scheme, credential] = splitScheme(value);
      return [name, scheme + this.#credential(name, credential)];
    });
  }

  login(login: string): string {
    const split = login.indexOf(':') + 1;
    return this.text(login.slice(0, split)) + this.#credential('PASSWORD', login.slice(split));
  }

  /** Redacts a record of ours: every string but those that give it structure, and headers and logins as such. */
  data<T>(value: T): T {
    if (typeof value === 'string') return this.text(value) as T;
    if (Array.isArray(value)) return value.map((item) => this.data(item)) as T;
    if (typeof value !== 'object' || value === null) return value;
    const field = (key: string, item: unknown) => {
      if (item === undefined || structuralKeys.has(key)) return item;
      if (/headers$/i.test(key)) return this.headers(item as Header[]);
      if (key === 'login') return this.login(item as string);
      return appDataKeys.has(key) ? this.#json(item as Json) : this.data(item);
    };
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, field(key, item)])) as T;
  }

  /** The app's own data may have a secret anywhere: in a key, or as a number. */
  #json(value: Json): Json {
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'number') return this.#names.has(String(value)) ? this.text(String(value)) : value;
    if (isBigInteger(value) && this.#names.has(value.$integer)) return this.text(value.$integer);
    if (Array.isArray(value)) return value.map((item) => this.#json(item));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.#json(item)]));
  }

  #credential(name: string, value: string): string {
    const redacted = this.text(value);
    return redacted === value && value !== '' && !value.startsWith('[redacted:') ? mask(variableName(name)) : redacted;
  }

  #cookieHeader(header: string, value: string): string {
    const pairs = cookiesIn(header, value).map(
      ([name, content]) => `${name}=${this.#credential(`COOKIE_${name}`, content)}`,
    );
    const attributes = /^set-/i.test(header)
      ? value
          .split(';')
          .slice(1)
          .map((part) => this.text(part.trim()))
      : [];
    return [...pairs, ...attributes].join('; ');
  }

  #index(spelling: string, name: string): void {
    if (this.#names.has(spelling)) return;
    this.#names.set(spelling, name);
    if (spelling.length < 3) {
      this.#tiny.push(spelling);
      return;
    }
    const key = startKey(spelling, 0);
    const bucket = [...(this.#byStart.get(key) ?? []), spelling];
    this.#byStart.set(
      key,
      bucket.sort((a, b) => b.length - a.length),
    );
  }
}

function startKey(text: string, at: number): number {
  return ((text.charCodeAt(at) << 16) ^ (text.charCodeAt(at + 1) << 8) ^ text.charCodeAt(at + 2)) & 0x3fffffff;
}

function variableName(name: string): string {
  return name.toUpperCase().replace(/\W/g, '_');
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function splitScheme(value: string): [scheme: string, credential: string] {
  const scheme = /^(?:bearer|basic|token|digest) +/i.exec(value)?.[0] ?? '';
  return [scheme, value.slice(scheme.length)];
}

function cookiesIn(header: string, value: string): [name: string, value: string][] {
  if (!/^(set-)?cookie$/i.test(header)) return [];
  return value
    .split(';')
    .slice(0, /^set-/i.test(header) ? 1 : undefined)
    .map((pair) => [pair.slice(0, Math.max(0, pair.indexOf('='))).trim(), pair.slice(pair.indexOf('=') + 1).trim()]);
}
