import {
  progressLines
} from "./report-console.js";
import {
  endGroup,
  log,
  startGroup
} from "./github-job-workflow-log.js";

// src/actions/progress-log.ts
var ProgressLog = class {
  #open;
  #waiting = [];
  add(event) {
    if (!("name" in event)) {
      log(...progressLines(event));
    } else if (this.#open !== void 0 && this.#open !== titleOf(event.name)) {
      this.#waiting.push(event);
    } else if (event.type === "attempt-end") {
      this.#closeGroup(progressLines(event));
    } else {
      if (this.#open === void 0) startGroup(titleOf(event.name));
      this.#open = titleOf(event.name);
      if (event.type !== "attempt-start") log(...progressLines(event));
    }
  }
  /** Shows what is left of attempts that never ended. */
  close() {
    while (this.#open !== void 0) this.#closeGroup([]);
  }
  #closeGroup(lastLines) {
    if (this.#open !== void 0) endGroup();
    this.#open = void 0;
    log(...lastLines);
    for (const event of this.#waiting.splice(0)) this.add(event);
  }
};
function titleOf({ spec, id, title, attempt }) {
  return `${id}: ${title} (${spec}${attempt > 1 ? `, attempt ${attempt}` : ""})`;
}

export {
  ProgressLog
};
