import {
  secretName
} from "./steps-variables.js";
import {
  traitsOf
} from "./spec-read-step-list.js";
import {
  references,
  textsIn
} from "./steps-template.js";

// src/steps/origin.ts
var loadLimits = {
  repository: { users: 1e3, duration: 6e5 },
  other: { users: 5, duration: 5e3 }
};
var reachesOutside = /\b(pg_(read|ls|stat_file|terminate|cancel)\w*|lo_(import|export)|dblink\w*|\w+_to_xml\w*|ts_stat|U&")|load_file|sys_(exec|eval)|^(?=(?<before>[\s\S]*?into))\k<before>[\s\S]*(outfile|dumpfile)/i;
var authors = {
  repository: "a file in the repository",
  model: "a model",
  issue: "an issue",
  "pull-request": "a pull request's body"
};
function originRefusal(step, vars = {}) {
  const { instruction, origin } = step;
  const from = `A step from ${authors[origin]} may not`;
  const limit = loadLimits[origin === "repository" ? origin : "other"];
  if (instruction.kind === "load" && (instruction.users > limit.users || instruction.duration > limit.duration)) {
    return `${from} load with more than ${limit.users} users or for more than ${limit.duration / 1e3}s`;
  }
  if (origin === "repository") return void 0;
  if (traitsOf(instruction).writtenBy === "repository")
    return `${from} run a shell command. Name it under "commands" in the config`;
  if (instruction.kind === "query" && reachesOutside.test(instruction.sql.template))
    return `${from} use the database to read files or other servers`;
  const isSecret = (name) => [{ name }, ...references(String(vars[name] ?? ""))].some((one) => secretName(one.name) !== void 0);
  const secret = textsIn(instruction).flatMap(({ template }) => references(template)).find(({ name }) => isSecret(name));
  return secret && `${from} read ${secret.source}. Follow a journey that does`;
}

export {
  originRefusal
};
