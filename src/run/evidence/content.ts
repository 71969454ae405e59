/** What the app sent and stored during an attempt, for the audits that read it. */

import { Stores } from '../../app/stores.ts';
import type { AttemptContent, Call } from '../../audits/audit.ts';
import { attemptAudits } from '../../audits/audits.ts';
import { asText } from '../../core/json.ts';
import type { HttpObservation } from '../../core/observation.ts';
import type { AttemptRecord, StepRecord } from '../../core/record.ts';
import type { PerformedStep } from '../../runtime/perform.ts';
import type { Attempt } from '../attempt.ts';
import type { StepListener } from '../step/listener.ts';

const most = { calls: 300, body: 2 * 1024 * 1024, mails: 20 };

/** Keeps the HTTP steps whole, of which a record has only the start. */
export class SentRequests implements StepListener {
  readonly calls: (Call & { at: string })[] = [];
  entered = '';
  readonly #wanted: boolean;

  constructor(wanted: boolean) {
    this.#wanted = wanted;
  }

  async stepEnded(record: StepRecord, { exhibits = [], inBrowser, type }: PerformedStep): Promise<void> {
    if (!record.expectation) this.entered += `${record.text.replace(/\$\{[^{}]*\}/g, '')}\n`;
    if (!this.#wanted || inBrowser || type !== 'api' || this.calls.length >= most.calls) return;
    for (const exhibit of exhibits) if (exhibit.kind === 'http') this.calls.push(callOf(exhibit));
  }
}

function callOf({ request: { method, url, body }, response }: HttpObservation): Call & { at: string } {
  const sent = body?.kind === 'multipart' ? String(new URLSearchParams(body.fields)) : (body?.text ?? '');
  return { method, url, sent, body: response?.body.slice(0, most.body) ?? '', at: new Date().toISOString() };
}

export function contentOf(attempt: Attempt): AttemptContent {
  const { state, sent, environment } = attempt;
  const content: AttemptContent = {
    entered: sent.entered,
    leaks: async () => (await import('./served-credentials.ts')).servedCredentials(attempt, await content.calls()),
    async calls() {
      const ofPages = state.browsers.flatMap(({ traffic }) =>
        traffic.network
          .filter(({ toApp, type }) => toApp && /document|fetch|xhr/.test(type))
          .map(async (entry) => {
            const { method, url, requestBody = '', startedAt: at } = entry;
            return { method, url, sent: requestBody, body: (await traffic.keptBody(entry)) ?? '', at };
          }),
      );
      const own = sent.calls.filter(({ url }) => environment.isPartOfApp(url));
      return [...own, ...(await Promise.all(ofPages))].sort((a, b) => a.at.localeCompare(b.at));
    },
    async mails() {
      const opened = await Promise.allSettled(state.mail.taken.slice(0, most.mails).map((delivery) => delivery.open()));
      return opened.flatMap((mail) => (mail.status === 'fulfilled' ? mail.value.observation : []));
    },
    async storedCells() {
      const tables = await new Stores(environment).grown();
      return tables.flatMap(({ table, columns, rows }) =>
        rows.flatMap((row) => row.map((value, at) => ({ table, column: columns[at] ?? '', value: asText(value) }))),
      );
    },
  };
  return content;
}

export async function inspectContent(attempt: Attempt): Promise<AttemptRecord['inspections']> {
  const audits = attemptAudits.filter(({ id }) => attempt.evidence.audits.includes(id));
  if (audits.length === 0) return undefined;
  const content = contentOf(attempt);
  return Object.fromEntries(
    await Promise.all(audits.map(async ({ field, inspect }) => [field, await inspect(content)])),
  );
}
