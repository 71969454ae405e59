/** Who has used one start of the app, with what credentials, and what each of them has entered. */

import { hash } from 'node:crypto';
import { type Header, type HttpRequest, isRead } from '../../core/observation.ts';
import { fieldsIn, isPasswordName, passwordsAmong } from '../../core/text/exposures.ts';
import { credentialHeader } from '../../core/text/redaction.ts';
import { withoutVolatile } from '../../core/text/volatile.ts';
import { shorten } from '../../core/text/wording.ts';
import type { Actor } from '../../runtime/actor.ts';
import { type Cookie, cookieHeader } from '../../runtime/http/cookies.ts';

export interface Person {
  /** The same on both builds. */
  name: string;
  /** The same for people who are likely to see the same pages, such as all who have just signed up. */
  kind: string;
  cookies: Cookie[];
  headers: Header[];
  /** The last token against forged requests that they sent. */
  csrf?: string;
  /** The input in which they first had credentials, and after how many of its steps. */
  since?: { input: string; afterSteps: number };
}

export const nobody: Person = { name: 'nobody', kind: 'nobody', cookies: [], headers: [] };

export const isCsrfName = (name: string) => /csrf|xsrf|authenticity_token|^_token$|verificationtoken/i.test(name);
export const isCredential = ([name]: Header) => credentialHeader.test(name) && !isCsrfName(name);

export function bodyText({ body }: HttpRequest): string {
  return body?.kind === 'multipart' ? String(new URLSearchParams(body.fields)) : (body?.text ?? '');
}

const shortestMark = 6;
const mostKeptText = 20_000_000;

export class People {
  readonly #all = new Map<string, Person>();
  readonly #ofActor = new Map<Actor, Person>();
  /** The answer to each sign-in, which may hold the token that a later request uses. */
  readonly #signIns: [answer: string, person: Person][] = [];
  readonly #entered = new Map<string, Set<Person>>();
  readonly #passwords = new Set<string>();
  readonly #generated = new Map<string, string>();
  readonly #configured: Header[];
  /** What the app has said so far. A value that is in it was picked, and not made up. */
  #said = '';
  #place = { input: '', title: '', afterSteps: 0, typed: '' };

  /** `configured` are the headers that go with every request, and so stand for no one. */
  constructor(configured: Header[]) {
    this.#configured = configured;
  }

