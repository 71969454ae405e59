import {
  gateAnswer,
  readMemory
} from "./memory-gate.js";
import "./memory-store.js";
import {
  print,
  printJson
} from "./cli-output.js";
import "./memory-state.js";
import "./core-suite.js";
import {
  commitOf,
  revisionOf
} from "./git-git.js";
import {
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./core-system-safe-directories.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import "./audits-tap-targets.js";
import "./page-visibility.js";
import "./core-text-quantity.js";
import "./audits-defect.js";
import "./core-page.js";
import "./core-device.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import {
  inert
} from "./core-text-wording.js";
import "./core-exit-code.js";
import {
  InputError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/cli/commands/gate.ts
async function gateCommand(flags) {
  const config = loadConfig(flags.config);
  const state = await readMemory(flags.state, config);
  const question = { maxAgeMs: flags.maxAge, failOnRisks: flags.failOn === "risks" };
  const answer = "status" in state ? state : gateAnswer(state, config, { ...question, commit: wanted(flags, config.root, state) });
  const about = "run" in answer ? `: run ${answer.run}, at ${answer.at}` : "";
  const unsigned = "run" in answer && answer.signature === "not-checked";
  const notes = [
    ...answer.reasons,
    ...unsigned ? ["Its signature was not checked: PROOFGATE_STATE_KEY is not set."] : []
  ];
  print(flags.json ? process.stderr : process.stdout, [
    answer.status.toUpperCase() + about,
    ...notes.map((note) => inert(`  ${note}`))
  ]);
  if (flags.json) printJson(answer);
  return answer.exitCode;
}
function wanted({ commit: ref, state }, folder, { history }) {
  if (ref === "any") return void 0;
  if (ref === void 0) return history.at(-1)?.commit ? revisionOf(folder, state) : void 0;
  const commit = commitOf(folder, ref) ?? /^[0-9a-f]{7,64}$/.exec(ref)?.[0];
  if (!commit)
    throw InputError.at({}, `--commit names "${ref}", which is no commit here. Give a hash, a branch or "any".`);
  return commit;
}
export {
  gateCommand
};
