import {
  gateAnswer,
  readMemory
} from "./flows-read-memory.js";
import "./memory-store.js";
import {
  print,
  printJson
} from "./cli-output.js";
import "./memory-state.js";
import {
  commitOf,
  revisionOf
} from "./probes-git.js";
import "./core-environment-variables.js";
import {
  loadConfig
} from "./config-load.js";
import "./config-mobile.js";
import "./config-issue-loop.js";
import "./config-services.js";
import "./config-regions.js";
import "./config-values.js";
import "./core-budgets.js";
import "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import {
  inert
} from "./core-wording.js";
import "./core-device.js";
import "./core-exit-code.js";
import "./core-duration.js";
import {
  InputError
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/cli/gate.ts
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
