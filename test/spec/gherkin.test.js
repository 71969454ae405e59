import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { project } from '../support/project.js';
import { read } from './reading.js';

const feature = `Feature: Loans
  Background:
    Given a member

  Rule: A loan can be renewed
    Scenario Outline: Renewing
      When I renew <times> times
      Then I see:
        | <word> |
      Examples:
        | times | word    |
        | 1     | Renewed |
        | 3     | Refused |

  Rule: The list is public
    @VS-9
    Scenario: Listing
      When Send GET /loans
      Then Expect status is 200
`;

describe('Gherkin', { concurrency: 2 }, () => {
  it('gives a requirement for each rule and a scenario for each example', async () => {
    const { spec, scenarios } = await read(feature, 'loans.feature');
    assert.deepEqual(scenarios, [
      ['VS-1.1', 'Renewing (1, Renewed)', 'REQ-001'],
      ['VS-1.2', 'Renewing (3, Refused)', 'REQ-001'],
      ['VS-9', 'Listing', 'REQ-002'],
    ]);
    assert.deepEqual(spec.scenarios[1].steps, [
      { text: 'Given a member', line: 3, runnable: false },
      { text: 'When I renew 3 times', line: 7, runnable: false },
      { text: 'Then I see:', block: '| Refused |', line: 8, runnable: false },
    ]);
    assert.equal(spec.scenarios[2].steps[2].runnable, true);
  });

  it('finds the language without being told', async () => {
    const french = "Fonctionnalité: Prêts\n  Scénario: Rendre\n    Quand je rends\n    Alors c'est fini\n";
    assert.deepEqual((await read(french, 'a.feature')).steps, [['Quand je rends', "Alors c'est fini"]]);
  });

  it('keeps a first step that Gherkin takes for a description', async () => {
    const { steps } = await read('Feature: A\nScenario: B\n  GIVEN a loan\n  Then it shows\n', 'a.feature');
    assert.deepEqual(steps, [['GIVEN a loan', 'Then it shows']]);
  });

  it('reads a fence with the lines of its file', async () => {
    const { spec } = await read(`## Acceptance criteria\n\`\`\`gherkin\n${feature}\`\`\`\n`);
    assert.deepEqual(
      spec.scenarios[0].steps.map(({ line }) => line),
      [5, 9, 10],
    );
  });

  it('starts a scenario at each Given of a fence with no titles', async () => {
    const { steps } = await read('## Acceptance criteria\n```\nGiven a\nThen b\nGiven c\nThen d\n```\n');
    assert.deepEqual(steps, [
      ['Given a', 'Then b'],
      ['Given c', 'Then d'],
    ]);
  });

  it('names the line that does not parse', async () => {
    const folder = project({ 'a.feature': 'Feature: A\nScenario: B\n  Given a\n  Thn b\n' });
    const { code, stderr } = await folder.run(['lint', 'a.feature']);
    assert.equal(code, 2);
    assert.match(stderr, /^a.feature:4: error: This is not valid Gherkin: ' *Thn b' cannot stand here/);
  });
});
