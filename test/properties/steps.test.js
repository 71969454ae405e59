import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { elementStates, operators, sides } from '../../src/core/claim.ts';
import { deviceNames } from '../../src/core/device.ts';
import { forms } from '../../src/steps/forms.ts';
import { methods } from '../../src/steps/literals.ts';
import { parseStep } from '../../src/steps/parse.ts';
import { printStep } from '../../src/steps/print.ts';
import { subjectForms } from '../../src/steps/subjects.ts';
import { finders, roles } from '../../src/steps/target.ts';
import { straighten } from '../../src/steps/tokens.ts';
import { anyText, forAll, joined } from './cases.js';

const parse = (text, block) => parseStep({ text, block, file: 'spec.md', line: 1, column: 1, origin: 'repository' });
const meaning = ({ instruction, within, throughout, proves }) =>
  JSON.parse(JSON.stringify({ instruction, within, throughout, proves }));

const oneOf = (list) => fc.constantFrom(...list);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const styled = (style, template) => fc.record({ style: fc.constant(style), template });
const straight = (text) => text.map(({ style, template }) => ({ style, template: straighten(template) }));

const quoted = styled('quoted', anyText);
// Markdown has no empty code span.
const backticked = styled('code', anyText.filter(Boolean));
const bare = styled(
  'bare',
  oneOf(['5', '-1.5', '250ms', '44px', '1%', 'true', 'null', '/a?b=c', '${x}', 'http://a.test/']),
);
const text = fc.oneof(quoted, backticked, bare);
const code = straight(text);
const variable = oneOf(['a', '_b', 'first-name', 'as', 'with', 'within', 'matching', 'constructor']);
const duration = fc.integer({ min: 0, max: 86_400_000 });

const element = fc.oneof(
  fc.record({ by: fc.constant('role'), role: oneOf(roles), value: maybe(text) }),
  fc.record({ by: oneOf(finders), value: code }),
  fc.record({ by: fc.constant('name'), value: fc.oneof(quoted, backticked) }),
);
const targetOf = (depth) =>
  fc
    .tuple(
      element,
      fc.record({
        ordinal: maybe(fc.oneof(fc.integer({ min: 1, max: 125 }), fc.constant('last'))),
        containing: maybe(text),
      }),
      fc.oneof(
        fc.constant({}),
        fc.record({ frame: text }),
        ...(depth ? [fc.record({ inside: targetOf(depth - 1) })] : []),
      ),
    )
    .map((parts) => Object.assign({}, ...parts));

const clause = fc.oneof(
  fc.record({ kind: oneOf(['form', 'body', 'header', 'login']), value: text }),
  fc.record({ kind: fc.constant('json'), value: code }),
  fc.record({ kind: fc.constant('file'), value: text, field: text }),
);

/** By a form's kind and field, or by the field alone. */
const slots = {
  target: targetOf(2),
  method: oneOf(methods),
  clauses: fc.array(clause, { maxLength: 3 }),
  key: oneOf(['Enter', 'Control+A', 'Shift+Alt+F12', '+', '"', '\\', '.', ')', '`', 'a']),
  users: fc.integer({ min: 1, max: 999_999_999 }),
  duration,
  pixels: fc.integer({ min: 0, max: 99_999 }).map((tenths) => tenths / 10),
  device: oneOf(deviceNames),
  state: oneOf(elementStates),
  category: oneOf(['performance', 'accessibility', 'best-practices', 'seo']),
  variable,
  parameters: fc.array(fc.record({ name: variable.filter((name) => name !== 'with'), value: text }), {
    minLength: 1,
    maxLength: 3,
  }),
  comparison: oneOf(operators).chain((operator) =>
    operator.includes('exist') ? fc.constant({ operator }) : text.map((value) => ({ operator, value })),
  ),
  sql: code,
  'json path': code,
  'json-count path': code,
  'request-json path': code,
  'run name': quoted,
  'shell command': straight(backticked),
  'download-path path': styled('bare', oneOf(['/a.csv', '${link}', 'https://a.test/b'])),
  'wait-email subject': text,
  destination: targetOf(1),
  other: targetOf(1),
  side: oneOf(sides),
  edge: oneOf(['top', 'bottom']),
  point: fc.record({ x: fc.nat(9999), y: fc.nat(9999) }),
  times: fc.integer({ min: 1, max: 999 }),
  service: quoted,
  answer: fc.record({
    status: oneOf([200, 503]),
    json: maybe(code),
    headers: fc.array(text, { maxLength: 2 }),
    delay: maybe(duration),
  }),
  'calculate value': styled('bare', oneOf(['${a} - 35', '(1 + 2) * ${b} / 4'])),
};

