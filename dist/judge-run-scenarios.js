import {
  judgeScenario
} from "./judge-scenario.js";
import {
  suiteKey
} from "./core-suite.js";

// src/judge/run-scenarios.ts
function scenariosOf({ specs }) {
  return specs.flatMap(
    ({ path, key = path, draft, scenarios }) => scenarios.map((record) => ({
      spec: key,
      id: record.id,
      fingerprint: record.fingerprint ?? "",
      record,
      title: scenarios.some((other) => other !== record && other.title === record.title) ? `${record.title} (${record.id})` : record.title,
      result: record.selected && !draft ? judgeScenario(path, record) : void 0
    }))
  );
}
function specKeysOf({ specs, suites = [] }) {
  return [...specs.map(({ path, key = path }) => key), ...suites.map(({ name }) => suiteKey(name))];
}
function keyOf({ spec, id, title, fingerprint }) {
  return { spec, id, title, fingerprint };
}
function held(verdict) {
  return verdict === "pass" || verdict === "partial";
}

export {
  scenariosOf,
  specKeysOf,
  keyOf,
  held
};
