import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { read } from './reading.js';

describe('the specs that people already write', { concurrency: 2 }, () => {
  it('spec-kit', async () => {
    const { requirements, scenarios } = await read(`# Feature Specification: Loans
## User Scenarios & Testing *(mandatory)*
### User Story 2 - Renew tasks (Priority: P1)
**Why this priority**: Members ask for it.
**Acceptance Scenarios**:
1. **Given** a loan, **When** I renew, **Then** it is due later
### Edge Cases
- A reserved book cannot be renewed
## Requirements
### Dependencies
- **FR-001**: System MUST renew a loan
### Key Entities
- **Loan**: a borrowed book
`);
    assert.deepEqual(requirements, [
      ['EDGE-001', 'A reserved book cannot be renewed'],
      ['FR-001', 'System MUST renew a loan'],
    ]);
    assert.deepEqual(scenarios, [['US2.1', 'Given a loan, When I renew, Then it is due later']]);
  });

  for (const [language, glossary, requirement, criteria] of [
    ['English', 'Glossary', 'Requirement 2: Manage tasks', '#### Acceptance Criteria'],
    ['Spanish', 'Glosario', 'Requisito 2', '**Criterios de aceptación:**'],
    ['Japanese', '用語集', '要件2: 貸出', '#### 受け入れ基準'],
  ]) {
    it(`Kiro in ${language}`, async () => {
      const { spec, scenarios, steps } = await read(`# Loans\n## ${glossary}\n- Loan: a book
### ${requirement}\n**User Story:** As a member, I want books\n\n${criteria}
1. WHEN a loan ends THEN the system SHALL mail\n2. THE System SHALL list loans\n`);
      assert.deepEqual(scenarios, [
        ['2.1', 'WHEN a loan ends THEN the system SHALL mail', '2.1'],
        ['2.2', 'THE System SHALL list loans', '2.2'],
      ]);
      assert.deepEqual([spec.requirements.length, spec.scenarios[1].derived], [2, true]);
      assert.deepEqual(steps[1], ['THE System SHALL list loans']);
    });
  }

  it('an OpenSpec change, without what it removes', async () => {
    const { requirements, scenarios } = await read(`## ADDED Requirements
### Requirement: Renewal
A loan SHALL be renewable.
#### Scenario: Once
- **WHEN** I renew
- **THEN** it is due later
## MODIFIED Requirements
None - this is new.
## REMOVED Requirements
### Requirement: Fines
#### Scenario: Late
- **THEN** I pay
`);
    assert.deepEqual(requirements, [['REQ-001', 'Renewal: A loan SHALL be renewable.']]);
    assert.deepEqual(scenarios, [['VS-1', 'Once', 'REQ-001']]);
  });

  it('a BMAD story, without its tasks and claims', async () => {
    const { scenarios, steps } = await read(`# Story 1.2: Loans
## Acceptance Criteria
**Functional Requirements:**
3. Loans are listed
4. Fines are listed

### AC2: Renewal
**Given** a loan
**When** I renew
**Then** it is due later

**✅ All acceptance criteria met**
## Tasks / Subtasks
- [x] AC9: Add a table
## Dev Notes
### Technical Requirements
- Use the store
`);
    assert.deepEqual(scenarios, [
      ['AC-001', 'Loans are listed', 'AC-001'],
      ['AC-002', 'Fines are listed', 'AC-002'],
      ['AC2', 'Renewal', 'AC2'],
    ]);
    assert.deepEqual(steps[2], ['**Given** a loan', '**When** I renew', '**Then** it is due later']);
  });

  it('a Playwright test plan', async () => {
    const { scenarios, steps } = await read(`# Plan\n## Test Scenarios\n### Prerequisites\n- A member exists
### 1. Loans\n**Seed:** \`seed.ts\`\n#### 1.1. renews\n**File:** \`renew.ts\`

**Steps:**\n1. Renew the loan\n\n**Expected Results:**\n- It is due later\n\n**Result:** PASS\n`);
    assert.deepEqual(scenarios, [['1.1', 'renews']]);
    assert.deepEqual(steps, [['A member exists', 'Renew the loan', 'Expected: It is due later']]);
  });

  const required = '## Requirements\n- REQ-001: One\n- REQ-002: Two\n- REQ-003: Three\n';
  for (const [form, body] of Object.entries({
    headings: '### VS-1: Renew (REQ-001..003)\n1. Renew it\n### VS-2: Return\nVerifies: REQ-002\n- Return it',
    'bold labels':
      '**VS-1: Renew (REQ-001..003)**\n1. Renew it\n\n**VS-2 — Return**\n_Requirements: REQ-002_\n- Return it',
    items: '1. **VS-1: Renew (REQ-001..003)**\n   - Renew it\n2. **Return**\n   - Covers: REQ-002\n   - Return it',
    rows: `| ID | Scenario | Steps | Covers | Status |\n|-|-|-|-|-|
| VS-1 | Renew (REQ-001..003) | 1. Renew it | | Pass |\n| VS-2 | Return | Return it | REQ-002 | Pass |`,
  })) {
    it(`scenarios as ${form}`, async () => {
      const { scenarios, steps } = await read(`${required}## 7. Verification scenarios (live)\n${body}\n`);
      assert.deepEqual(scenarios, [
        ['VS-1', 'Renew (REQ-001..003)', 'REQ-001', 'REQ-002', 'REQ-003'],
        ['VS-2', 'Return', 'REQ-002'],
      ]);
      assert.deepEqual(steps, [['Renew it'], ['Return it']]);
    });
  }

  it('a list of steps right under the heading, as one scenario', async () => {
    const { steps } = await read('## Verification Scenarios\n1. Open /\n2. Look around\n3. Expect status is 200\n');
    assert.deepEqual(steps, [['Open /', 'Look around', 'Expect status is 200']]);
  });

  it('a table of test cases under any heading', async () => {
    const { steps } =
      await read(`# Login\n| Test Case ID | Title | Preconditions | Test Steps | Expected Result | Actual Result |
|-|-|-|-|-|-|\n| TC_01 | Valid | A member | 1. Go there<br>2. Sign in | Home shows | It did |\n`);
    assert.deepEqual(steps, [['A member', 'Go there', 'Sign in', 'Expected: Home shows']]);
  });

  it('an HTML table with tags left open', async () => {
    const { spec } = await read(
      '## **Acceptance criteria:**\n\n<table>\n<tr><td>1.</td><td>Q &amp; A shows</td>\n<tr><td>2.</td><td>It closes</td></tr>\n</table>\n',
    );
    assert.deepEqual(
      spec.requirements.map(({ text, line }) => [text, line]),
      [
        ['Q & A shows', 4],
        ['It closes', 5],
      ],
    );
  });

  it('a bug report', async () => {
    const { steps } = await read(`### Steps to reproduce\n1. Pay\n### Expected behavior\nA receipt.
### Actual behavior\nA crash.\n### Checks\n- [x] I searched first\n`);
    assert.deepEqual(steps, [['Pay', 'Expected: A receipt.']]);
  });

  it('a bare list of checkboxes', async () => {
    const { requirements } = await read('# Dark\n- [ ] #1 It is dark\n## Definition of Done\n- [ ] #1 It builds\n');
    assert.deepEqual(requirements, [['AC-001', 'It is dark']]);
  });
});

