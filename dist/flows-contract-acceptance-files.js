import {
  isTestFile,
  isTestSupport,
  matchesPath
} from "./spec-change-contract.js";
import {
  expanded
} from "./spec-journey.js";
import {
  isExpectation,
  stepsOf
} from "./spec-read-step-list.js";

// src/flows/contract/acceptance-files.ts
import fs from "node:fs";
import path from "node:path";
var isProduct = /^(src|lib|app|bin|cmd|pkg)\//;
function acceptanceFiles(config, spec, journeys, files) {
  const named = /* @__PURE__ */ new Set();
  let runsSuite = false;
  for (const scenario of spec.scenarios) {
    const steps = expanded(stepsOf(scenario), journeys);
    const isJudge = steps.filter(({ instruction }) => isExpectation(instruction)).every(readsSuccess);
    for (const { instruction } of steps) {
      if (instruction?.kind !== "run" && instruction?.kind !== "shell") continue;
      const command = instruction.kind === "run" ? config.commands[instruction.name.template] : instruction.command.template;
      const { scripts, words } = unfolded(config.root, command ?? "");
      const mentioned = words.flatMap(
        (word) => files.filter((file) => matchesPath(file, word)).map((file) => ({ file, word }))
      );
      const own = mentioned.filter(
        ({ file, word }) => isTestFile(file) || isJudge && file === word && !isProduct.test(file)
      );
      const usesMake = words.includes("make") && files.includes("Makefile");
      for (const name of [
        ...own.map(({ file }) => file),
        ...isJudge ? scripts : [],
        ...isJudge && usesMake ? ["Makefile"] : []
      ])
        named.add(name);
      const isTestRunner = words.some(
        (word) => /^(--)?test|test$|^(jest|mocha|rspec|phpunit|tox|check)$|:test/i.test(word)
      );
      runsSuite ||= isJudge && isTestRunner && !own.some(({ file }) => isTestFile(file) && !/\.(sh|bash)$/.test(file));
    }
  }
  return { named: [...named], runsSuite };
}
function testSupportAmong(edited, tree, commit) {
  const isData = (name) => /\.(jsonl?|ya?ml|csv|tsv|txt|xml|html|sql|out|png)$/.test(name) && !/(^|\/)package/.test(name);
  const isNamed = (name) => tree.mentioning(path.basename(name), commit).some(isTestSupport);
  return edited.filter((name) => isTestSupport(name) || isData(name) && isNamed(name));
}
function readsSuccess({ instruction }) {
  if (instruction?.kind !== "expect") return false;
  const { subject, comparison } = instruction;
  const value = comparison.value?.template ?? "";
  return subject.kind === "exit-code" ? value === "0" : subject.kind === "output" && /pass|\bok\b|success|fail/i.test(value);
}
function unfolded(root, command, seen = []) {
  const words = command.split(/[\s'"=;&|<>()]+/).map((word) => word.replace(/^\.\/|\/$|::.*/g, "")).filter((word) => /\w/.test(word));
  const called = [...command.matchAll(/\b(?:npm|pnpm|yarn|bun)(?: +(?:run(?:-script)?|-[\w-]+))* +([\w:.-]+)/g)].flatMap(([, name]) => [`pre${name}`, `${name}`, `post${name}`]).filter((name) => !seen.includes(name));
  const inner = called.map(
    (name) => unfolded(root, contentOf(root, `package.json#${name}`) ?? "", [...seen, ...called])
  );
  return {
    scripts: [...called.map((name) => `package.json#${name}`), ...inner.flatMap(({ scripts }) => scripts)],
    words: [...words, ...inner.flatMap((one) => one.words)]
  };
}
function contentOf(root, name) {
  const script = /^package\.json#(.*)/.exec(name)?.[1];
  try {
    const bytes = fs.readFileSync(path.resolve(root, script === void 0 ? name : "package.json"));
    if (script !== void 0) return JSON.parse(String(bytes)).scripts[script];
    return bytes.includes(0) ? bytes.toString("base64") : String(bytes).replaceAll("\r\n", "\n");
  } catch {
    return void 0;
  }
}

export {
  acceptanceFiles,
  testSupportAmong,
  contentOf
};
