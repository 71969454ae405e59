import assert from 'node:assert/strict';
import { it } from 'node:test';
import { project } from '../support/project.js';

const specs = {
  'criteria.md': '## Acceptance Criteria\n- [ ] It renews\n',
  'loans.feature': '# language: de\nFunktionalität: Leihe\n  Szenario: Eins\n    Wenn ich leihe\n',
  'openspec.md': '## ADDED Requirements\n### Requirement: Renewal\nA loan SHALL renew.\n',
  'playwright.plan.md': '# Plan\n## Test Scenarios\n### 1. Renew\n1. Renew it\n',
  'requirements.md': '# Loans\n## Requirements\n- A member can renew a loan\n',
};
const others = {
  'README.md': '# loans\n## Requirements\n- Node.js 24\n- A PostgreSQL database server\n## Usage\nRun it.\n',
  'CHANGELOG.md': '# Changelog\n## 1.1\n- FR-001: Loans renew\n',
  'LICENSE.md': '# Model License\n## Acceptance\nYou must agree.\n',
  'guide.md': '# Guide\n## Scenarios\nLike this:\n````md\n## Verification Scenarios\n### VS-1: A\n- Open /\n````\n',
  'journey.md': '---\nname: home\n---\n1. Open /\n2. Expect status is 200\n',
  'tasks.md': '# Tasks: Loans\n## Phase 1\n- [ ] T001 Add a table\n',
  'results.md': '# Verification report\n## Verification Scenarios\n### VS-1: Renew\n- It passed\n',
  'gone.plan.md': '---\nproofgate-plan: 1\n---\n# Plan\n## VS-1: Renew\n- Open /\n- Expect status is 200\n',
};

it('a folder gives its specs of every kind, and nothing else', async () => {
  const { json } = await project({ ...specs, ...others }).run(['lint', '.', '--json']);
  assert.deepEqual(
    json.specs.map(({ path }) => path),
    Object.keys(specs),
  );
});
