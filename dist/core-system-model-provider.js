import {
  InputError
} from "./core-errors.js";

// src/core/system/model-provider.ts
import fs from "node:fs";
var providerVariable = "PROOFGATE_MODEL_PROVIDER";
var providers = ["anthropic", "bedrock", "vertex"];
function chosenProvider() {
  const name = process.env[providerVariable] || "anthropic";
  const provider = providers.find((known) => known === name);
  if (provider) return provider;
  throw InputError.at(
    {},
    `The model's provider is "${name}". Set ${providerVariable}, or the "model-provider" input, to anthropic, bedrock or vertex.`
  );
}
var cloudVariables = /* @__PURE__ */ new Map([
  [
    "bedrock",
    /^AWS_(ACCESS_KEY_ID|SECRET_ACCESS_KEY|\w*TOKEN\w*|CONTAINER_\w+|ROLE_\w+|(DEFAULT_)?PROFILE|(CONFIG|SHARED_CREDENTIALS)_FILE)$/i
  ],
  ["vertex", /^(GOOGLE_(APPLICATION_CREDENTIALS|GHA_CREDS_PATH)|CLOUDSDK_(AUTH_\w+|CONFIG))$/i]
]);
function isCloudVariable(name) {
  return cloudVariables.get(process.env[providerVariable] ?? "")?.test(name) ?? false;
}
function cloudCredentials() {
  return Object.entries(process.env).flatMap(([name, value]) => {
    if (!value || !isCloudVariable(name)) return [];
    if (name === "GOOGLE_APPLICATION_CREDENTIALS") return secretsInFile(value).map((secret) => [name, secret]);
    return /(KEY|KEY_ID|TOKEN|BEDROCK)$/i.test(name) ? [[name, value]] : [];
  });
}
function secretsInFile(file) {
  const secrets = [];
  try {
    JSON.parse(fs.readFileSync(file, "utf8"), (key, value) => {
      if (typeof value === "string" && /^(private_key|client_secret|refresh_token|authorization)$/i.test(key))
        secrets.push(value.replace(/^Bearer /, "").trim());
      return value;
    });
  } catch {
  }
  return secrets;
}

// src/core/system/environment-variables.ts
var runnerOwn = /^(INPUT_|ACTIONS_|GITHUB_|RUNNER_|STATE_|PROOFGATE_STATE_)/i;
var modelOwn = /^(ANTHROPIC_|CLAUDE_CODE_OAUTH|PROOFGATE_MODEL_)/i;
var npmSilence = /^npm_config_loglevel=silent$/i;
var token = /(^|_)(AUTH)?TOKEN$|(^|_)PAT$/i;
function inheritedEnvironment(declared = []) {
  const kept = Object.entries(process.env).filter(([name, value]) => {
    if (npmSilence.test(`${name}=${value}`)) return false;
    if (runnerOwn.test(name) || modelOwn.test(name) || isCloudVariable(name)) return false;
    return !token.test(name) || declared.includes(name);
  });
  return Object.fromEntries(kept);
}
function withheldCredentials() {
  const tokens = Object.entries(process.env).flatMap(([name, value]) => {
    return value && /TOKEN$|(API|STATE)[-_]KEY$|_PAT$/i.test(name) ? [[name, value]] : [];
  });
  return [...tokens, ...cloudCredentials()];
}

export {
  providerVariable,
  chosenProvider,
  cloudCredentials,
  inheritedEnvironment,
  withheldCredentials
};
