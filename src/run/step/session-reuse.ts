/** A journey with `session: reuse` runs once, and later actors are given what it left. */

import type { Environment } from '../../app/environment.ts';
import { InputError } from '../../core/errors.ts';
import { isRead } from '../../core/observation.ts';
import { pathOf } from '../../core/page.ts';
import type { Actor } from '../../runtime/actor.ts';
import type { Cookie } from '../../runtime/http/cookies.ts';
import { exchange } from '../../runtime/http/exchange.ts';
import { mentionsSigningOut } from '../../runtime/http/links.ts';
import { performStep } from '../../runtime/perform.ts';
import { awaitQuiet } from '../../runtime/quiet.ts';
import { StepContext } from '../../runtime/step-context.ts';
import { expanded } from '../../spec/journey.ts';
import { isDeed, isExpectation, traitsOf } from '../../steps/forms.ts';
import type { RunnableStep, Step } from '../../steps/step.ts';
import { references, textsIn, type Value } from '../../steps/template.ts';
import type { Attempt } from '../attempt.ts';
import { toPerform } from './run-step.ts';

const mostRepeatedReads = 3;

interface Session extends Pick<Actor, 'headers' | 'login' | 'storage'> {
  cookies: Cookie[];
  variables: [string, Value][];
  /** Where the journey ended, if it used a browser. */
  page?: { url: string; sessionEntries: [string, string][] };
  /** The HTTP steps of each actor who has had it. */
  uses: Actor['exchanges'][];
}

/** By journey and values. A session that is being made is waited for. */
const sessions = new WeakMap<Environment, Map<string, Promise<Session | undefined>>>();

export class SessionReuse {
  readonly #attempt: Attempt;
  readonly #follow: RunnableStep;
  readonly #steps: Step[];
  readonly #key: string;
  readonly #actor: Actor;
  readonly #before: Map<string, Value>;
  readonly #made = Promise.withResolvers<Session | undefined>();

  private constructor(attempt: Attempt, follow: RunnableStep, steps: Step[], parameters: [string, Value][]) {
    const { actor, variables } = attempt.state;
    this.#attempt = attempt;
    this.#follow = follow;
    this.#steps = steps;
    this.#actor = actor;
    this.#before = new Map(variables.saved);
    const read = textsIn(steps.map(({ instruction }) => instruction)).flatMap(({ template }) => references(template));
    const given = read.map(({ name }) => variables.saved.get(name)?.json);
    this.#key = JSON.stringify([steps[0]?.file, parameters, given, actor.region?.name, actor.headers, actor.login]);
  }

  /** Undefined unless the journey asks for it, and the actor has no cookies or page of their own yet. */
  static async begin(
    attempt: Attempt,
    follow: RunnableStep,
    parameters: [string, Value][],
  ): Promise<SessionReuse | undefined> {
    const { run, state } = attempt;
    const journey =
      follow.instruction.kind === 'follow' ? run.journeys.get(follow.instruction.journey.template) : undefined;
    if (!journey || journey instanceof InputError || !journey.reusesSession || state.device) return undefined;
    const isNew = state.actor.browsers.length === 0 && (await state.actor.cookies.all()).length === 0;
    return isNew ? new SessionReuse(attempt, follow, expanded(journey.steps, run.journeys), parameters) : undefined;
  }

