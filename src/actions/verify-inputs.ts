import * as core from '@actions/core';
import type { WorkflowRun } from '../github/job/event.ts';
import { type CommonInputs, isOff, notTrueOrFalse, readCommonInputs, refuse } from './inputs.ts';

export interface VerifyInputs extends CommonInputs {
  mode: string;
  specs: string[];
  paths: string[];
  shard?: string;
  url?: string;
  out?: string;
  artifactName: string;
  commentKey: string;
  requireRed: boolean;
  commitProof: boolean;
  stateBranch: string;
  stateKey?: string;
}

/** Never throws, because reporting bad input takes the token and the comment's key. */
export function readInputs(): VerifyInputs {
  const stateKey = core.getInput('state-key') || process.env.PROOFGATE_STATE_KEY || undefined;
  if (stateKey) core.setSecret(stateKey);
  return {
    stateKey,
    mode: core.getInput('mode') || 'verify',
    requireRed: !isOff('require-red'),
    commitProof: !isOff('commit-proof'),
    stateBranch: core.getInput('state-branch') || 'proofgate/state',
    ...readCommonInputs(),
    specs: core.getMultilineInput('spec').filter(Boolean),
    paths: core.getMultilineInput('paths').filter(Boolean),
    shard: core.getInput('shard') || undefined,
    url: core.getInput('url') || undefined,
    out: core.getInput('out') || undefined,
    artifactName: core.getInput('artifact-name') || 'proofgate-proof',
    commentKey: core.getInput('comment-key'),
  };
}

/** Ignoring one of these would give a green check for something that was never checked. */
export function refuseUnsupported(run: WorkflowRun): void {
  const mode = core.getInput('mode') || 'verify';
  refuse(
    !['verify', 'merge', 'discover'].includes(mode) && `The "mode" input is "${mode}". Use verify, merge or discover.`,
    core.getInput('shard') !== '' &&
      mode !== 'verify' &&
      'The "shard" input is for the mode "verify" alone. Remove it.',
    notTrueOrFalse('commit-proof'),
    run.event === 'pull_request_target' &&
      'On pull_request_target the job either checks the base branch or runs a stranger\'s code beside your secrets. Use "on: pull_request".',
  );
}
