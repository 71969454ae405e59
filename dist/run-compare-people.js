import {
  Stores,
  cookieHeader
} from "./runtime-readings.js";
import {
  credentialHeader
} from "./core-text-redaction.js";
import {
  fieldsIn,
  isPasswordName,
  passwordsAmong
} from "./page-sweep-survey.js";
import {
  isRead
} from "./core-observation.js";
import {
  asText
} from "./core-json.js";
import {
  shorten
} from "./core-text-wording.js";

// src/run/compare/people.ts
import { hash } from "node:crypto";

// src/core/text/volatile.ts
var masks = [
  [/\bhttps?:\/\/(?:127\.0\.0\.1|localhost|\[::1\]):\d+/g, ""],
  [/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi, "\u2039id\u203A"],
  [/\$(?:2[aby]|argon2\w+|scrypt|pbkdf2[\w-]*|[156])\$[\w$=,./+-]{16,}/g, "\u2039token\u203A"],
  [/(?<![\w+-])(?=[\w+-]{16})(?=[\w+-]{0,200}\d[a-z]{0,8}\d)(?=[\w+-]{0,200}[a-z]\d)[\w+-]+=*/gi, "\u2039token\u203A"],
  [/\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?/g, "\u2039time\u203A"],
  [/\b\d\d?:\d\d:\d\d\b|\b1[6-9]\d{8}(?:\d{3})?\b/g, "\u2039time\u203A"],
  [/\b\d+(?:\.\d+)? ?(?:ms|µs)\b|\b(?:\d+|an?) (?:second|minute)s? ago\b/g, "\u2039time\u203A"]
];
function withoutVolatile(text) {
  return masks.reduce((rest, [pattern, mask]) => rest.replace(pattern, mask), text);
}

