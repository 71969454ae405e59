// src/core/system/environment-variables.ts
var runnerOwn = /^(INPUT_|ACTIONS_|GITHUB_|RUNNER_|STATE_|PROOFGATE_STATE_)/i;
var modelOwn = /^(ANTHROPIC_|CLAUDE_CODE_OAUTH)/i;
var token = /(^|_)(AUTH)?TOKEN$|(^|_)PAT$/i;
function inheritedEnvironment(declared = []) {
  const kept = Object.entries(process.env).filter(([name]) => {
    return !runnerOwn.test(name) && !modelOwn.test(name) && (!token.test(name) || declared.includes(name));
  });
  return Object.fromEntries(kept);
}
function withheldCredentials() {
  return Object.entries(process.env).flatMap(([name, value]) => {
    return value && /TOKEN$|(API|STATE)[-_]KEY$|_PAT$/i.test(name) ? [[name, value]] : [];
  });
}

export {
  inheritedEnvironment,
  withheldCredentials
};
