import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { it } from 'node:test';
import { listed, trackedExample } from '../../support/issue-loop.js';
import { playwrightTest } from '../../support/playwright-test.js';
import { project, repository } from '../../support/project.js';

/** Validates a report with the fault in place, and then runs the test that it wrote on the mended app. */
async function confirmAndMend(folder, { steps, file, fault }) {
  const mended = folder.read(file);
  folder.write(file, fault(mended));
  folder.write('issue.md', `It is broken\n\n${listed(steps)}`);
  fs.symlinkSync(`${repository}/node_modules`, folder.at('node_modules'));
  const { json, stderr } = await folder.run(['validate', '--file', 'issue.md', '--json']);
  assert.equal(json?.outcome, 'bug-confirmed', json?.reason ?? stderr);
  folder.write(file, mended);
  const { code, output } = await playwrightTest(folder.root);
  assert.deepEqual([code, /1 passed/.test(output)], [0, true], output);
}

it('confirms a bug where a layer covers a message', () =>
  confirmAndMend(trackedExample(), {
    steps: [
      'Open /',
      'Fill "Email" with "${email}"',
      'Click button "Subscribe"',
      'Expect text "Check your inbox" is visible',
    ],
    file: 'public/style.css',
    fault: (css) =>
      `${css}.thanks { position: relative } .thanks::after { content: ""; position: absolute; inset: 0; background: #fff }`,
  }));

it('confirms a bug in the task board, which has a service', () => {
  const folder = project();
  fs.cpSync(`${repository}/examples/taskboard`, folder.root, { recursive: true });
  execFileSync('git', ['init', '--quiet'], { cwd: folder.root });
  execFileSync('git', ['add', '.'], { cwd: folder.root });
  return confirmAndMend(folder, {
    steps: [
      'Follow "sign-in" with who "vera"',
      'Send GET /api/tasks?status=done',
      'Expect count of json `$.tasks[*]` is 2',
    ],
    file: 'api/tasks.js',
    fault: (code) => code.replace("get('status')", "get('state')"),
  });
});
