import type { Claim } from '../../core/claim.ts';
import { canHoldTooEarly, isAbsence } from '../../judge/claim.ts';
import type { Expectation } from '../../steps/forms/expectation.ts';
import type { Comparison, Subject, Text } from '../../steps/step.ts';
import { subjectForm } from '../../steps/subjects.ts';
import { block, call, object, string, Unrenderable } from './code.ts';
import { assertionFor } from './comparisons.ts';
import { faithfulLocator, locatorFor } from './locators.ts';
import { type Reading, readingOf } from './readings.ts';
import { headersCode, standingHeaders } from './requests.ts';
import { type Turn, timeoutOf } from './script.ts';
import { constant } from './values.ts';

interface Check {
  /** A statement that looks once. */
  once: string;
  /** An expression that waits by itself. */
  retrying?: string;
  live?: boolean;
  /** Its form alone, to tell whether it can hold too early. */
  claim: Claim;
}

const offences: Claim = { kind: 'offences', expected: '', offences: [], examined: '' };

function held(turn: Turn, { once, retrying, live, claim }: Check): string[] {
  const { script, step } = turn;
  const timeout = timeoutOf(turn);
  const around = (opening: string, ...args: (string | undefined)[]) =>
    block(`await ${opening}(async () => {`, [once], `${['}', ...args].filter(Boolean).join(', ')});`);
  if (!live) return [once];
  if (step.throughout) {
    const wait = timeout ?? (isAbsence(claim) ? '0' : undefined);
    return around(script.use('throughout'), String(step.throughout), wait);
  }
  if (!canHoldTooEarly(claim)) return retrying ? [`await ${retrying};`] : around(script.use('eventually'), timeout);
  return retrying
    ? [`await ${script.call('steadily', `() => ${retrying}`, timeout)};`]
    : around(script.use('steadily'), timeout);
}

/** Playwright's own assertion, where it means the same. */
function webFirst(
  turn: Turn,
  subject: Subject,
  { locator }: Reading,
  { operator, value }: Comparison,
): string | undefined {
  const { script, passed } = turn;
  const { values } = script;
  if (!locator || !value) return undefined;
  const options = object([['timeout', timeoutOf(turn)]]);
  const assert = (matcher: string, ...args: string[]) => call(`expect(${locator}).${matcher}`, ...args, options);
  const fixed = constant(value.template) ?? '';
  if (subject.kind === 'count')
    return operator === 'is' && /^(0|[1-9]\d*)$/.test(fixed) ? assert('toHaveCount', fixed) : undefined;
  if (subject.kind === 'text' && passed?.rehearsed?.plainText && (operator === 'is' || operator === 'contains'))
    return assert(operator === 'is' ? 'toHaveText' : 'toContainText', values.text(value));
  if (operator !== 'is') return undefined;
  if (subject.kind === 'attribute') return assert('toHaveAttribute', values.text(subject.name), values.text(value));
  if (subject.kind === 'style' && /^[a-z-]+$/.test(subject.name.template))
    return assert('toHaveCSS', values.text(subject.name), values.text(value));
  return subject.kind === 'value' && passed?.rehearsed?.plainValue
    ? assert('toHaveValue', values.text(value))
    : undefined;
}

function comparisonCheck(turn: Turn, subject: Subject, comparison: Comparison): Check {
  const { script } = turn;
  const { operator, value } = comparison;
  const { type, source } = subjectForm(subject);
  const wanted = () => value && (operator === 'matches' ? script.values.pattern(value) : script.values.text(value));
  const reading = readingOf(turn, subject, wanted);
  const { actual, matcher, each } = assertionFor(script, subject, reading, comparison);
  const claim: Claim = {
    ...{ kind: 'comparison', subject: '', operator, reading: { type, values: [] } },
    // A variable may hold a count, but says nothing of an absence.
    operand: value && { text: constant(value.template) ?? '1', json: [] },
  };
  // A poll ends at the first error, so it is only for what can always be read.
  const polls = (source === 'query' || subject.kind === 'url') && (operator === 'is' || !reading.optional);
  const read =
    actual === reading.code
      ? `() => ${actual.replace(/^await /, '')}`
      : `${reading.code.startsWith('await ') ? 'async ' : ''}() => ${actual}`;
  const poll = polls ? `${call('expect.poll', read, object([['timeout', timeoutOf(turn)]]))}.${matcher}` : undefined;
  return {
    once: `${each ? `for (const value of ${each}) ` : ''}expect(${actual}).${matcher};`,
    retrying: webFirst(turn, subject, reading, comparison) ?? poll,
    live: reading.live,
    claim,
  };
}

