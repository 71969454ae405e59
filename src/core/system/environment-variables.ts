import { cloudCredentials, isCloudVariable } from './model-provider.ts';

const runnerOwn = /^(INPUT_|ACTIONS_|GITHUB_|RUNNER_|STATE_|PROOFGATE_STATE_)/i;
const modelOwn = /^(ANTHROPIC_|CLAUDE_CODE_OAUTH|PROOFGATE_MODEL_)/i;
/** `npm run -s` passes its silence on, and a test script that only prints would then go unseen. */
const npmSilence = /^npm_config_loglevel=silent$/i;
const token = /(^|_)(AUTH)?TOKEN$|(^|_)PAT$/i;

/** What the app, commands and the browser inherit. A token passes only if the config declares it as a secret. */
export function inheritedEnvironment(declared: readonly string[] = []): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name, value]) => {
    if (npmSilence.test(`${name}=${value}`)) return false;
    if (runnerOwn.test(name) || modelOwn.test(name) || isCloudVariable(name)) return false;
    return !token.test(name) || declared.includes(name);
  });
  return Object.fromEntries(kept) as Record<string, string>;
}

/** Keys and tokens that are kept from the app, and that no output may show should it find them anyway. */
export function withheldCredentials(): [name: string, value: string][] {
  const tokens = Object.entries(process.env).flatMap(([name, value]): [string, string][] => {
    return value && /TOKEN$|(API|STATE)[-_]KEY$|_PAT$/i.test(name) ? [[name, value]] : [];
  });
  return [...tokens, ...cloudCredentials()];
}
