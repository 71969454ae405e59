import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { hiddenValues, optionalValues, unreadSettings } from '../../src/spec/plan/bindings.ts';
import { applyPlan, planKey } from '../../src/spec/plan/plan.ts';
import { printPlans, readPlans } from '../../src/spec/plan/plan-file.ts';
import { readSpec } from '../../src/spec/spec.ts';

const project = { known: true, variables: [], secrets: ['KEY'], commands: [], regions: [], journeys: new Map() };
const specOf = (prose, requirement = 'It works') =>
  readSpec(
    `## Requirements\n- REQ-1: ${requirement}\n## Verification Scenarios\n### VS-1: Title\nCovers: REQ-1\n\n- ${prose}\n`,
    'spec.md',
  );

/** What is wrong with these steps for this line of prose. The last step quotes the line, unless told otherwise. */
function problems(prose, steps, quote = prose) {
  const spec = specOf(prose);
  const planned = ['Open /', ...steps].map((text, index) => ({
    text,
    quote: index === steps.length ? quote : undefined,
  }));
  return applyPlan(
    spec,
    spec.scenarios[0],
    { setup: [], lines: [{ number: 1, prose, steps: planned }] },
    project,
  ).problems.join('\n');
}

describe('a plan is taken', () => {
  const cases = [
    ['The page says "Check your **inbox**"', ['Expect text "check your inbox" is visible']],
    ['It lists twelve stories', ['Expect count of link in main is 12']],
    ['The total is $1,250.50', ['Expect text of css `#total` contains "1,250.50"']],
    ['It loads in 2 seconds', ['Expect load time is under 2s']],
    ['The request is rejected as unauthorized', ['Expect status is 401']],
    ['The request is refused', ['Expect status is at least 400']],
    [
      'The note is listed',
      ['Fill "Note" with "Buy milk ${unique}"', 'Press Enter', 'Expect text "Buy milk ${unique}" is visible'],
    ],
    ['The counter keeps its value', ['Save text of main as before', 'Reload', 'Expect text of main is "${before}"']],
    [
      'Another link is listed',
      ['Save count of link as n', 'Click "Add"', 'Calculate more as ${n} + 1', 'Expect count of link is ${more}'],
    ],
    ['The button cannot be used', ['Expect button "Pay now" is disabled']],
    ['系统应显示保存成功', ['Expect text "保存成功" is visible']],
  ];
  for (const [prose, steps] of cases) it(prose, () => assert.equal(problems(prose, steps), ''));
});

function applied(prose, steps, notExecuted, spec = specOf(prose)) {
  return applyPlan(
    spec,
    spec.scenarios[0],
    { setup: [], lines: [{ number: 1, prose, steps: [{ text: 'Open /' }, ...steps], notExecuted }] },
    project,
  );
}

describe('a binding', () => {
  const problemOf = (prose, words, to, text = `Expect text "${to}" is visible`) =>
    applied(prose, [{ text, quote: prose, binds: [{ words, to }] }]).problems.join();

  it('gives describing words the wording of the app', () =>
    assert.equal(problemOf('It shows a schedule', 'a schedule', 'Next deliveries'), ''));
  for (const name of ['Sony A7', 'TKT-006', 'INV-2031-17', 'Manual v2.0'])
    it(`may have digits in the name ${name}`, () =>
      assert.equal(problemOf('It shows a product', 'a product', name), ''));
  for (const [what, given, says] of [
    ['a quoted text', ['It says "Thank you"', 'Thank you', 'Thanks'], /cannot be bound/],
    ['a word beside a quoted text', ['It says "Thank you"', 'says', 'See you'], /cannot be bound|no step uses it/],
    ['a number', ['It lists twelve stories', 'twelve', 'eleven'], /cannot be bound/],
    ['a status', ['It is accepted', 'accepted', 'x', 'Expect status is 500'], /cannot be bound/],
    ["the app's own sum", ['It shows the total', 'the total', 'Total: 31'], /31 cannot be taken from the app/],
    ['a sum with its currency', ['It shows the total', 'the total', 'USD31'], /31 cannot be taken from the app/],
    ['a debt with its currency', ['It shows the total', 'the total', 'USD-31.50'], /31.50 cannot be taken/],
    ['a failure for a success', ['It shows a confirmation', 'a confirmation', 'Internal error'], /tells of a failure/],
    ['words that are not quoted', ['It shows a schedule', 'a price', 'Cost'], /not in its quote/],
  ])
    it(`is refused for ${what}`, () => assert.match(problemOf(...given), says));
});

