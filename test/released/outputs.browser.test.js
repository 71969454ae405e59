import { describe, it } from 'node:test';
import { assertOutputKept } from './released-outputs.js';
import { sampleApp } from './sample-app.js';

const issue = `Bug: a new member is active at once

1. Send POST /join with form "email=\${email}"
2. Query \`select status from members where email = \${email}\`
3. Expect column "status" is "pending" within 100ms
`;

describe('the released exit codes and JSON fields', () => {
  it('of validate', async () => {
    const app = sampleApp();
    app.write('issue-2.md', issue);
    assertOutputKept('validate', await app.runJson(['validate', '--file', 'issue-2.md']));
  });

  it('of doctor', async () => assertOutputKept('doctor', await sampleApp().runJson(['doctor'])));
});
