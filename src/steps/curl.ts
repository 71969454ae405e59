import { methods } from './literals.ts';
import { fromWindowsShell, shellWords } from './shell-words.ts';
import type { Clause, Request, Text } from './step.ts';
import { mapLiterals } from './template.ts';
import { straighten } from './tokens.ts';

const shortNames: Record<string, string> = {
  X: 'request',
  H: 'header',
  d: 'data',
  u: 'user',
  b: 'cookie',
  F: 'form',
  A: 'user-agent',
  e: 'referer',
  G: 'get',
  I: 'head',
  L: 'location',
  o: 'output',
  w: 'write-out',
  m: 'max-time',
  s: 'silent',
  S: 'show-error',
  i: 'include',
  v: 'verbose',
  f: 'fail',
  g: 'globoff',
  k: 'insecure',
};
const switches = [
  'get',
  'head',
  'location',
  'silent',
  'show-error',
  'include',
  'verbose',
  'fail',
  'fail-with-body',
  'globoff',
  'compressed',
  'insecure',
  'http1.1',
];
/** They change what curl prints or how long it waits, and not what it sends. */
const ignoredValues = ['output', 'write-out', 'max-time', 'connect-timeout'];
const headerOptions: Record<string, string> = { cookie: 'Cookie', 'user-agent': 'User-Agent', referer: 'Referer' };
const dataOptions = ['data', 'data-raw', 'data-binary', 'data-ascii', 'data-urlencode', 'json'];
const valueOptions = ['url', 'request', 'header', 'user', 'form', 'form-string'].concat(
  dataOptions,
  ignoredValues,
  Object.keys(headerOptions),
);

type Option = [name: string, value: string];
type Refusal = { refusal: string };

const text = (template: string): Text => ({ template, style: 'quoted' });

/** Reads a curl command as a request. It is never handed to a shell, so what is not understood is refused. */
export function readCurl(command: string): (Request & { followRedirects: boolean }) | Refusal {
  const split = shellWords(fromWindowsShell(straighten(command).replace(/^[ \t]*\$ /m, '')));
  if ('refusal' in split) return split;
  const options = readOptions(split.words.slice(1));
  if ('refusal' in options) return options;
  const values = (name: string) => options.filter(([key]) => key === name).map(([, value]) => value);
  const has = (name: string) => values(name).length > 0;

  const [address, ...others] = values('url');
  if (address === undefined || others.length) return { refusal: 'it must name exactly one URL' };
  const fromFile = options.find(([name, value]) => readsFile(name, value));
  if (fromFile) return { refusal: `--${fromFile[0]} reads a file; put the value in the command` };

  const clauses = options.flatMap(toClause);
  const data = options
    .filter(([name]) => dataOptions.includes(name))
    .map(toData)
    .join('&');
  const hasData = dataOptions.some(has);
  let path = /^(https?:\/\/|\/|\$\{)/i.test(address) ? address : `http://${address}`;
  // To curl, brackets are a range unless they are escaped.
  if (!has('globoff')) path = path.replace(/\\([[\]{}])/g, '$1');
  if (hasData && has('get')) path += (path.includes('?') ? '&' : '?') + data;
  else if (hasData) clauses.push(...bodyClauses(data, has('json'), values('header')));

  const sendsBody = (hasData && !has('get')) || has('form') || has('form-string');
  const method = values('request').at(-1)?.toUpperCase() ?? (has('head') ? 'HEAD' : sendsBody ? 'POST' : 'GET');
  if (!methods.includes(method)) return { refusal: `${method} is not one of ${methods.join(', ')}` };
  return { method, path: text(path), clauses, followRedirects: has('location') };
}

function readOptions(words: string[]): Option[] | Refusal {
  const options: Option[] = [];
  const pending = words.toReversed();
  for (let word = pending.pop(); word !== undefined; word = pending.pop()) {
    if (!word.startsWith('-')) {
      options.push(['url', word]);
      continue;
    }
    const long = word.startsWith('--');
    const nameAt = (at: number) => shortNames[word.charAt(at)] ?? '';
    let at = 1;
    // Switches may run together, as in -sSL.
    while (at < word.length - 1 && switches.includes(nameAt(at))) options.push([nameAt(at++), '']);
    const name = long ? word.slice(2) : nameAt(at);
    const attached = long ? '' : word.slice(at + 1);
    if (switches.includes(name)) {
      options.push([name, '']);
      continue;
    }
    if (!valueOptions.includes(name)) return { refusal: `${long ? word : `-${word.charAt(at)}`} is not supported` };
    const value = attached || pending.pop();
    if (value === undefined) return { refusal: `${word} has no value` };
    options.push([name, value]);
  }
  return options;
}

function readsFile(name: string, value: string): boolean {
  if (name === 'cookie') return !value.includes('=');
  if (name === 'form') return /^[^=]*=</.test(value);
  if (name === 'data-urlencode') return /^[^=]*@/.test(value);
  return name !== 'data-raw' && (dataOptions.includes(name) || name === 'header') && value.startsWith('@');
}

function encodedPair(pair: string): string {
  const split = pair.indexOf('=') + 1;
  return (split > 1 ? pair.slice(0, split) : '') + mapLiterals(pair.slice(split).toWellFormed(), encodeURIComponent);
}

function toData([name, value]: Option): string {
  return name === 'data-urlencode' ? encodedPair(value) : value;
}

function toClause([name, value]: Option): Clause[] {
  // "Name;" is how curl is told to send a header with no value.
  if (name === 'header') return [{ kind: 'header', value: text(value.replace(/^([\w-]+);$/, '$1:')) }];
  if (name === 'user') return [{ kind: 'login', value: text(value) }];
  if (headerOptions[name]) return [{ kind: 'header', value: text(`${headerOptions[name]}: ${value}`) }];
  if (name !== 'form' && name !== 'form-string') return [];
  const [, field, file] = (name === 'form' && /^([^=]*)=@([^;]*)/.exec(value)) || [];
  if (field !== undefined && file !== undefined) return [{ kind: 'file', field: text(field), value: text(file) }];
  return [
    { kind: 'form', value: text(encodedPair(value)) },
    { kind: 'header', value: text('Content-Type: multipart/form-data') },
  ];
}

/** The content type says how a variable in the data is escaped. */
function bodyClauses(data: string, json: boolean, headers: string[]): Clause[] {
  const type = headers.find((header) => /^content-type:/i.test(header));
  if (json || /json/i.test(type ?? '')) return [{ kind: 'json', value: text(data) }];
  if (type) return [{ kind: /urlencoded/i.test(type) ? 'form' : 'body', value: text(data) }];
  if (!/^\s*[{[<]/.test(data)) return [{ kind: 'form', value: text(data) }];
  return [
    { kind: 'body', value: text(data) },
    { kind: 'header', value: text('Content-Type: application/x-www-form-urlencoded') },
  ];
}
