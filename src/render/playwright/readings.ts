/** The subject of an `Expect` or a `Save`, as an expression that gives undefined for a missing one. */
import type { Subject, Text } from '../../steps/step.ts';
import { fillJson } from '../../steps/template.ts';
import { string, Unrenderable } from './code.ts';
import { faithfulLocator, locatorFor } from './locators.ts';
import type { Script, Turn } from './script.ts';
import { constant } from './values.ts';

export interface Reading {
  code: string;
  /** It can change while the test waits. */
  live?: boolean;
  optional?: boolean;
  /** For a JSONPath that can match several values: all of them. */
  all?: string;
  /** The element that it is read from. */
  locator?: string;
}

/** What the fixture in templates/playwright/json.ts understands. */
const name = String.raw`(?:[\p{L}_][\p{L}\p{N}_]*)`;
const quoted = String.raw`(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')`;
const single = String.raw`(?:\.${name}|\[(?:-?\d+|${quoted})\])`;
const test = String.raw`@${single}*(?: *(?:[=!]=) *(?:${quoted}|-?[\d.]+|true|false|null))?`;
const singular = new RegExp(String.raw`^\$${single}*$`, 'u');
const supported = new RegExp(
  String.raw`^\$(?:${single}|\.\.${name}|\.\*|\[\*\]|\[\? *(?:${test}|\(${test}\)) *\])*$`,
  'u',
);

function jsonPath(script: Script, { template }: Text): { code: string; isSingular: boolean } {
  const sample = fillJson(template, () => ({ json: 0, typed: true }));
  if (!supported.test(sample))
    throw new Unrenderable('a test reads a JSONPath of names, indexes, * and filters with one == or != only');
  return { code: script.values.jsonText(template), isSingular: singular.test(sample) };
}

/** `wanted` is what the text is compared with, which decides between its spellings under `text-transform`. */
export function readingOf(turn: Turn, subject: Subject, wanted?: () => string | undefined): Reading {
  const { script } = turn;
  const { values } = script;
  const fromResponse = (read: (response: string) => string, optional = false): Reading => {
    const { code, live } = script.response;
    return { code: read(code), live, optional };
  };
  switch (subject.kind) {
    case 'status':
      return fromResponse((response) => `${response}.status()`);
    case 'body':
      return fromResponse((response) => `await ${response}.text()`);
    case 'header': {
      const fixed = constant(subject.name.template);
      const header = fixed === undefined ? `${values.text(subject.name)}.toLowerCase()` : string(fixed.toLowerCase());
      return fromResponse((response) => `await ${script.call('header', response, header)}`, true);
    }
    case 'json': {
      const { code, isSingular } = jsonPath(script, subject.path);
      const { code: response, live } = script.response;
      const all = isSingular ? undefined : `await ${script.call('jsonAll', response, code)}`;
      return { code: `await ${script.call('json', response, code)}`, live, optional: true, all };
    }
    case 'json-count':
      return fromResponse(
        (response) => `await ${script.call('jsonCount', response, jsonPath(script, subject.path).code)}`,
      );
    case 'row-count':
      return { code: `await ${script.latest('query')}.count()`, live: true };
    case 'column':
      return {
        code: `await ${script.latest('query')}.column(${values.text(subject.name)})`,
        live: true,
        optional: true,
      };
    case 'url':
      return { code: `${script.page}.url()`, live: true };
    case 'title':
      return { code: `await ${script.page}.title()`, live: true };
    case 'cookie':
      return {
        code: `await ${script.call('cookie', script.request, values.text(subject.name))}`,
        live: script.usesBrowser,
        optional: true,
      };
    case 'count': {
      const locator = faithfulLocator(script, subject.target, 'read');
      return { code: `await ${locator}.count()`, live: true, locator };
    }
    case 'text':
    case 'value':
    case 'height':
    case 'width':
    case 'attribute':
    case 'style': {
      const locator = locatorFor(turn, subject.target, 'read');
      const which = 'name' in subject ? values.text(subject.name) : undefined;
      const code =
        subject.kind === 'text'
          ? script.call('textOf', locator, wanted?.())
          : script.call('propertyOf', locator, string(subject.kind), which);
      return { code: `await ${code}`, live: true, optional: true, locator };
    }
    case 'email-subject':
    case 'email-sender':
    case 'email-text':
      return { code: `${script.latest('email')}.${subject.kind.slice('email-'.length)}` };
    case 'exit-code':
      return { code: `${script.latest('command')}.exitCode`, optional: true };
    case 'output':
      return { code: `${script.latest('command')}.output` };
    case 'download-name':
    case 'download-text':
      return { code: `${script.latest('download')}.${subject.kind.slice('download-'.length)}` };
    case 'totp':
      return { code: `await ${script.call('totp', values.text(subject.secret))}` };
    default:
      throw new Unrenderable('a test does not measure speed, which depends on the machine that it runs on');
  }
}
