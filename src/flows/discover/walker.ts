/** Takes steps one at a time and looks at what each led to. Nothing that it sees is evidence until it is replayed. */

import { Stores } from '../../app/stores.ts';
import { marks } from '../../core/discovery.ts';
import type { BlockedError } from '../../core/errors.ts';
import type { Json } from '../../core/observation.ts';
import { routeOf } from '../../core/page.ts';
import { allSteps, type StepRecord } from '../../core/record.ts';
import { inTime } from '../../core/system/waiting.ts';
import { excerpt } from '../../core/text/wording.ts';
import { garbledInStore, type Sight, type Symptom, type Traces } from '../../judge/exploration.ts';
import type { Property } from '../../page/api.ts';
import type { Build } from '../../run/build.ts';
import { OpenTrial } from '../../run/trial.ts';
import { awaitQuiet } from '../../runtime/quiet.ts';
import { describeLocator } from '../../steps/locator.ts';
import type { Step } from '../../steps/step.ts';
import { fillText, references, textsIn } from '../../steps/template.ts';

/** Its quotes would make a placeholder read as a quotation. */
const wordsOfJson = (body: string) => body.replace(/\\u[0-9a-f]{4}/gi, '').replace(/(?<!\\)"/g, ' ');

export class Walker {
  readonly #trial: OpenTrial;
  readonly #stores: Stores;
  readonly #seen = new Set<object>();
  /** What was entered, as the steps write it, by its value. */
  readonly #entered = new Map<string, string>();

  private constructor(trial: OpenTrial) {
    this.#trial = trial;
    this.#stores = new Stores(trial.environment);
  }

  static async start(build: Build, file: string): Promise<Walker> {
    const walker = new Walker(await OpenTrial.begin(build, file));
    await walker.#stores.mark();
    return walker;
  }

  async take(step: Step): Promise<{ record: StepRecord; blocked?: BlockedError }> {
    const { records, blocked } = await this.#trial.run([step]);
    const [record] = records as [StepRecord];
    const { instruction } = step;
    if (
      record.status === 'passed' &&
      (instruction?.kind === 'fill' || instruction?.kind === 'type' || instruction?.kind === 'send')
    ) {
      const variables = textsIn(instruction).flatMap(({ template }) =>
        references(template).map(({ source }) => source),
      );
      for (const template of [...variables, ...(instruction.kind === 'send' ? [] : [instruction.value.template])]) {
        const value = fillText(template, this.#trial.state.variables.lookup);
        if (value.length > 2 && !/secrets\.|`/.test(template)) this.#entered.set(value.toLowerCase(), template);
      }
    }
    return { record, blocked };
  }

  async settle(): Promise<void> {
    const patienceMs = this.#trial.state.surroundings.timeouts.stepMs;
    await inTime(
      awaitQuiet(this.#trial.state, patienceMs, performance.now() + patienceMs),
      2 * patienceMs,
      () => false,
    ).catch(() => {});
  }

  /** What is new since the last look. */
  async look(record: StepRecord): Promise<Sight> {
    const traffic = this.#trial.state.browsers.map((session) => session.traffic);
    const fresh = <T extends object>(items: T[]) =>
      items.filter((item) => !this.#seen.has(item) && this.#seen.add(item));
    const exhibits = allSteps([record]).flatMap((step) => step.exhibits);
    const sent = record.type === 'api' ? exhibits.findLast((exhibit) => exhibit.kind === 'http') : undefined;
    const network = traffic.flatMap((one) => one.network);
    const page = network.findLast(({ topLevel, status }) => topLevel && status !== undefined);
    const serverErrors = [
      ...(sent?.response ? [{ ...sent.request, status: sent.response.status, direct: true }] : []),
      ...fresh(network.filter(({ toApp, status = 0 }) => toApp && status >= 500)).map((entry) => ({
        ...entry,
        status: entry.status ?? 0,
        direct: entry === page,
      })),
    ];
    const mail = exhibits.findLast((exhibit) => exhibit.kind === 'mail');
    const plain = (subject: string, where: string, text: string) => ({
      subject,
      where,
      text,
      code: '',
      hasProbe: false,
    });
    const isJson = sent?.response?.headers.some(
      ([name, value]) => /^content-type$/i.test(name) && value.includes('json'),
    );
    return {
      serverErrors: serverErrors.filter(({ status }) => status >= 500),
      exceptions: fresh(traffic.flatMap((one) => one.console).filter(({ level }) => level === 'exception')),
      shown:
        record.type === 'mail' && mail
          ? plain('email text', 'the mail', mail.text)
          : sent?.response && isJson
            ? plain('body', routeOf(sent.request.url), wordsOfJson(sent.response.body))
            : record.type === 'ui' || record.steps
              ? await this.#onPage()
              : undefined,
    };
  }

  async outline(): Promise<string> {
    return excerpt((await this.#trial.state.openScreen?.outline().catch(() => '')) ?? '', 4000);
  }

  /** The language that the page says it is in. */
  async language(): Promise<string> {
    return (await this.#read('html', { kind: 'attribute', name: 'lang' }))?.[0]?.slice(0, 2).toLowerCase() ?? '';
  }

  async traces(): Promise<Traces> {
    const { environment, state } = this.#trial;
    const grown = await this.#stores.grown();
    const rows = grown.flatMap(({ table, columns, rows: all, count, added }): Traces['rows'] => {
      const holding = columns.flatMap((column, index) =>
        [...this.#entered].flatMap(([value, entered]) => {
          const same = all.filter((row) => String(row[index]).toLowerCase() === value).length;
          return same ? [{ table, column, entered, count: same, added: Math.min(same, added) }] : [];
        }),
      );
      return holding.length ? holding : [{ table, count, added }];
    });
    await environment.mail.look();
    const recipients = state.mail.deliveries.flatMap((mail) => mail.recipients);
    const mails = [...this.#entered].map(([value, entered]) => ({
      entered,
      count: recipients.filter((to) => to === value).length,
    }));
    return { rows, mails, dialect: await this.#stores.dialect() };
  }

  async garbledRows(): Promise<Symptom[]> {
    const dialect = await this.#stores.dialect();
    const check = (table: string, column: string, value: Json | undefined) =>
      typeof value === 'string' ? (garbledInStore(table, column, value, dialect) ?? []) : [];
    return (await this.#stores.grown()).flatMap(({ table, columns, rows }) =>
      rows.flatMap((row) => columns.flatMap((column, index) => check(table, column, row[index]))),
    );
  }

  async close(): Promise<void> {
    await this.#trial.close();
  }

  async #onPage(): Promise<Sight['shown']> {
    const page = this.#trial.state.openScreen;
    if (!page) return undefined;
    const [text] = (await this.#read('body', { kind: 'text' })) ?? [];
    // A native app has no document to read.
    if (text === undefined) {
      return { subject: 'screen', where: 'the screen', text: await this.outline(), code: '', hasProbe: false };
    }
    const code = text.match(/undefined|NaN|Object|Invalid/)
      ? await this.#read('code, pre, textarea', { kind: 'text' })
      : [];
    const hasProbe = ((await this.#read(`[${marks.attribute}]`, { kind: 'count' })) ?? []).length > 0;
    const where = page.isEmail ? 'the mail' : routeOf(page.url);
    return { subject: 'text of css `body`', where, text, code: code?.join(' ') ?? '', hasProbe };
  }

  /** Undefined for a page that cannot be read, as while it is loading. */
  async #read(selector: string, property: Property): Promise<string[] | undefined> {
    const locator = describeLocator(
      { by: 'css', value: { template: selector, style: 'code' } },
      'read',
      this.#trial.state.variables.lookup,
    );
    try {
      const found = await inTime(this.#trial.state.screen.find(locator, property), 5000, () => undefined);
      return found?.map(({ value }) => String(value ?? ''));
    } catch {
      return undefined;
    }
  }
}