describe('derived scenarios', { concurrency: 2 }, () => {
  it('come from criteria when the section is empty, and leave plain requirements uncovered', async () => {
    const { scenarios } = await read(`## Requirements\n| ID | Requirement | Acceptance Criterion |\n|-|-|-|
| REQ-001 | Loans renew | It is due later |\n| REQ-002 | Loans end | |\n## Verification Scenarios\nNone.\n`);
    assert.deepEqual(scenarios, [['REQ-001', 'Loans renew: It is due later', 'REQ-001']]);
  });

  it('run as written when the criterion is a step', async () => {
    const { spec } = await read('## Acceptance criteria\n- AC-1: Send GET /\n  - Expect status is 200\n');
    assert.deepEqual(spec.scenarios[0].steps, [
      { text: 'Send GET /', line: 2, runnable: true },
      { text: 'Expect status is 200', line: 3, runnable: true },
    ]);
  });

  it('are not made beside written ones, or from a placeholder', async () => {
    const written = await read('## Acceptance criteria\n- It renews\n## Scenarios\n### Return\n- Return it\n');
    assert.deepEqual(written.scenarios, [['VS-1', 'Return']]);
    assert.deepEqual((await read('## Acceptance criteria\n(No acceptance criteria yet)\n')).requirements, []);
  });
});

describe('what is normal in prose is no error', { concurrency: 2 }, () => {
  it('ids that start again', async () => {
    const story = (number) => `## Story ${number}\n**Acceptance Criteria:**\n- AC1: Thing ${number}\n`;
    assert.deepEqual((await read(story(1) + story(2))).scenarios, [
      ['AC1', 'Thing 1', 'AC1'],
      ['AC1-2', 'Thing 2', 'AC1-2'],
    ]);
  });

  it('front matter that is not YAML', async () => {
    const { spec } = await read('---\ntitle: a: [b\nstatus: draft\n---\n## Acceptance criteria\n- It renews\n');
    assert.deepEqual([spec.draft, spec.requirements[0].line], [true, 6]);
  });

  it('a curl command with a variable of its own', async () => {
    const { spec } = await read(
      '### Scenario 1: List\nCovers: the list, R9\n\n**Action**:\n```sh\ncurl ${API}/loans\n```\n**Expected**: 200\n',
      'spec.md',
      { 'proofgate.yml': 'version: 1\n' },
    );
    assert.deepEqual(
      spec.scenarios[0].steps.map(({ text, runnable }) => [text, runnable]),
      [
        ['curl ${API}/loans', false],
        ['**Expected**: 200', false],
      ],
    );
  });
});