function stateCheck(turn: Turn, { target, state }: Extract<Expectation, { kind: 'state' }>): Check {
  const { script, passed } = turn;
  const claim: Claim = { kind: 'state', subject: '', state, elements: [] };
  const options = object([['timeout', timeoutOf(turn)]]);
  const locator =
    state === 'hidden' || turn.step.throughout
      ? faithfulLocator(script, target, 'see')
      : locatorFor(turn, target, 'see');
  const assert = (matcher: string, ...args: string[]) => call(`expect(${locator}).${matcher}`, ...args, options);
  const check = (once: string, retrying: string): Check => ({ once, retrying, live: true, claim });
  if (state === 'hidden') return check(`expect(await ${locator}.count()).toBe(0);`, assert('toHaveCount', '0'));
  if (state === 'visible') {
    const isOne = passed?.rehearsed?.locator && passed.claim?.kind === 'state' && passed.claim.elements.length === 1;
    // Playwright takes an empty box for hidden, as around a dialog that floats or a checkbox behind its label.
    const hasBox =
      target.by === 'text' || (target.by === 'role' && /^(button|link|heading|img|cell)$/.test(target.role));
    const any = () => (isOne ? locator : script.call('anyOf', locator));
    const retrying = hasBox ? call(`expect(${any()}).toBeVisible`, options) : assert('not.toHaveCount', '0');
    return check(`expect(await ${locator}.count()).toBeGreaterThan(0);`, retrying);
  }
  const [matcher, read, expected] = {
    enabled: ['toBeEnabled', 'isEnabled()', true],
    disabled: ['toBeDisabled', 'isEnabled()', false],
    checked: ['toBeChecked', 'isChecked()', true],
    unchecked: ['not.toBeChecked', 'isChecked()', false],
    focused: ['toBeFocused', "evaluate((node) => node.matches(':focus'))", true],
  }[state];
  return check(`expect(await ${locator}.${read}).toBe(${expected});`, assert(String(matcher)));
}

export function expectation(turn: Turn, instruction: Expectation): string[] {
  const { script, step } = turn;
  const { values } = script;
  const none = (list: string, live = true) =>
    held(turn, { once: `expect(${list}).toEqual([]);`, live, claim: offences });
  const broken = (links: string, needsOne?: string) =>
    `await ${script.call(
      'brokenLinks',
      script.request,
      links,
      object([
        ['headers', headersCode(standingHeaders(script))],
        ['needsOne', needsOne],
      ]),
    )}`;
  switch (instruction.kind) {
    case 'expect':
      return held(turn, comparisonCheck(turn, instruction.subject, instruction.comparison));
    case 'state':
      return held(turn, stateCheck(turn, instruction));
    case 'no-email': {
      const waited = Math.max(step.throughout ?? 0, step.within ?? 0) || script.project.config['step-timeout'];
      const unread = `expect(${script.inbox}.unread(${values.text(instruction.address)})).toEqual([])`;
      return [`await ${script.call('throughout', `() => ${unread}`, String(waited), '0')};`];
    }
    case 'email-links':
      return none(broken(`${script.latest('email')}.links`, 'true'), false);
    case 'links':
      return none(broken(`await ${script.call('linksOn', script.page)}`), false);
    case 'secure-headers':
      return none(`await ${script.call('headerGaps', script.response.code)}`, false);
    case 'secure-cookies': {
      const browsed = script.usesBrowser
        ? `[...${script.answers}, ...${script.call('responsesIn', script.page)}]`
        : script.answers;
      return none(`await ${script.call('cookieGaps', browsed)}`);
    }
    case 'console':
      return none(script.call('consoleErrors'));
    case 'requests':
      return none(script.call('failedRequests'));
    case 'images':
      return none(`await ${script.call('brokenImages', script.page)}`);
    case 'overflow': {
      const once = `expect(await ${script.call('overflowOf', script.page)}, 'pixels too wide').toBeLessThanOrEqual(1);`;
      return held(turn, { once, live: true, claim: offences });
    }
    case 'tap-targets': {
      const { target, pixels } = instruction;
      const scope = target ? faithfulLocator(script, target, 'see') : `${script.page}.locator(${string(':root')})`;
      return none(`await ${script.call('smallTapTargets', scope, String(pixels))}`);
    }
    case 'accessibility':
      throw new Unrenderable('it needs axe, which the project may not have');
  }
}

export function save(turn: Turn, subject: Subject, variable: string, pattern?: Text): string[] {
  const { script } = turn;
  const { type } = subjectForm(subject);
  const { code, live, optional } = readingOf(turn, subject);
  const present = optional ? script.call('found', type === 'sql' ? `(${code}) ?? undefined` : code) : code;
  const read = pattern ? script.call('captured', present, script.values.pattern(pattern)) : present;
  const isText = pattern || ['text', 'wrapped-text', 'url'].includes(type);
  const binding = script.values.declare(variable, isText ? 'text' : type === 'sql' ? 'column' : 'json');
  script.values.saved.set(variable, binding);
  const waits = live && (optional || pattern);
  return [
    `${binding.code} = ${waits ? `await ${script.call('eventually', `async () => ${read}`, timeoutOf(turn))}` : read};`,
  ];
}
