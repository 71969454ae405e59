import path from 'node:path';
import { isRead } from '../../steps/error-signal.ts';
import type { Clause, Request, Text } from '../../steps/step.ts';
import { templateParts } from '../../steps/template.ts';
import { block, key, object, string, Unrenderable } from './code.ts';
import { type Project, type Script, type Turn, timeoutOf } from './script.ts';
import { constant } from './values.ts';

/** `baseURL` drops its folder before a path that starts with a slash. */
export function mayLiveInFolder({ config }: Project): boolean {
  return /^\$\{|^https?:\/\/[^/]+\/./.test(config.app.url ?? '');
}

/** Whatever its variables hold, it stays on the app's origin. */
function isPlainPath({ template }: Text): boolean {
  return /^\/($|[\w~.@?#%-])/.test(template);
}

export function addressOf(script: Script, address: Text): string {
  const code = script.values.path(address);
  return isPlainPath(address) && !mayLiveInFolder(script.project) ? code : script.call('onApp', code);
}

export function fileFor({ script, step }: Turn, name: Text): string {
  const code = script.values.text(name);
  if (step.origin !== 'repository') return script.call('fixture', code);
  const folder = path.relative(script.project.config.root, path.dirname(path.resolve(step.file)));
  return script.call('projectFile', code, string(folder.replaceAll(path.sep, '/')));
}

export function headerOf(script: Script, { template }: Text): [name: string, code: string] {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)\s*:([^\r\n\0]*)$/.exec(template) ?? [];
  if (name === undefined || value === undefined)
    throw new Unrenderable('a header must be written as "Name: value", with no variable in its name');
  return [name.toLowerCase(), script.values.text({ template: value.trim() })];
}

export function headersCode(headers: Map<string, string>): string | undefined {
  return headers.size ? object([...headers].map(([name, code]) => [key(name), code])) : undefined;
}

/** The actor's own headers are for the app alone. */
export function standingHeaders(script: Script, address?: Text): Map<string, string> {
  const { headers } = script.actor;
  if (headers.size && script.project.config.origins.length && !(address && isPlainPath(address)))
    throw new Unrenderable('it could take the headers of a "Use" step to another origin');
  return new Map(headers);
}

/** As an object, for a form whose names are plain and whose values need no decoding. */
function formFields(script: Script, template: string): string | undefined {
  const fields = template.split('&').map((pair) => /^([A-Za-z_][\w.[\]-]*)=([^%+]*)$/.exec(pair));
  const isRaw = templateParts(template).some((part) => typeof part !== 'string' && part.raw);
  if (isRaw || !fields.every((field) => field !== null)) return undefined;
  if (new Set(fields.map(([, name]) => name)).size < fields.length) return undefined;
  return object(fields.map(([, name = '', value = '']) => [key(name), script.values.text({ template: value })]));
}

function bodyOf(turn: Turn, clauses: Clause[], headers: Map<string, string>): [string, string][] {
  const { script } = turn;
  const { values } = script;
  const of = (kind: Clause['kind']) => clauses.filter((clause) => clause.kind === kind).map(({ value }) => value);
  const contentType = headers.get('content-type') ?? '';
  // Playwright would quote a string that is not valid JSON, and a test may be about just that.
  const verbatim = (code: string, type: string): [string, string][] => {
    if (!contentType) headers.set('content-type', string(type));
    return [['data', `Buffer.from(${code})`]];
  };
  const [[json], [raw]] = [of('json'), of('body')];
  if (json) {
    const data = values.jsonObject(json.template);
    return data && data !== '{}' ? [['data', data]] : verbatim(values.jsonText(json.template), 'application/json');
  }
  if (raw) {
    const isForm = /urlencoded/i.test(contentType);
    const code = /json/i.test(contentType)
      ? values.jsonText(raw.template)
      : isForm
        ? values.form(raw.template)
        : values.text(raw);
    return verbatim(code, 'text/plain; charset=utf-8');
  }
  const form = of('form')
    .map(({ template }) => template)
    .join('&');
  const files = clauses.flatMap((clause) =>
    clause.kind === 'file' ? [`[${values.text(clause.field)}, ${fileFor(turn, clause.value)}]`] : [],
  );
  if (files.length || /^'multipart\/form-data'$/i.test(contentType)) {
    headers.delete('content-type');
    return [['multipart', script.call('formData', values.form(form), ...files)]];
  }
  if (of('form').length === 0) return [];
  const fields = formFields(script, form);
  return fields ? [['form', fields]] : verbatim(values.form(form), 'application/x-www-form-urlencoded');
}

export function send(turn: Turn, { method, path: address, clauses }: Request, followRedirects: boolean): string[] {
  const { script } = turn;
  const headers = standingHeaders(script, address);
  const own = new Map(clauses.flatMap(({ kind, value }) => (kind === 'header' ? [headerOf(script, value)] : [])));
  const login = clauses.findLast(({ kind }) => kind === 'login')?.value;
  if (login) own.set('authorization', script.call('basic', script.values.text(login)));
  const body = bodyOf(turn, clauses, own);
  const verb = method.toLowerCase();
  const hasVerb = !followRedirects && ['get', 'post', 'put', 'patch', 'delete', 'head'].includes(verb);
  const url = addressOf(script, address);
  const written = headersCode(new Map([...headers, ...own]));
  // `follow` adds them itself, at each hop.
  const addsAppHeaders = !followRedirects && Object.keys(script.project.config.app.headers).length > 0;
  const options: [string, string | undefined][] = [
    ['method', hasVerb || verb === 'get' ? undefined : string(method)],
    ['headers', addsAppHeaders ? script.call('withAppHeaders', url, written) : written],
    ...body,
    ['maxRedirects', followRedirects ? undefined : '0'],
    ['timeout', timeoutOf(turn)],
  ];
  const response = script.keep('response');
  const callee = followRedirects
    ? `${script.use('follow')}(${script.request}, `
    : `${script.request}.${hasVerb ? verb : 'fetch'}(`;
  const opening = `${response} = await ${callee}${url}, `;
  const line = `${opening}${object(options)});`;
  const listed = options.flatMap(([name, code]) => (code === undefined ? [] : `${name}: ${code},`));
  return [
    ...(line.length <= 110 ? [line] : block(`${opening}{`, listed, '});')),
    ...(script.checksCookies ? [`${script.answers}.push(${response});`] : []),
    ...statusCheck(turn, response),
  ];
}

/** An error status fails the step, unless a later one reads it. */
export function statusCheck({ later }: Turn, response: string, pageMayExplain = false): string[] {
  if (isRead({ subject: 'status' }, later)) return [];
  const limit = isRead({ subject: 'status', pageMayExplain }, later) ? 500 : 400;
  return [`expect(${response}.status(), 'status').toBeLessThan(${limit});`];
}

export function fixedText({ template }: Text, what: string): string {
  const text = constant(template);
  if (text === undefined) throw new Unrenderable(`${what} has a variable in it`);
  return text;
}