function valuesOf({ kind, pattern }) {
  const fields = [...pattern.display.matchAll(/(\[[^<]*)?<(\w+)>/g)].map(([, optional, field]) => {
    const slot = slots[`${kind} ${field}`] ?? slots[field] ?? text;
    return [field, optional ? maybe(slot) : slot];
  });
  return fc.record({ kind: fc.constant(kind), ...Object.fromEntries(fields) });
}
const isNested = ({ kind }) => kind === 'number-in';
// The inner subject of `number in` is any of the others.
slots.subject = fc.oneof(...subjectForms.filter((form) => !isNested(form)).map(valuesOf));
slots.subject = fc.oneof(slots.subject, ...subjectForms.filter(isNested).map(valuesOf));
const simple = forms.filter(({ kind }) => ['expect', 'state', 'console'].includes(kind));
slots.alternatives = fc.array(fc.oneof(...simple.map(valuesOf)), { minLength: 2, maxLength: 3 });

/** Two forms share these words, and the first in the table takes them. */
const isShadowed = ({ kind, target }) =>
  kind === 'download' && target.by === 'name' && /^(\/|https?:|\$\{)/i.test(target.value.template);

for (const form of forms) {
  test(`printing then parsing gives back any "${form.pattern.display}" (${form.kind})`, async () => {
    const isExpectation = form.group === 'Expectation';
    const step = fc.record({
      instruction: valuesOf(form).filter((instruction) => !isShadowed(instruction)),
      within: maybe(duration),
      throughout: isExpectation ? maybe(duration) : fc.constant(undefined),
      proves: fc.subarray(isExpectation ? ['REQ-001', 'US1.2', 'AC3a'] : []),
    });
    await forAll(60, step, (given) =>
      assert.deepEqual(meaning(parse(printStep(given))), meaning(given), printStep(given)),
    );
  });
}

const words = [...forms, ...subjectForms].flatMap(({ pattern }) => pattern.keywords);
const damaged = fc
  .tuple(
    oneOf(forms),
    fc.nat(),
    fc.nat(3),
    fc.oneof(
      anyText,
      oneOf(words).map((word) => ` ${word} `),
    ),
  )
  .map(([{ example }, at, length, inserted]) =>
    [...example].toSpliced(at % (example.length + 1), length, inserted).join(''),
  );

test('any line is a step that prints back, or prose whose hint points into it', async () => {
  await forAll(2000, fc.oneof(damaged, anyText), (line) => {
    const step = parse(line);
    if (step.instruction) assert.deepEqual(meaning(parse(printStep(step))), meaning(step), printStep(step));
    else assert.ok(!step.hint || (step.hint.column >= 1 && step.hint.column <= line.length + 2));
  });
});

test('any curl command is a request, or is refused with a reason', async () => {
  const options = '-X -H -d -u -b -F -G -I -sSL -sXPUT --data-raw --data-urlencode --json --form-string --url - -- /a';
  const word = fc.oneof(
    oneOf(options.split(' ')),
    anyText,
    anyText.map((value) => `'${value}'`),
  );
  await forAll(2000, joined(word, 4, ' '), (rest) => {
    const { instruction, hint } = parse('', `curl /a ${rest}`);
    if (instruction) assert.ok(instruction.kind === 'send' && methods.includes(instruction.method));
    else assert.match(hint.message, /^This curl command cannot be run: ./s);
  });
});
