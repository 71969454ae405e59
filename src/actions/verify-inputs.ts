import * as core from '@actions/core';
import { InputError } from '../core/errors.ts';
import type { WorkflowRun } from '../github/event.ts';

export interface VerifyInputs {
  specs: string[];
  url?: string;
  config?: string;
  out?: string;
  artifactName: string;
  commentKey: string;
  token: string;
  model: { name?: string; key?: string };
  dryRun: boolean;
}

/** Never throws, because reporting bad input takes the token and the comment's key. */
export function readInputs(): VerifyInputs {
  const token = core.getInput('github-token');
  const key = core.getInput('anthropic-api-key');
  for (const secret of [token, key]) if (secret) core.setSecret(secret);
  return {
    specs: core.getMultilineInput('spec').filter(Boolean),
    url: core.getInput('url') || undefined,
    config: core.getInput('config') || undefined,
    out: core.getInput('out') || undefined,
    artifactName: core.getInput('artifact-name') || 'proofgate-proof',
    commentKey: core.getInput('comment-key'),
    token,
    model: { name: core.getInput('model') || undefined, key: key || undefined },
    // Someone who mistypes it wanted nothing posted.
    dryRun: !isOff('dry-run'),
  };
}

/** Ignoring one of these would give a green check for something that was never checked. */
export function refuseUnsupported(run: WorkflowRun): void {
  const mode = core.getInput('mode') || 'verify';
  const dryRun = core.getInput('dry-run');
  const refusals = [
    mode !== 'verify' && `The "mode" input is "${mode}", and this version has only "verify".`,
    core.getInput('shard') !== '' &&
      'The "shard" input is not supported yet. Remove it, or give each job its own "spec".',
    !isOff('require-red') && 'The "require-red" input is not supported yet. Remove it.',
    !/^(true|false|)$/i.test(dryRun) && `The "dry-run" input is "${dryRun}". Use true or false.`,
    run.event === 'pull_request_target' &&
      'On pull_request_target the job either checks the base branch or runs a stranger\'s code beside your secrets. Use "on: pull_request".',
  ].filter((refusal) => refusal !== false);
  if (refusals.length) throw new InputError(refusals.map((message) => ({ severity: 'error', message })));
}

function isOff(input: string): boolean {
  return /^(false|)$/i.test(core.getInput(input));
}
