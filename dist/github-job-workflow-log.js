import {
  inert,
  oneLine
} from "./core-text-wording.js";

// src/github/job/workflow-log.ts
import * as core from "./vendor/actions-core.js";
function log(...lines) {
  for (const line of lines) core.info(inert(line));
}
function startGroup2(title) {
  core.startGroup(inert(oneLine(title)));
}
function endGroup2() {
  core.endGroup();
}

export {
  log,
  startGroup2 as startGroup,
  endGroup2 as endGroup
};
