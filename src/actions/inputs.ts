import * as core from '@actions/core';
import { InputError } from '../core/errors.ts';
import { cloudCredentials, providerVariable } from '../core/system/model-provider.ts';

/** What every action takes. */
export interface CommonInputs {
  config?: string;
  token: string;
  model: { name?: string; key?: string };
  dryRun: boolean;
}

/** Never throws, because reporting bad input takes the token. */
export function readCommonInputs(): CommonInputs {
  const token = core.getInput('github-token');
  const key = core.getInput('anthropic-api-key');
  // The choice also decides what the app inherits, which is read from the environment.
  process.env[providerVariable] = core.getInput('model-provider') || process.env[providerVariable] || '';
  for (const secret of [token, key, ...cloudCredentials().map(([, value]) => value)])
    if (secret) core.setSecret(secret);
  return {
    config: core.getInput('config') || undefined,
    token,
    model: { name: core.getInput('model') || undefined, key: key || undefined },
    // Someone who mistypes it wanted nothing posted.
    dryRun: !isOff('dry-run'),
  };
}

export function isOff(input: string): boolean {
  return /^(false|)$/i.test(core.getInput(input));
}

export function notTrueOrFalse(input: string): string | false {
  const value = core.getInput(input);
  return !/^(true|false|)$/i.test(value) && `The "${input}" input is "${value}". Use true or false.`;
}

/** Throws with each refusal that applies, and with one for a `dry-run` that is neither true nor false. */
export function refuse(...refusals: (string | false)[]): void {
  const messages = [...refusals, notTrueOrFalse('dry-run')].filter((refusal) => refusal !== false);
  if (messages.length) throw new InputError(messages.map((message) => ({ severity: 'error', message })));
}
