import { jsonText } from '../../core/json.ts';
import type {
  CommandObservation,
  DownloadObservation,
  Header,
  HttpObservation,
  Json,
  LinksObservation,
  LoadObservation,
  MailObservation,
  Observation,
  QueryObservation,
} from '../../core/observation.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { formatQuantity } from '../../core/text/quantity.ts';
import { count, excerpt } from '../../core/text/wording.ts';
import { block, dotted, facts, fold, formatBytes, table } from './elements.ts';
import { type Content, html, type Markup } from './markup.ts';
import type { Media } from './media.ts';

const mostRows = 50;
const longestCell = 500;

/** All of it is text: an address from the app is never a link, and a mail's HTML is shown as source. */
export function exhibit(observation: Observation, media: Media): Markup {
  switch (observation.kind) {
    case 'http':
      return http(observation);
    case 'query':
      return query(observation);
    case 'mail':
      return mail(observation);
    case 'command':
      return command(observation);
    case 'links':
      return linkTraces(observation);
    case 'load':
      return load(observation);
    case 'download':
      return download(observation);
    case 'measurements':
      return card(observation.title, block(observation.lines.join('\n')));
    case 'picture':
      return html`<figure class="shot">${media.picture(observation.path, `Picture: ${observation.caption}`)}<figcaption>${observation.caption}</figcaption></figure>`;
  }
}

function card(title: Content, ...content: Content[]): Markup {
  return html`<div class="exhibit"><p class="caption">${title}</p>${content}</div>`;
}

const note = (text: string | false | undefined) => text && html`<p class="meta">${text}</p>`;
const cutNote = (why: string | undefined) => note(why && `Incomplete: ${why}`);

function headerList(label: string, headers: Header[]): Content {
  return headers.length > 0 && fold(label, block(headers.map(([name, value]) => `${name}: ${value}`).join('\n')));
}

function http({ request, response, curl }: HttpObservation): Markup {
  const sent = block(curl ?? `${request.method} ${request.url}`);
  if (!response) return card('Request', sent, html`<p class="caption"><b>No answer</b></p>`);
  const { status, timeMs, bytes, binary, body, headers, incomplete } = response;
  return card(
    'Request',
    sent,
    html`<p class="caption">${dotted(html`<b>Status ${status}</b>`, formatQuantity(timeMs, 'ms'), formatBytes(bytes), binary && 'binary, not shown')}</p>`,
    block(body),
    cutNote(incomplete),
    headerList('Response headers', headers),
  );
}

function query({ sql, parameters, columns, rows, rowCount }: QueryObservation): Markup {
  const shown = rows.slice(0, mostRows);
  const cell = (value: Json) =>
    value === null
      ? html`<i>null</i>`
      : html`<span>${excerpt(typeof value === 'string' ? value : JSON.stringify(value), longestCell)}</span>`;
  const head = columns.map((column) => column || '(no name)');
  return card(
    'Query',
    block(sql),
    note(parameters.length > 0 && `Parameters: ${jsonText(parameters)}`),
    html`<p class="caption">${dotted(html`<b>${count(rowCount, 'row')}</b>`, shown.length < rowCount && `${shown.length} shown`)}</p>`,
    shown.length > 0 &&
      table(
        'Rows',
        head,
        shown.map((row) => row.map(cell)),
      ),
  );
}

function mail({ from, to, subject, text, html: source, headers, links, attachments }: MailObservation): Markup {
  return card(
    'Email',
    facts([
      ['From', from],
      ['To', to.join(', ')],
      ['Subject', subject],
      ['Attached', attachments.map(({ name, type, bytes }) => `${name} (${type}, ${formatBytes(bytes)})`).join('\n')],
    ]),
    block(text),
    links.length > 0 && fold(count(links.length, 'link'), block(links.join('\n'))),
    source && fold('HTML source', block(source)),
    headerList('Headers', headers),
  );
}

function command({ command: line, exitCode, output, incomplete, timeMs }: CommandObservation): Markup {
  const ending = exitCode === null ? 'Ended by a signal' : `Exit code ${exitCode}`;
  return card(
    'Command',
    block(line),
    html`<p class="caption">${dotted(html`<b>${ending}</b>`, formatDuration(timeMs), output === '' && 'no output')}</p>`,
    block(output),
    cutNote(incomplete),
  );
}

function linkTraces({ traces }: LinksObservation): Markup {
  const lines = traces.map(({ url, hops, error, unfetched }) => {
    const answers = hops.map((hop, index) => (index === 0 ? String(hop.status) : `${hop.url} ${hop.status}`));
    return [url, ...answers, error, unfetched && `not fetched: ${unfetched}`].filter(Boolean).join(' → ');
  });
  return card(count(traces.length, 'link'), block(lines.join('\n')));
}

function load({ request, users, durationMs, requests, errors, outcomes, percentiles }: LoadObservation): Markup {
  const rate = durationMs > 0 && `${((requests / durationMs) * 1000).toFixed(1)} a second`;
  const times = Object.entries(percentiles ?? {}).map(([name, ms]) => `${name} ${formatQuantity(ms, 'ms')}`);
  return card(
    dotted('Load', count(users, 'user'), formatDuration(durationMs)),
    block(`${request.method} ${request.url}`),
    facts([
      ['Requests', dotted(requests.toLocaleString('en-US'), rate)],
      ['Errors', dotted(errors.toLocaleString('en-US'), requests > 0 && formatQuantity(errors / requests, 'share'))],
      ['Times', times.length ? dotted(...times) : 'no answer below 400 to time'],
      ['Outcomes', dotted(...Object.entries(outcomes).map(([outcome, amount]) => `${outcome} × ${amount}`))],
    ]),
  );
}

function download({ url, name, bytes, sha256, text, binary, incomplete }: DownloadObservation): Markup {
  return card(
    dotted('Download', formatBytes(bytes), binary && 'binary, not shown'),
    facts([
      ['Name', name],
      ['From', excerpt(url, longestCell)],
      ['SHA-256', html`<code>${sha256}</code>`],
    ]),
    block(text),
    cutNote(incomplete),
  );
}
