/** Looks at all that an action led to: requests, rows, mail, errors and the page. */

import { hash } from 'node:crypto';
import type { Call, Moment, SentMail, Sight, View } from '../../core/comparison.ts';
import type { Device } from '../../core/device.ts';
import { type HttpObservation, type HttpRequest, isRead } from '../../core/observation.ts';
import { isStream, type NetworkEntry } from '../../core/page.ts';
import { inTime, sleep } from '../../core/system/waiting.ts';
import { placeholdersIn } from '../../core/text/placeholders.ts';
import type { Actor } from '../../runtime/actor.ts';
import type { Tab } from '../../runtime/browser/tab.ts';
import type { Recorder } from '../../runtime/browser/traffic/recorder.ts';
import { learnCredentials } from '../../runtime/perform.ts';
import { awaitQuiet } from '../../runtime/quiet.ts';
import type { ScenarioState } from '../../runtime/scenario-state.ts';
import { type Answered, callFrom } from './calls.ts';
import type { Person } from './people.ts';
import { type Stage, typeOfAnswer } from './stage.ts';

const slowMs = 500;
const tallestPicture = 2400;
const mostMails = 50;
/** A page that never comes to rest is looked at as it is. */
const restlessMs = 1200;
const lingeringOnPageMs = 2000;

export interface Looks {
  /** The widths to look at the page in. One that is `unseen` is only waited for. */
  page: 'none' | 'unseen' | 'as-it-is' | 'both-widths';
  /** Whether to read the database and the inbox. */
  stores: boolean;
}

export class Observer {
  /** Each request to the app so far, but for its assets. */
  readonly requests: { request: HttpRequest; sender: Person; call: Call }[] = [];
  readonly #stage: Stage;
  readonly #state: ScenarioState;
  readonly #seen = new WeakSet<object>();
  #sent: HttpObservation[] = [];

  constructor(stage: Stage, state: ScenarioState) {
    this.#stage = stage;
    this.#state = state;
  }

  noteSent(observations: HttpObservation[]): void {
    this.#sent.push(...observations);
  }

