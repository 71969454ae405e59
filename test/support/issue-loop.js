import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { runAction } from './action-step.js';
import { startArtifactService } from './artifact-service.js';
import { exampleProject, lean } from './example.js';
import { maintainer, startGitHubEmulator } from './github-emulator.js';

export const listed = (lines) => lines.map((line, index) => `${index + 1}. ${line}`).join('\n');

export function shippedWorkflow(name) {
  const text = fs.readFileSync(`${import.meta.dirname}/../../templates/workflows/${name}`, 'utf8');
  return text.replace(/OWNER(.*)@REF/g, 'acme$1@v1');
}

const signUp = 'Send POST /api/subscribers with json `{"email": "${email}"}`';

/** True of the example under the fault `duplicate-subscriber`. */
export const twiceSubscribed = {
  title: 'Signing up twice stores me twice',
  steps: [signUp, signUp, 'Query `select id from subscribers where email = ${email}`', 'Expect row count is 1'],
  get body() {
    return `I get every letter twice.\n\n## Steps to reproduce\n\n${listed(this.steps)}\n\nIt finds two rows.`;
  },
};

/** The example in git, since only tracked files are its source. */
export function trackedExample(settings = {}, files = {}) {
  const folder = exampleProject({ ...lean, 'step-timeout': '1500ms', 'quiet-period': '100ms', ...settings });
  for (const [name, content] of Object.entries(files)) folder.write(name, content);
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
  ])
    execFileSync('git', args, { cwd: folder.root });
  return folder;
}

/** The example on an emulated GitHub, with validate to run there as a step. */
export async function hostedExample(t, settings) {
  const [github, artifacts] = await Promise.all([startGitHubEmulator(t), startArtifactService()]);
  t.after(() => artifacts.stop());
  const folder = trackedExample(settings);
  await github.commit({ 'README.md': 'The shop' });
  const env = { ...github.env, ...artifacts.env };
  const validate = (event, { fault = '', inputs, env: more } = {}) =>
    runAction('validate', { workspace: folder.root, event, inputs, env: { ...env, FAULT: fault, ...more } });
  return {
    github,
    artifacts,
    folder,
    env,
    validate,
    open: ({ title, body }, as = maintainer) => github.openIssue({ title, body, as }),
    labelled: async (number, options) => validate(await github.event(number, { label: 'bug' }), options),
    async command(number, text, as, options) {
      const comment = await github.comment(number, text, { as });
      return validate(await github.event(number, { comment }), options);
    },
  };
}