  /** Says whether the actor now has a session that works. If not, the journey must run, and `end` be called. */
  async restore(): Promise<boolean> {
    const { environment, state } = this.#attempt;
    const known = sessions.get(environment) ?? new Map<string, Promise<Session | undefined>>();
    sessions.set(environment, known);
    const { headers, login } = this.#actor;
    const session = await known.get(this.#key);
    if (session && (await this.#takeOver(session).catch(() => false))) return true;
    await this.#actor.forget();
    Object.assign(this.#actor, { headers, login });
    state.last.browsing = undefined;
    known.set(this.#key, this.#made.promise);
    return false;
  }

  async end(hasPassed: boolean): Promise<void> {
    // A journey that changes actor leaves more than one session.
    const isKept = hasPassed && this.#attempt.state.actor === this.#actor;
    this.#made.resolve(isKept ? await this.#keep().catch(() => undefined) : undefined);
  }

  async #keep(): Promise<Session> {
    const { state } = this.#attempt;
    const { browser, headers, login, cookies, exchanges } = this.#actor;
    const tab = browser?.page;
    if (tab) await this.#quiet();
    // Signing in says nothing of whether the session lasts.
    exchanges.length = 0;
    return {
      headers,
      login,
      cookies: await cookies.all(),
      storage: await browser?.storage(),
      variables: [...state.variables.saved].filter(([name, value]) => this.#before.get(name) !== value),
      page: tab && { url: tab.url, sessionEntries: await tab.call('sessionEntries') },
      uses: [exchanges],
    };
  }

  async #takeOver(session: Session): Promise<boolean> {
    const { headers, login, storage, cookies, variables, page, uses } = session;
    const hasEnded = ({ method, url, status }: Actor['exchanges'][number]) =>
      status === 401 ||
      mentionsSigningOut.test(pathOf(url)) ||
      (method === 'DELETE' && /session|token/i.test(pathOf(url)));
    if (uses.flat().some(hasEnded)) return false;
    Object.assign(this.#actor, { headers, login, storage });
    await this.#actor.cookies.add(cookies);
    for (const [name, value] of variables) this.#attempt.state.variables.set(name, value);
    const works =
      (await (page ? this.#opensAgain(page) : this.#readsAgain(uses.flat()))) &&
      (await this.#holdsAgain(page !== undefined));
    if (works) uses.push(this.#actor.exchanges);
    return works;
  }

  /** An app sends someone whose session is gone elsewhere, or refuses the page's calls. */
  async #opensAgain({ url, sessionEntries }: NonNullable<Session['page']>): Promise<boolean> {
    const { state, run } = this.#attempt;
    const browser = await state.browser();
    for (const [key, value] of sessionEntries)
      await browser.conditions.store(new URL(url).origin, key, value, 'sessionStorage');
    await browser.navigation.open(url, run.config['step-timeout']);
    await this.#quiet();
    state.last.browsing = { browser, action: state.stepsBegun, since: 0, earlier: [] };
    const isRefusal = ({ toApp, topLevel, status = 0 }: (typeof browser.traffic.network)[number]) =>
      toApp && (status === 401 || (topLevel && status >= 400));
    return pathOf(browser.tab.url) === pathOf(url) && !browser.traffic.network.some(isRefusal);
  }

  /** What its holders could read, it must still be able to. */
  async #readsAgain(exchanges: Actor['exchanges']): Promise<boolean> {
    const context = new StepContext(
      this.#attempt.state,
      toPerform(this.#follow, () => []),
    );
    const urls = exchanges.filter((one) => isRead(one) && one.status < 300).map(({ url }) => url);
    for (const url of [...new Set(urls)].slice(-mostRepeatedReads)) {
      const { response } = (await exchange(context, { method: 'GET', url, headers: [] })).observation;
      if (!response || /^(30\d|401|403)$/.test(String(response.status))) return false;
    }
    return true;
  }

  /** The journey's last checks are what says that it signed someone in. */
  async #holdsAgain(hasPage: boolean): Promise<boolean> {
    const lastAt = this.#steps.findLastIndex(({ instruction }) => instruction && isDeed(instruction));
    const [last, ...checks] = this.#steps.slice(Math.max(lastAt, 0)) as RunnableStep[];
    const isRead = last?.instruction.kind === 'send' && !traitsOf(last.instruction).changesApp && lastAt > 0;
    const fits = ({ instruction }: RunnableStep) =>
      isExpectation(instruction) &&
      traitsOf(instruction).needs === (isRead ? 'response' : hasPage ? 'page' : 'cookies') &&
      !traitsOf(instruction).absence;
    for (const step of [...(isRead ? [last] : []), ...checks.filter(fits)]) {
      const { error, signal } = await performStep(this.#attempt.state, { ...toPerform(step, () => []), within: 1000 });
      if (error || signal) return false;
    }
    return true;
  }

  async #quiet(): Promise<void> {
    const stepMs = this.#attempt.run.config['step-timeout'];
    await awaitQuiet(this.#attempt.state, stepMs, performance.now() + stepMs);
  }
}
