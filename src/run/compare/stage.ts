/** One start of one build, and what the inputs that run on it share. */

import type { Environment } from '../../app/environment.ts';
import { changesFolder } from '../../core/change.ts';
import type { Call } from '../../core/comparison.ts';
import { type HttpRequest, headerValue } from '../../core/observation.ts';
import { routeOf } from '../../core/page.ts';
import { withoutVolatile } from '../../core/text/volatile.ts';
import { patternFor } from '../../judge/findings/routes.ts';
import { mergeHeaders } from '../../runtime/http/request.ts';
import { send, toWire } from '../../runtime/http/send.ts';
import type { RunContext } from '../run-context.ts';
import type { Answered } from './calls.ts';
import { People } from './people.ts';
import { TableWatch } from './table-watch.ts';

/** What a round asks beyond the first, by the key of an input and of its moment. */
export interface Attention {
  /** To be given ample time. */
  patience: Set<string>;
  pictures: Set<string>;
}

export interface StageOptions extends Attention {
  run: RunContext;
  environment: Environment;
  /** Names its pictures. */
  label: string;
  /** Of `${unique}` and `${email}`. */
  seed: string;
  /** As `performance.now()`. */
  deadline: number;
}

export class Stage {
  readonly run: RunContext;
  readonly environment: Environment;
  readonly options: StageOptions;
  readonly people: People;
  readonly tables: TableWatch;
  /** How many mails have been looked at. */
  mailsSeen: number;

  constructor(options: StageOptions) {
    const { run, environment } = options;
    this.run = run;
    this.environment = environment;
    this.options = options;
    this.people = new People(environment.headersFor(environment.url));
    this.tables = new TableWatch(environment, this.people);
    this.mailsSeen = environment.mail.deliveries.length;
  }

  get isOutOfTime(): boolean {
    return this.run.signal.aborted || performance.now() > this.options.deadline;
  }

  /** The stored hashes and tokens, and the keys that the app was started with, each with its place. */
  get secrets(): [place: string, value: string][] {
    const keys = Object.entries(this.run.config.app.env)
      .filter(([name]) => /secret|token|private|api_?key/i.test(name) && !/public|publishable/i.test(name))
      .map(([name, template]): [string, string] => [name, this.environment.placeholders.text(template)]);
    return [...this.tables.secrets, ...keys.filter(([, value]) => value.length >= 12)];
  }

  routeOf(url: string): string {
    return patternFor(routeOf(url), this.run.config.routes);
  }

  withoutOrigins(text: string): string {
    return withoutVolatile(text.replace(/\/\/(127\.0\.0\.1|localhost):\d+/g, '//‹app›'));
  }

  pictureFile(name: string): string {
    return `${changesFolder}/${name}-${this.options.label}.png`;
  }

  /** Sends a request that no step asked for. It must be to the app that we started. */
  async send(bare: HttpRequest): Promise<Answered> {
    const { environment, run } = this;
    if (!environment.ours || !environment.isPartOfApp(bare.url)) throw new Error(`${bare.url} is not of our own app`);
    const request = { ...bare, headers: mergeHeaders(environment.headersFor(bare.url), bare.headers) };
    const timeoutMs = run.config['step-timeout'];
    const { response } = await send(toWire(request), { timeoutMs, signal: run.signal });
    const { status = 0, headers = [], body, timeMs = timeoutMs } = response ?? {};
    run.redactor.learnHeaders([...request.headers, ...headers]);
    return { request, type: typeOfAnswer(headers), status, headers, body, timeMs };
  }
}

export function typeOfAnswer(headers: Answered['headers']): Call['type'] {
  return /html/.test(headerValue(headers, 'content-type') ?? '') ? 'page' : 'data';
}