// src/run/compare/people.ts
var nobody = { name: "nobody", kind: "nobody", cookies: [], headers: [] };
var isCsrfName = (name) => /csrf|xsrf|authenticity_token|^_token$|verificationtoken/i.test(name);
var isCredential = ([name]) => credentialHeader.test(name) && !isCsrfName(name);
function bodyText({ body }) {
  return body?.kind === "multipart" ? String(new URLSearchParams(body.fields)) : body?.text ?? "";
}
var shortestMark = 6;
var mostKeptText = 2e7;
var People = class {
  #all = /* @__PURE__ */ new Map();
  #ofActor = /* @__PURE__ */ new Map();
  /** The answer to each sign-in, which may hold the token that a later request uses. */
  #signIns = [];
  #entered = /* @__PURE__ */ new Map();
  #passwords = /* @__PURE__ */ new Set();
  #generated = /* @__PURE__ */ new Map();
  #configured;
  /** What the app has said so far. A value that is in it was picked, and not made up. */
  #said = "";
  #place = { input: "", title: "", afterSteps: 0, typed: "" };
  /** `configured` are the headers that go with every request, and so stand for no one. */
  constructor(configured) {
    this.#configured = configured;
  }
  get signedIn() {
    return [...this.#all.values()].filter(({ since }) => since);
  }
  /** `typed` is the text of the steps so far. */
  moveTo(place) {
    this.#place = place;
  }
  /** A value for `${unique}`, or the start of one for `${email}`. As a run's own, it has a letter and then a digit. */
  generate(name, seed) {
    const digest = BigInt(`0x${hash("sha256", `${seed} ${name}`)}`);
    const value = `${name.charAt(0)}${digest % 10n}${digest.toString(36).slice(-8)}`;
    this.#generated.set(value, `\${${name}}`);
    return value;
  }
  /** Text that two builds can be compared by, and that holds no password. */
  masked(text) {
    const hidden = [...this.#passwords].reduce((rest, password) => rest.replaceAll(password, "\u2039password\u203A"), text);
    return shorten(withoutVolatile(this.#general(hidden.slice(0, 2e4))), 300);
  }
  holdsPassword(text) {
    return [...this.#passwords].some((password) => text.includes(password));
  }
  /** What a step has typed, which is the spec's own doing wherever it then shows. */
  wasTyped(text) {
    return this.#place.typed.includes(text);
  }
  /** Who an actor is, or who a request of theirs with a token says that they are. */
  senderOf(actor, request) {
    const own = this.#ofActor.get(actor) ?? this.#named(`visitor ${this.#ofActor.size + 1} of ${this.#place.title}`, "visitor");
    this.#ofActor.set(actor, own);
    const headers = request ? this.#credentialsIn(request) : [];
    const token = headers[0]?.[1].replace(/^\w+ /, "");
    if (!token) return own;
    const known = this.#signIns.findLast(([answer]) => answer.includes(token))?.[1] ?? [...this.#all.values()].find((person) => person.headers.some(([, value]) => value.endsWith(token)));
    const holder = known ?? this.#named(`token holder ${this.signedIn.filter((one) => one.headers.length).length + 1}`);
    holder.headers = headers;
    holder.since ??= this.#place;
    return holder;
  }
  /** Learns from a request and its answer. Requests must come in their order. */
  note(actor, request, status, answer) {
    let sender = this.senderOf(actor, request);
    const fields = isRead(request) ? [] : fieldsIn(bodyText(request));
    sender.csrf = [...fields, ...request.headers].find(([name]) => isCsrfName(name))?.[1] ?? sender.csrf;
    for (const password of passwordsAmong(fields)) if (!this.#said.includes(password)) this.#passwords.add(password);
    const values = fields.filter(([name]) => !isCsrfName(name) && !isPasswordName(name));
    const hasPassword = fields.some(([name]) => isPasswordName(name));
    const login = hasPassword && status < 400 && values.find(([name]) => /mail|user|login|name/i.test(name))?.[1];
    if (login) sender = this.#signIn(actor, sender, login, answer);
    for (const [, value] of values) {
      const isGenerated = this.#general(value) !== value;
      const isOwnWords = isGenerated || !hasPassword && this.wasTyped(value) && !this.#said.includes(value);
      if (value.length >= shortestMark && (isOwnWords || this.#entered.has(value)))
        this.#entered.set(value, (this.#entered.get(value) ?? /* @__PURE__ */ new Set()).add(sender));
    }
    if (this.#said.length < mostKeptText) this.#said += answer;
  }
  async noteCookies(actor) {
    const person = this.senderOf(actor);
    person.cookies = await actor.cookies.all();
    const isSession = ({ name, httpOnly }) => !isCsrfName(name) && (httpOnly || /sess|sid|auth|token|jwt|user/i.test(name));
    if (!person.cookies.some(isSession)) return;
    person.since ??= this.#place;
    if (person.kind === "visitor") person.kind = "visitor with a session";
  }
  /** What others have entered and this text holds. A value is known by its generated part, however it is escaped. */
  ofOthers(viewer, text) {
    const markOf = (value) => [...this.#generated.keys()].find((part) => value.includes(part)) ?? value;
    const owners = Map.groupBy(this.#entered, ([value]) => markOf(value));
    return [...owners].filter(([mark, entries]) => text.includes(mark) && entries.every(([, people]) => !people.has(viewer))).map(([mark]) => shorten(mark, 100));
  }
  /** The request as this person would send it. */
  as(person, request) {
    const [, token] = [...fieldsIn(bodyText(request)), ...request.headers].find(([name]) => isCsrfName(name)) ?? [];
    const withOwnToken = (text) => token && person.csrf ? text.replaceAll(token, person.csrf).replaceAll(encodeURIComponent(token), encodeURIComponent(person.csrf)) : text;
    const kept = request.headers.filter(([name]) => /^(accept|content-type|origin|referer|x-.*|hx-.*)$/i.test(name)).filter((header) => !isCredential(header)).map(([name, value]) => [name, withOwnToken(value)]);
    const cookies = cookieHeader(person.cookies, new URL(request.url));
    const { method, url, body } = request;
    return {
      method,
      url,
      headers: [...kept, ...person.headers, ...cookies ? [["Cookie", cookies]] : []],
      body: body?.kind === "text" ? { kind: "text", text: withOwnToken(body.text) } : body
    };
  }
  #credentialsIn({ headers, login }) {
    if (login !== void 0) return [["Authorization", `Basic ${Buffer.from(login).toString("base64")}`]];
    return headers.filter(
      (header) => isCredential(header) && !this.#configured.some(([, value]) => value === header[1])
    );
  }
  #signIn(actor, before, login, answer) {
    const person = this.#named(login, this.#general(login));
    this.#ofActor.set(actor, person);
    this.#signIns.push([answer, person]);
    const isOwn = (value, people) => value === login || people.has(before) && before.kind.startsWith("visitor");
    const earlier = [...this.#entered.get(login) ?? []];
    for (const [value, people] of this.#entered)
      if (isOwn(value, people) || earlier.some((self) => self.kind === person.kind && people.has(self)))
        people.add(person);
    return person;
  }
  #general(text) {
    return text.replace(/([eu]\d[a-z\d]{8})(@example\.test)?/g, (whole, value, domain = "") => {
      const variable = this.#generated.get(value);
      return variable === void 0 ? whole : variable === "${email}" ? variable : variable + domain;
    });
  }
  #named(name, kind = name) {
    const person = this.#all.get(name) ?? { name, kind, cookies: [], headers: [] };
    this.#all.set(name, person);
    return person;
  }
};

// src/run/compare/table-watch.ts
var mostWritesToTable = 50;
var secretColumn = /passw|^pw|secret|salt|token|session|api_?key|private_?key/i;
var coarseTime = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.000)?(Z|[+-][\d:]+)?$|^1[6-9]\d{8}$/;
var isBlank = (value) => value === null || value === void 0 || value === "";
var TableWatch = class {
  #stores;
  #people;
  #known = /* @__PURE__ */ new Map();
  constructor(environment, people) {
    this.#stores = new Stores(environment);
    this.#people = people;
  }
  get tables() {
    return this.#known.size ? [...this.#known].map(([name, { columns }]) => ({ name, columns })) : void 0;
  }
  /** The stored hashes and tokens, each with its column. */
  get secrets() {
    return [...this.#known].flatMap(
      ([table, { columns, rows }]) => columns.flatMap(
        (column, index) => secretColumn.test(column) && !/csrf|algo|_at$|expir/i.test(column) ? rows.flatMap(
          ({ [index]: value }) => typeof value === "string" && value.length >= 16 && !/\s/.test(value) ? [[`${table}.${column}`, value]] : []
        ) : []
      )
    );
  }
  /** Since the last call. Undefined without a database. */
  async takeWrites() {
    const before = this.#known;
    this.#known = await this.#stores.content(before);
    if (this.#known.size === 0) return void 0;
    return [...this.#known].flatMap(
      ([table, now]) => this.#writesTo(table, before.get(table) ?? { ...now, rows: [], count: 0 }, now).slice(0, mostWritesToTable)
    );
  }
  #writesTo(table, before, now) {
    const keyOf = keyFor(before, now);
    const byKey = ({ rows }) => Map.groupBy(rows, keyOf);
    const [old, fresh] = [byKey(before), byKey(now)];
    const beyond = (own, other) => [...own].flatMap(([key, rows]) => rows.slice(other.get(key)?.length ?? 0));
    const isWhole = [before, now].every(({ rows, count }) => rows.length === count);
    const grown = now.count - before.count;
    const inserted = beyond(fresh, old).slice(0, isWhole ? void 0 : Math.max(0, grown));
    const deleted = beyond(old, fresh).slice(0, isWhole ? void 0 : Math.max(0, -grown));
    const updates = [...fresh].flatMap(([key, [row = []]]) => {
      const [was] = old.get(key) ?? [];
      return was ? this.#write(table, "update", now.columns, row, was) : [];
    });
    return [
      ...inserted.map((row) => this.#write(table, "insert", now.columns, row)),
      ...updates.filter(({ cells }) => cells.length > 0),
      ...deleted.map((row) => this.#write(table, "delete", before.columns, row))
    ];
  }
  #write(table, action, columns, row, old) {
    const shown = (column, value = null) => {
      const masked = this.#people.masked(asText(value));
      return secretColumn.test(column) && !isBlank(value) && masked !== "\u2039password\u203A" ? "\u2039token\u203A" : masked;
    };
    const written = columns.map((column, index) => ({ column, value: row[index] ?? null, was: old?.[index] ?? null })).filter(({ value, was }) => old ? asText(value) !== asText(was) : !isBlank(value)).filter(({ value, was }) => !(coarseTime.test(asText(value)) && coarseTime.test(asText(was))));
    const cells = written.map(({ column, value, was }) => ({
      column,
      value: shown(column, value),
      ...old && { was: shown(column, was) },
      ...typeof value === "number" && typeof was === "number" && Math.abs(was) < 1e9 && { by: value - was }
    }));
    const passwordsIn = written.filter(({ value }) => this.#people.holdsPassword(asText(value))).map(({ column }) => column);
    return { table, action, cells, ...action !== "delete" && passwordsIn.length > 0 && { passwordsIn } };
  }
};
function keyFor(...contents) {
  const id = contents[0]?.columns.findIndex((column) => /^_?id$/i.test(column)) ?? -1;
  const candidates = [[Math.max(id, 0)], [0, 1]].map(
    (indexes) => (row) => JSON.stringify(indexes.map((index) => row[index]))
  );
  const tellsApart = (keyOf) => contents.every(({ rows }) => new Set(rows.map(keyOf)).size === rows.length);
  return candidates.find(tellsApart) ?? JSON.stringify;
}

export {
  withoutVolatile,
  nobody,
  bodyText,
  People,
  TableWatch
};
