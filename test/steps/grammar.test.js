import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { forms } from '../../src/steps/forms.ts';
import { originRefusal } from '../../src/steps/origin.ts';
import { parseStep } from '../../src/steps/parse.ts';
import { printStep } from '../../src/steps/print.ts';

const parse = (text, block, origin = 'repository') =>
  parseStep({ text, block, file: 'spec.md', line: 1, column: 1, origin });
const printed = (text, block) => {
  const step = parse(text, block);
  return step.instruction ? printStep(step) : undefined;
};

describe('the step language', () => {
  it("reads every form's example as that form, and prints it back", () => {
    for (const { kind, example } of forms)
      assert.deepEqual([parse(example).instruction?.kind, printed(example)], [kind, example]);
  });

  it('prints back targets, clauses and endings', () => {
    for (const line of [
      'Click 2nd button "Delete" containing "x" in last row in frame "Orders"',
      'Click button "Rename \\"dev\\" to C:\\\\"',
      'Fill textbox in css `#modal` with ``a ` b``',
      'Send POST /a with file "a.png" as "picture" and with form "a=1" and with login "u:p" within 30s',
      'Expect count of json `$.items[*]` is at least 2 for 250ms (REQ-001, EDGE-002)',
      'Expect attribute "href" of link does not exist',
      'Expect status is visible',
      'Manual: the "wording is kind (REQ-003)',
    ]) {
      assert.equal(printed(line), line);
    }
  });

  it('ignores case, a lead, a checkbox, a full stop and curly quotes', () => {
    for (const line of [
      'CLICK Button "Save"',
      'When click button "Save".',
      '[x] **And** Click button “Save”',
      '  Then  Click  button  "Save" .',
    ]) {
      assert.equal(printed(line), 'Click button "Save"', line);
    }
    assert.equal(printed('Open /about.'), 'Open /about');
    assert.equal(printed('Send POST /a with json `{“a”: 1}`'), 'Send POST /a with json `{"a": 1}`');
  });

  it('keeps the backslashes of a pattern', () => {
    assert.equal(parse('Expect body matches "\\d+\\\\x"').instruction.comparison.value.template, '\\d+\\\\x');
  });

  it('takes a last value from a fenced block', () => {
    assert.equal(printed('Send POST /a with json:', '{}'), 'Send POST /a with json `{}`');
    assert.equal(printed('Query within 9s', 'select 1'), 'Query `select 1` within 9s');
  });

  it('never half understands a line', () => {
    for (const line of [
      'Open /a and look around',
      'Expect status is 200 or 201',
      'Click the button',
      'Press submit',
      'Open /a for 2s',
      'Set theme to dark',
      'Click "A" (REQ-001)',
      'Expect status is 200 (usually)',
      'Manual:',
    ]) {
      assert.equal(printed(line), undefined, line);
    }
    assert.equal(printed('Expect status is 200', '{"also": "this"}'), undefined);
  });

  it('says where a line nearly matched, and what was meant', () => {
    const hint = (line) => {
      const found = parse(line).hint;
      return found ? `${found.column} ${found.message}` : '';
    };
    assert.equal(hint('Clik button "Save"'), '1 Did you mean: Click button "Save"');
    assert.equal(hint('Then Expect text "Hi" is visble'), '26 Did you mean: Expect text "Hi" is visible');
    assert.equal(hint('Expect column status is 1'), '15 Did you mean: Expect column "status" is 1');
    assert.equal(hint('Verify status is 200'), '1 Did you mean: Expect status is 200');
    assert.match(hint('Fill "Email" "a"'), /^14 Expected .*"with" here. Did you mean a step like: Fill "Email" with/);
    assert.match(hint('Click button "Save'), /^14 This quote is never closed/);
    assert.equal(hint('The page looks right'), '');
  });
});

describe('a fenced curl command', () => {
  it('becomes the request that curl would send', () => {
    const commands = {
      'curl -sSL ${url}/a': 'Send GET "${url}/a"',
      '# add one\n$ curl -XPUT /a \\\n -u u:p --json \'{"a": 1}\'':
        'Send PUT "/a" with login "u:p" and with json "{\\"a\\": 1}"',
      'curl /a -d x=1 --data-urlencode "y=a b&${c}"': 'Send POST "/a" with form "x=1&y=a%20b%26${c}"',
      'curl -G /a?x=1 -d y=2 -b s=1': 'Send GET "/a?x=1&y=2" with header "Cookie: s=1"',
      'curl /a -F photo=@a.png': 'Send POST "/a" with file "a.png" as "photo"',
    };
    for (const [command, line] of Object.entries(commands)) assert.equal(printed('', command), line);
  });

  it('is prose when only a shell could run it', () => {
    const refusals = {
      'curl /a | jq .': /"\|"/,
      'curl /a; rm x': /";"/,
      'curl $(id)': /substitution/,
      'curl "$API/a"': /shell variable/,
      'curl /a -d @body': /reads a file/,
      'curl /a -K cfg': /-K is not supported/,
      'curl /a\ncurl /b': /more than one/,
    };
    for (const [command, why] of Object.entries(refusals)) assert.match(parse('', command).hint.message, why);
  });
});

describe('a step from outside the repository', () => {
  const refusal = (line, origin) =>
    originRefusal(parse(line, undefined, origin), (name) => name.startsWith('secrets.'));
  const limited = [
    'Run `id`',
    'Fill "Key" with "${secrets.KEY}"',
    'Follow "sign-in" with password "${secrets.KEY}"',
    'Click link in row containing "${secrets.KEY}"',
    'Load GET / with 50 users for 1s',
  ];

  it('may not run a shell, read a secret or make a large load', () => {
    for (const line of limited) {
      assert.equal(refusal(line, 'repository'), undefined);
      for (const origin of ['model', 'issue', 'pull-request']) assert.match(refusal(line, origin), /may not/, line);
    }
  });

  it('may do the rest', () => {
    for (const line of ['Run "digest"', 'Follow "sign-in"', 'Load GET / with 2 users for 1s'])
      assert.equal(refusal(line, 'issue'), undefined);
  });
});

it('a count of key presses is not taken for the name of the role before it', () => {
  const { target, times } = parse('Press ArrowRight in slider 3 times').instruction;
  assert.deepEqual([target, times], [{ by: 'role', role: 'slider' }, 3]);
});
