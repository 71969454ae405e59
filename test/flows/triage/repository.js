import assert from 'node:assert/strict';
import fs from 'node:fs';
import { runAction } from '../../support/action-step.js';
import { startGitHubEmulator, stranger } from '../../support/github-emulator.js';
import { project, repository } from '../../support/project.js';
import { startScriptedModel } from '../../support/scripted-model.js';

export const withRules = { 'qa/triage.md': fs.readFileSync(`${repository}/examples/newsletter/qa/triage.md`, 'utf8') };

/** The model's answer: a plain bug, but for these fields. */
export function answer(fields = {}, stop = undefined) {
  const all = { kind: 'bug', needs_info: false, duplicate_of: null, out_of_scope_rule: null, ...fields };
  return { text: JSON.stringify(all), stop };
}

export const outOfScope = answer({ kind: 'feature', out_of_scope_rule: 1 });

/** A repository with its checkout, and a model that gives `answers`. Without any there is no key. */
export async function repositoryWith(t, answers, files = withRules) {
  const github = await startGitHubEmulator(t);
  const model = answers && (await startScriptedModel(t, answers));
  const checkout = project(files);
  const step = async (number, inputs = {}) =>
    runAction('triage', {
      workspace: checkout.root,
      event: await github.event(number),
      inputs: { 'anthropic-api-key': model?.env.ANTHROPIC_API_KEY ?? '', ...inputs },
      env: { ...github.env, ...(model && { ANTHROPIC_BASE_URL: model.env.ANTHROPIC_BASE_URL }) },
    });
  return {
    github,
    model,
    checkout,
    step,
    open: (issue) => github.openIssue({ title: 'No email comes', body: 'I signed up.', as: stranger, ...issue }),
    /** Runs the action, which must succeed, and gives its outputs with the issue as it then is. */
    async triage(number, inputs) {
      const run = await step(number, inputs);
      assert.equal(run.status, 0, run.log);
      const issue = await github.issue(number);
      return { ...run, ...issue, comment: issue.comments.at(-1)?.body.replace(/^.*\n/, '') };
    },
  };
}