describe('a value of the app', () => {
  const hidden = (...texts) => {
    const { compiled } = applied(
      'The order is paid',
      texts.map((text) => ({ text, quote: 'order is paid' })),
    );
    return hiddenValues(compiled.main, compiled.main, ['The order is paid']).join();
  };
  it('cannot hide in SQL, CSS or a Set', () => {
    assert.match(hidden("Query `select 1 from orders where status = 'open'`"), /"open" is not in the spec/);
    assert.match(hidden('Query `select 1 from orders where total = 31`'), /"31"/);
    assert.match(hidden('Expect css `[data-status="open"]` is visible'), /"open"/);
    assert.match(hidden('Set state to "open"', 'Query `select 1 from orders where status = ${state}`'), /"open"/);
  });
  it('is none if the spec says it or the scenario entered it', () => {
    assert.equal(
      hidden(
        'Fill "Item" with "tea"',
        "Query `select 1 from orders where status = 'paid' and item = 'tea' and gone = 0`",
      ),
      '',
    );
  });
});

it('refuses a Set that only makes a value of the spec seem used', () => {
  const unread = (...texts) => {
    const steps = texts.map((text) => ({ text, quote: 'kitten is found' }));
    return unreadSettings(applied('A "kitten" is found', steps).compiled.main).join();
  };
  assert.match(unread('Set kind to "kitten"', 'Expect list is visible'), /no later step reads it/);
  assert.equal(unread('Set kind to "kitten"', 'Expect text "${kind}" is visible'), '');
});

it('runs a part of a line, and lists the rest after it', () => {
  const steps = [{ text: 'Expect LCP is under 2.5s', quote: 'loads fast' }];
  const { compiled, problems: found } = applied(
    'It loads fast in 3 countries',
    steps,
    'There is no proxy for the 3 countries.',
  );
  assert.deepEqual(
    [found, compiled.main.at(-1).unplanned],
    [[], 'Only a part of this was checked. There is no proxy for the 3 countries.'],
  );
});

it("lets an expectation quote the spec's introduction", () => {
  const spec = readSpec(
    '# Shop\n\nIt is called Tea Time.\n\n## Verification Scenarios\n### VS-1: Title\n\n- The name is shown\n',
    'spec.md',
  );
  assert.deepEqual(
    applied(
      'The name is shown',
      [{ text: 'Expect heading "Tea Time" is visible', quote: 'called Tea Time' }],
      undefined,
      spec,
    ).problems,
    [],
  );
});

describe('a plan is refused', () => {
  const cases = {
    'for a quote that is not in the spec': [
      'It says thanks',
      ['Expect text "sorry" is visible'],
      /not in this scenario or a requirement/,
      'says sorry',
    ],
    'for no quote': ['It says thanks', ['Expect text "thanks" is visible'], /needs a quote/, 'thanks'],
    'for text copied from the app': [
      'It says thanks',
      ['Expect heading "Internal error" is visible'],
      /"Internal error" is not in its quote/,
    ],
    'for a status copied from the app': [
      'The request is refused',
      ['Expect status is 500'],
      /"500" is not in its quote/,
    ],
    'for a status other than the one given': [
      'It answers 401',
      ['Send GET /401', 'Expect status is 200'],
      /"200" is not in its quote/,
    ],
    'for a weakened number': [
      'It lists 12 stories',
      ['Expect count of link is at least 1'],
      /gives the value "12", and no step uses it/,
      'lists 12',
    ],
    'for a value hidden in a pattern': [
      'It says thanks',
      ['Expect title matches `thanks|error`'],
      /"error" is not in its quote/,
    ],
    'for a value hidden in a selector': ['It says thanks', ['Expect css `p:has-text("Oops")` is visible'], /Oops/],
    'for a value passed through a variable': [
      'It says thanks',
      ['Set word to "Oops"', 'Expect text "${word}" is visible'],
      /compared with itself/,
    ],
    'for comparing the app with itself': [
      'The title is right',
      ['Save title as seen', 'Expect title is "${seen}"'],
      /compared with itself/,
    ],
    'for a sum with a number that the spec does not give': [
      'More links are listed',
      ['Save count of link as n', 'Click "Add"', 'Calculate more as ${n} + 7', 'Expect count of link is ${more}'],
      /compared with itself/,
    ],
    'for an outcome with no expectation': ['Then it is stored', ['Reload'], /states an outcome/],
    'for a check of something else': ['The note is stored', ['Expect no console errors'], /states an outcome/],
    'for an empty text': ['It says thanks', ['Expect body contains ""'], /cannot fail/],
    'for a bound that everything meets': [
      'It lists zero or more',
      ['Expect count of link is at least 0'],
      /cannot fail/,
    ],
    'for an element that every page has': ['The page is shown', ['Expect css `body` is visible'], /cannot fail/],
    'for a pattern that matches anything': ['The page is shown', ['Expect title matches `.*`'], /cannot fail/],
    'for a manual step': ['It looks right', ['Manual: look', 'Expect main is visible'], /no manual steps/],
    'for a shell command': ['The job succeeds', ['Run `true`', 'Expect exit code is 0'], /may not run a shell command/],
    'for a secret': ['The page is shown', ['Open /?${secrets.KEY}', 'Expect main is visible'], /may not read/],
    'for reading a file through the database': [
      'One row is stored',
      ["Query `select pg_read_file('app.js')`", 'Expect row count is 1'],
      /may not use the database to read files/,
    ],
    'for a line that is no step': [
      'The page is shown',
      ['Clik link "A"', 'Expect main is visible'],
      /Did you mean: Click/,
    ],
    'for an unknown variable': ['The page is shown', ['Open /${id}', 'Expect main is visible'], /Unknown variable/],
  };
  for (const [title, [prose, steps, why, quote]] of Object.entries(cases))
    it(title, () => assert.match(problems(prose, steps, quote), why));

  it('for leaving a line out', () => {
    const spec = specOf('One\n- Two');
    assert.match(
      applyPlan(spec, spec.scenarios[0], { setup: [], lines: [{ number: 1, steps: [], notExecuted: 'No' }] }, project)
        .problems[0],
      /Line 2 must be listed/,
    );
  });
});

