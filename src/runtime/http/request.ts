/** Turns the words of an HTTP step into a request. */
import { ActionError, BlockedError } from '../../core/errors.ts';
import { type Header, type HttpRequest, headerValue, type RequestBody } from '../../core/observation.ts';
/** A path under the app's URL, or an address on an allowed origin. */
import { pathOf } from '../../core/page.ts';
import { fitsWildcards } from '../../core/text/pattern-match.ts';
import type { Clause, Request, Text } from '../../steps/step.ts';
import { fillForm, fillJson, fillPath } from '../../steps/template.ts';
import type { StepContext } from '../step-context.ts';

export function resolveAddress(context: StepContext, path: Text): string {
  const { app, redactor } = context.surroundings;
  const written = fillPath(path.template, context.lookup);
  const isAbsolute = /^([a-z][a-z\d+.-]*:|[/\\]{2})/i.test(written.trim());
  // A link from an app that lives under a folder has that folder in it already.
  const hasFolder = written.startsWith(`${URL.parse(app.url)?.pathname}/`);
  const url =
    isAbsolute || hasFolder
      ? URL.parse(written, app.url || undefined)
      : URL.parse(`${app.url}/${written.replace(/^\//, '')}`);
  if (!url && !app.url)
    throw new BlockedError('config', 'There is no app. Set "app.start" or "app.url" in the config, or pass --url.', {
      place: context.place,
    });
  if (!url) throw new ActionError('bad-value', `"${written}" is not an address`);
  redactor.learnUrl(url.href);
  if (app.isAllowed(url.href)) return url.href;
  const problem = otherOrigin(url.href);
  // An address that the spec spells out is the spec's mistake. One that came from the app is the app's.
  throw path.template.startsWith('${')
    ? new ActionError('other-origin', problem)
    : new BlockedError('step-mistake', `${problem}.`, { place: context.place });
}

/** A path as `Open` would take it, for an app that lives under a folder. Anything else is left as it is. */
export function underAppFolder(appUrl: string, path: string): string {
  const folder = URL.parse(appUrl)?.pathname.replace(/\/$/, '') ?? '';
  const hasFolder = path.startsWith(folder) && /^($|[/?#])/.test(path.slice(folder.length));
  return path.startsWith('/') && !hasFolder ? folder + path : path;
}

/** A path with no query fits any query, and `*` stands for any text. Only a whole address fits one that is not `ours`. */
export function fitsPath(wanted: string, url: string, isOurs: boolean, appUrl: string): boolean {
  const address = wanted.startsWith('http') ? url : isOurs ? pathOf(url) : '';
  const compared = wanted.includes('?') ? address : address.replace(/[?#].*/, '');
  return [wanted, appUrl ? underAppFolder(appUrl, wanted) : wanted].some((pattern) => fitsWildcards(pattern, compared));
}

export function otherOrigin(address: string): string {
  const { origin, protocol } = new URL(address);
  return `${origin === 'null' ? protocol : origin} is not the app's origin, so it was refused. Use a path, or add it to "origins" in the config`;
}

export function parseHeader(line: string): Header {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)\s*:([^\r\n\0]*)$/.exec(line) ?? [];
  if (name === undefined || value === undefined)
    throw new ActionError('bad-value', `"${line}" is not a header: write "Name: value" on one line`);
  return [name, value.trim()];
}

/** `added` replaces any header of the same name. */
export function mergeHeaders(headers: Header[], added: Header[]): Header[] {
  return [...headers.filter(([name]) => headerValue(added, name) === undefined), ...added];
}

function buildBody(context: StepContext, clauses: Clause[], contentType = ''): { body?: RequestBody; type?: string } {
  const { lookup } = context;
  const of = (kind: Clause['kind']) => clauses.filter((clause) => clause.kind === kind).map(({ value }) => value);
  const [json] = of('json');
  const [raw] = of('body');
  if (json) return { body: { kind: 'text', text: fillJson(json.template, lookup) }, type: 'application/json' };
  if (raw) {
    const fill = /json/i.test(contentType) ? fillJson : /urlencoded/i.test(contentType) ? fillForm : undefined;
    return {
      body: { kind: 'text', text: fill ? fill(raw.template, lookup) : context.text(raw) },
      type: 'text/plain; charset=utf-8',
    };
  }
  const form = of('form')
    .map(({ template }) => fillForm(template, lookup))
    .join('&');
  const uploads = clauses.flatMap((clause) =>
    clause.kind === 'file' ? [{ field: context.text(clause.field), source: context.file(clause.value) }] : [],
  );
  if (uploads.length || /^multipart\/form-data$/i.test(contentType))
    return { body: { kind: 'multipart', fields: [...new URLSearchParams(form)], uploads } };
  return of('form').length ? { body: { kind: 'text', text: form }, type: 'application/x-www-form-urlencoded' } : {};
}

export function buildRequest(context: StepContext, { method, path, clauses }: Request): HttpRequest {
  const url = resolveAddress(context, path);
  const headers = clauses.flatMap(({ kind, value }) => (kind === 'header' ? [parseHeader(context.text(value))] : []));
  const login = clauses.findLast(({ kind }) => kind === 'login')?.value;
  const { body, type } = buildBody(context, clauses, headerValue(headers, 'content-type'));
  return {
    method,
    url,
    headers: mergeHeaders(type ? [['Content-Type', type]] : [], headers),
    login: login && context.text(login),
    body,
  };
}
