import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { asSpec, closingExpectations, stepLine, stepsInIssue } from '../../../src/spec/reproduction.ts';

function read(body) {
  const steps = stepsInIssue(body, 'issue.md');
  const shown = (list) => list.map((step) => (step.instruction ? stepLine(step) : `prose: ${step.text}`));
  return steps && [shown(steps.setup), shown(steps.main), shown(steps.cleanup)];
}

describe('the steps in an issue', () => {
  const main = ['Open /', 'Expect title is "Shop"'];
  const list = '1. Open /\n2. Expect title is "Shop"';
  const cases = {
    'leave out the story, other lists and logs': [
      `It broke today.\n\n${list}\n\nIt says "Error".\n\n- Firefox\n- Linux\n\n\`\`\`\nTypeError: x\n\`\`\``,
      [[], main, []],
    ],
    'are joined across the fields of a form': [
      '### Steps to reproduce\n\n1. Open /\n\n### Expected behaviour\n\nExpect title is "Shop"\n\n### Version\n\n1.2',
      [[], main, []],
    ],
    'may be in a fence': [`\`\`\`markdown\n${list}\n\`\`\``, [[], main, []]],
    'have a set-up under a heading': [
      `## Preconditions\n\n- Follow "sign-in"\n\n## Steps\n\n${list}\n\n## Cleanup\n\n- Send DELETE /x`,
      [['Follow "sign-in"'], main, ['Send DELETE /x']],
    ],
    'have a set-up under a label, until the next label': [
      `**Setup:**\n\n- Follow "sign-in"\n\nSteps to reproduce:\n\n${list}`,
      [['Follow "sign-in"'], main, []],
    ],
    'keep prose that is among them': [
      '1. Open /\n2. Sign in somehow\n3. Expect title is "Shop"',
      [[], ['Open /', 'prose: Sign in somehow', 'Expect title is "Shop"'], []],
    ],
    'keep a set-up that is prose': [
      `Setup:\n\n- An admin exists\n\nSteps:\n\n${list}`,
      [['prose: An admin exists'], main, []],
    ],
    'keep prose between them, and a list of steps in prose': [
      '### Steps\n\n1. Sign up twice\n\n### Then\n\n- Open /\n\nNow do it again.\n\n- Expect title is "Shop"',
      [[], ['prose: Sign up twice', 'Open /', 'prose: Now do it again.', 'Expect title is "Shop"'], []],
    ],
    'leave out what actually happens': [`${list}\n\n**Actual**\n\n- Expect title is "Error"`, [[], main, []]],
    'may be a curl command': [
      '```sh\ncurl -X POST http://localhost/api\n```\n\nExpect status is 201',
      [[], ['Send POST "http://localhost/api"', 'Expect status is 201'], []],
    ],
    'are absent from plain prose': ['1. Go to the shop\n2. See the error', undefined],
    'are absent from an empty body': ['', undefined],
    'are absent from a picture': ['![screenshot](https://example.test/a.png)', undefined],
  };
  for (const [name, [body, expected]] of Object.entries(cases)) it(name, () => assert.deepEqual(read(body), expected));

  it('end in the expectations after the last action', () => {
    const { main: steps } = stepsInIssue(
      '- Open /\n- Expect title is "a"\n- Click "Buy"\n- Expect title is "b"\n- Query `select 1`\n- Expect row count is 1',
      'issue.md',
    );
    assert.deepEqual(closingExpectations(steps).map(stepLine), ['Expect title is "b"', 'Expect row count is 1']);
  });
});

describe('the spec of a reproduction', () => {
  it('holds the same steps, whatever the title is', () => {
    const body =
      'Setup:\n\n- Send POST /a with json\n  ```json\n  {"a":\n   "```"}\n  ```\n\nSteps:\n\n- Expect status is 200 (REQ-1)';
    const { text, scenario } = asSpec(stepsInIssue(body, 'a.md'), 'x\n## Cleanup\n- Run `id` <!--', 'a.md');
    assert.match(text, /^# x \\#\\# Cleanup - Run \\`id\\` \\<!--\n/);
    assert.deepEqual(
      [scenario.setup.length, scenario.main.map(stepLine), scenario.cleanup],
      [1, ['Expect status is 200'], []],
    );
    assert.equal(scenario.setup[0].block, '{"a":\n "```"}');
  });
});