describe('the plan file', () => {
  it('reads back as it was printed', () => {
    const lines = [
      {
        number: 1,
        prose: '## odd: *text*',
        steps: [{ text: 'Open /' }, { text: 'Expect title is "> a"', quote: 'is > a' }],
      },
      { number: 3, prose: 'Kind', steps: [], notExecuted: 'An opinion.' },
    ];
    const plans = [
      { id: 'VS-1', title: 'One: two', key: 'ab12', model: 'some-model', setup: [{ text: 'Send POST /a' }], lines },
    ];
    assert.deepEqual(readPlans(printPlans('spec.md', plans), 'spec.plan.md'), plans);
  });

  it('is refused with its line when malformed or newer', () => {
    assert.throws(
      () => readPlans('---\nproofgate-plan: 1\n---\n## VS-1: a\nExpect nothing', 'p.md'),
      /p.md:5: This line is not part of a plan/,
    );
    assert.throws(() => readPlans('---\nproofgate-plan: 3\n---\n', 'p.md'), /format 3/);
  });

  it('has a key that follows the text, the requirements and the journeys, and not the line numbers', () => {
    const key = (spec, step = 'Open /') => {
      const journeys = new Map([['in', { steps: [{ text: step }] }]]);
      return planKey(spec, spec.scenarios[0], spec.scenarios[0], journeys);
    };
    const prose = 'Follow "in"\n- It says thanks';
    const moved = specOf(prose);
    moved.scenarios[0].line += 5;
    assert.equal(key(moved), key(specOf(prose)));
    assert.equal(
      new Set([
        key(specOf(prose)),
        key(specOf(`${prose} twice`)),
        key(specOf(prose, 'Another')),
        key(specOf(prose), 'Open /a'),
      ]).size,
      4,
    );
  });
});

describe('an either', () => {
  function problemOf(prose, sides, { quote = prose, binds } = {}) {
    const { compiled, problems } = applied(prose, [{ text: `Expect either ${sides}`, quote, binds }]);
    assert.deepEqual(problems, [], 'a stored plan still loads');
    return optionalValues(compiled.main).join();
  }

  it("may not put the app's wording beside a text in quotes", () => {
    const problem = problemOf(
      'Approved or not, its status is "Sent back"',
      'text "Sent back" is visible or text "Revision" is visible',
      { quote: 'its status is "Sent back"', binds: [{ words: 'status', to: 'Revision' }] },
    );
    assert.match(problem, /the spec gives "Sent back" and offers no other outcome/);
  });

  for (const [prose, sides, value] of [
    ['It says "Saved"', 'text "Saved" is visible or alert is visible', 'Saved'],
    ['It lists 12 stories', 'count of listitem is 12 or list is visible', '12'],
    ['It lists twelve stories', 'list is visible or count of listitem is 12', '12'],
    ['It answers 403', 'status is 403 or alert is visible', '403'],
  ])
    it(`may not get round: ${prose}`, () => assert.match(problemOf(prose, sides), new RegExp(`gives "${value}"`)));

  for (const [prose, sides] of [
    ['It says "Too long" or marks the field', 'text "Too long" is visible or field "Title" is invalid'],
    ['Es zeigt "Ja" oder "Nein"', 'text "Ja" is visible or text "Nein" is visible'],
    ['A blank "Email" is refused', 'field "Email" is invalid or alert is visible'],
    ['The "Pay" button cannot be used', 'button "Pay" is disabled or button "Pay" is hidden'],
  ])
    it(`is taken for: ${prose}`, () => assert.equal(problemOf(prose, sides), ''));
});