  get signedIn(): Person[] {
    return [...this.#all.values()].filter(({ since }) => since);
  }

  /** `typed` is the text of the steps so far. */
  moveTo(place: { input: string; title: string; afterSteps: number; typed: string }): void {
    this.#place = place;
  }

  /** A value for `${unique}`, or the start of one for `${email}`. As a run's own, it has a letter and then a digit. */
  generate(name: 'unique' | 'email', seed: string): string {
    const digest = BigInt(`0x${hash('sha256', `${seed} ${name}`)}`);
    const value = `${name.charAt(0)}${digest % 10n}${digest.toString(36).slice(-8)}`;
    this.#generated.set(value, `\${${name}}`);
    return value;
  }

  /** Text that two builds can be compared by, and that holds no password. */
  masked(text: string): string {
    const hidden = [...this.#passwords].reduce((rest, password) => rest.replaceAll(password, '‹password›'), text);
    return shorten(withoutVolatile(this.#general(hidden.slice(0, 20_000))), 300);
  }

  holdsPassword(text: string): boolean {
    return [...this.#passwords].some((password) => text.includes(password));
  }

  /** What a step has typed, which is the spec's own doing wherever it then shows. */
  wasTyped(text: string): boolean {
    return this.#place.typed.includes(text);
  }

  /** Who an actor is, or who a request of theirs with a token says that they are. */
  senderOf(actor: Actor, request?: HttpRequest): Person {
    const own =
      this.#ofActor.get(actor) ?? this.#named(`visitor ${this.#ofActor.size + 1} of ${this.#place.title}`, 'visitor');
    this.#ofActor.set(actor, own);
    const headers = request ? this.#credentialsIn(request) : [];
    const token = headers[0]?.[1].replace(/^\w+ /, '');
    if (!token) return own;
    const known =
      this.#signIns.findLast(([answer]) => answer.includes(token))?.[1] ??
      [...this.#all.values()].find((person) => person.headers.some(([, value]) => value.endsWith(token)));
    const holder = known ?? this.#named(`token holder ${this.signedIn.filter((one) => one.headers.length).length + 1}`);
    holder.headers = headers;
    holder.since ??= this.#place;
    return holder;
  }

  /** Learns from a request and its answer. Requests must come in their order. */
  note(actor: Actor, request: HttpRequest, status: number, answer: string): void {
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
      const isOwnWords = isGenerated || (!hasPassword && this.wasTyped(value) && !this.#said.includes(value));
      if (value.length >= shortestMark && (isOwnWords || this.#entered.has(value)))
        this.#entered.set(value, (this.#entered.get(value) ?? new Set()).add(sender));
    }
    if (this.#said.length < mostKeptText) this.#said += answer;
  }

  async noteCookies(actor: Actor): Promise<void> {
    const person = this.senderOf(actor);
    person.cookies = await actor.cookies.all();
    const isSession = ({ name, httpOnly }: Cookie) =>
      !isCsrfName(name) && (httpOnly || /sess|sid|auth|token|jwt|user/i.test(name));
    if (!person.cookies.some(isSession)) return;
    person.since ??= this.#place;
    if (person.kind === 'visitor') person.kind = 'visitor with a session';
  }

  /** What others have entered and this text holds. A value is known by its generated part, however it is escaped. */
  ofOthers(viewer: Person, text: string): string[] {
    const markOf = (value: string) => [...this.#generated.keys()].find((part) => value.includes(part)) ?? value;
    const owners = Map.groupBy(this.#entered, ([value]) => markOf(value));
    return [...owners]
      .filter(([mark, entries]) => text.includes(mark) && entries.every(([, people]) => !people.has(viewer)))
      .map(([mark]) => shorten(mark, 100));
  }

  /** The request as this person would send it. */
  as(person: Person, request: HttpRequest): HttpRequest {
    const [, token] = [...fieldsIn(bodyText(request)), ...request.headers].find(([name]) => isCsrfName(name)) ?? [];
    const withOwnToken = (text: string) =>
      token && person.csrf
        ? text.replaceAll(token, person.csrf).replaceAll(encodeURIComponent(token), encodeURIComponent(person.csrf))
        : text;
    const kept = request.headers
      .filter(([name]) => /^(accept|content-type|origin|referer|x-.*|hx-.*)$/i.test(name))
      .filter((header) => !isCredential(header))
      .map(([name, value]): Header => [name, withOwnToken(value)]);
    const cookies = cookieHeader(person.cookies, new URL(request.url));
    const { method, url, body } = request;
    return {
      method,
      url,
      headers: [...kept, ...person.headers, ...(cookies ? [['Cookie', cookies] satisfies Header] : [])],
      body: body?.kind === 'text' ? { kind: 'text', text: withOwnToken(body.text) } : body,
    };
  }

  #credentialsIn({ headers, login }: HttpRequest): Header[] {
    if (login !== undefined) return [['Authorization', `Basic ${Buffer.from(login).toString('base64')}`]];
    return headers.filter(
      (header) => isCredential(header) && !this.#configured.some(([, value]) => value === header[1]),
    );
  }

  #signIn(actor: Actor, before: Person, login: string, answer: string): Person {
    const person = this.#named(login, this.#general(login));
    this.#ofActor.set(actor, person);
    this.#signIns.push([answer, person]);
    // What a visitor entered before signing in is theirs still, and so is the name that they signed up with.
    const isOwn = (value: string, people: Set<Person>) =>
      value === login || (people.has(before) && before.kind.startsWith('visitor'));
    const earlier = [...(this.#entered.get(login) ?? [])];
    for (const [value, people] of this.#entered)
      if (isOwn(value, people) || earlier.some((self) => self.kind === person.kind && people.has(self)))
        people.add(person);
    return person;
  }

  #general(text: string): string {
    return text.replace(/([eu]\d[a-z\d]{8})(@example\.test)?/g, (whole, value: string, domain = '') => {
      const variable = this.#generated.get(value);
      return variable === undefined ? whole : variable === '${email}' ? variable : variable + domain;
    });
  }

  #named(name: string, kind = name): Person {
    const person = this.#all.get(name) ?? { name, kind, cookies: [], headers: [] };
    this.#all.set(name, person);
    return person;
  }
}