  /** `name` is the key of the input and of the moment. */
  async look(name: string, looks: Looks): Promise<Omit<Moment, 'key' | 'afterSteps'>> {
    const { options, tables, run } = this.#stage;
    const lingered = options.patience.has(name);
    if (lingered) await sleep(looks.page === 'none' ? run.config['step-timeout'] : lingeringOnPageMs, run.signal);
    if (looks.page !== 'none') await this.#settle();
    const answers = await this.#takeAnswers();
    const writes = looks.stores ? await tables.takeWrites() : undefined;
    const calls = answers.map(({ sender, answered }) => {
      const call = callFrom(this.#stage, sender, answered);
      if (call.type !== 'asset') this.requests.push({ request: answered.request, sender, call });
      return call;
    });
    const errors = this.#takeErrors();
    return {
      ...(lingered && { lingered }),
      calls,
      writes,
      mails: looks.stores ? await this.#takeMails() : [],
      errors,
      views: await inTime(this.#views(name, looks), 15_000, () => []).catch(() => []),
    };
  }

  async #settle(): Promise<void> {
    const state = this.#state;
    const { stepMs } = state.surroundings.timeouts;
    const isLoading = async () =>
      state.browsers.some(({ traffic }) => traffic.awaited.some(({ ageMs }) => ageMs < stepMs)) ||
      (await state.actor.browser?.page?.call('looksBusy'));
    const rest = async () => {
      const deadline = performance.now() + stepMs;
      do await awaitQuiet(state, stepMs, performance.now() + restlessMs);
      while (performance.now() < deadline && (await isLoading()) && (await sleep(50).then(() => true)));
    };
    await inTime(rest(), 2 * stepMs, () => undefined).catch(() => {});
  }

  async #takeAnswers(): Promise<{ sender: Person; answered: Answered }[]> {
    const { people, environment } = this.#stage;
    const state = this.#state;
    const taken: { sender: Person; answered: Answered }[] = [];
    for (const actor of state.actors) {
      const own = actor === state.actor ? this.#sent.splice(0).map(answeredFrom) : [];
      const all = [...own, ...(await this.#browsed(actor))].filter(({ request }) => environment.isAllowed(request.url));
      for (const answered of all) {
        const { request, status, body = '' } = answered;
        people.note(actor, request, status, body);
        taken.push({ sender: people.senderOf(actor, request), answered });
      }
      if (all.length > 0) await people.noteCookies(actor);
    }
    learnCredentials(state);
    for (const { sender, answered } of taken) answered.timeMs = await this.#bestTime(sender, answered);
    return taken;
  }

  async #browsed({ browsers }: Actor): Promise<Answered[]> {
    const answers: Answered[] = [];
    for (const { traffic } of browsers) {
      await traffic.flush();
      const isOver = (entry: NetworkEntry) => entry.status !== undefined && (!entry.open || isStream(entry));
      for (const entry of traffic.network.filter((one) => isOver(one) && !this.#seen.has(one))) {
        this.#seen.add(entry);
        if (!entry.longPoll && !entry.stubbed && !traffic.isPassedOn(entry))
          answers.push(await answeredIn(traffic, entry));
      }
    }
    return answers;
  }

  /** A slow read is sent again, since the first of its kind may have had to wait for a compiler or a cache. */
  async #bestTime(sender: Person, { request, timeMs }: Answered): Promise<number> {
    const stage = this.#stage;
    if (timeMs < slowMs || !isRead(request) || !stage.environment.isPartOfApp(request.url)) return timeMs;
    return Math.min(timeMs, (await stage.send(stage.people.as(sender, request))).timeMs);
  }

  #takeErrors(): string[] {
    const thrown = this.#state.browsers
      .flatMap(({ traffic }) => traffic.console)
      .filter((entry) => entry.level === 'exception' && !this.#seen.has(entry) && this.#seen.add(entry));
    return [...new Set(thrown.map(({ text }) => this.#stage.people.masked(text.split('\n')[0] ?? '')))];
  }

  async #takeMails(): Promise<SentMail[]> {
    const stage = this.#stage;
    const { people, environment } = stage;
    await environment.mail.look();
    const fresh = environment.mail.deliveries.slice(stage.mailsSeen);
    stage.mailsSeen += fresh.length;
    const mails: SentMail[] = [];
    for (const delivery of fresh.slice(0, mostMails)) {
      const { subject = '', text = '' } = (await delivery.open().catch(() => undefined))?.observation ?? {};
      const lines = text.split('\n').filter((line) => line.trim() !== '');
      const placeholders = [subject, ...lines].flatMap(placeholdersIn).map((one) => one.text);
      const content = {
        subject: people.masked(subject),
        lines: lines.slice(0, 40).map((line) => people.masked(line)),
        placeholders: placeholders.filter((one) => !people.wasTyped(one)),
      };
      mails.push(...delivery.recipients.map((to) => ({ to, ...content })));
    }
    return mails;
  }

  async #views(name: string, { page }: Looks): Promise<View[]> {
    const { browser } = this.#state.actor;
    const tab = browser?.page;
    if (page === 'none' || page === 'unseen' || !browser || !tab || browser.hung || !tab.url.startsWith('http'))
      return [];
    const views = [await this.#view(tab, name, browser.device)];
    if (page === 'as-it-is' || (await tab.call('hasOpenMenu'))) return views;
    const other = browser.device === 'phone' ? 'desktop' : 'phone';
    try {
      await tab.emulate(other);
      if (this.#stage.options.patience.has(name)) await this.#settle();
      return [...views, await this.#view(tab, name, other)];
    } finally {
      await tab.emulate(browser.device);
    }
  }

  async #view(tab: Tab, name: string, device: Device): Promise<View> {
    const stage = this.#stage;
    const { options, run } = stage;
    if (options.patience.has(name)) await tab.reveal(4 * tallestPicture);
    await tab.call('endAnimations');
    const route = tab.isEmail ? 'a mail' : stage.routeOf(tab.url);
    const view: View = { route, device, ...this.#masked(await tab.call('sight')) };
    if (!options.pictures.has(name)) return view;
    const { width, height: whole } = await tab.call('extent');
    const height = Math.min(whole, tallestPicture);
    const picture = stage.pictureFile(`${hash('sha256', name).slice(0, 8)}-${device}`);
    await tab.mask(run.redactor.shown);
    run.proof.write(picture, await tab.screenshot({ x: 0, y: 0, width, height, scale: 1 }));
    return { ...view, picture: { picture, width, height } };
  }

  #masked(sight: Sight): Sight {
    const { people, run } = this.#stage;
    // A cut through a secret would leave its start unrecognised.
    const masked = (text: string) => people.masked(run.redactor.text(text));
    return {
      ...sight,
      controls: sight.controls.map((one) => ({ ...one, name: masked(one.name), target: masked(one.target) })),
      pictures: sight.pictures.map((one) => ({ ...one, name: masked(one.name), source: masked(one.source) })),
      texts: sight.texts.map((one) => ({ ...one, text: masked(one.text) })),
      placeholders: sight.placeholders.filter(({ text }) => !people.wasTyped(text)),
    };
  }
}

function answeredFrom({ request, response }: HttpObservation): Answered {
  const { status = 0, headers = [], body, timeMs = 0 } = response ?? {};
  return { request, type: typeOfAnswer(headers), status, headers, body, timeMs };
}

async function answeredIn(traffic: Recorder, entry: NetworkEntry): Promise<Answered> {
  const { method, url, requestHeaders, requestBody, status = 0, responseHeaders: headers } = entry;
  const type = entry.type === 'document' ? 'page' : /fetch|xhr/.test(entry.type) ? 'data' : 'asset';
  const sent = requestHeaders.filter(([name]) =>
    /^(accept|content-type|origin|cookie|authorization|x-.*|hx-.*|.*api-?key)$/i.test(name),
  );
  const body = requestBody === undefined ? undefined : ({ kind: 'text', text: requestBody } as const);
  return {
    request: { method, url, headers: sent, body },
    type,
    status,
    headers,
    body: type === 'asset' ? undefined : await traffic.keptBody(entry),
    timeMs: isStream(entry) ? (entry.waitMs ?? 0) : entry.timeMs,
  };
}
