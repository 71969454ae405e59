// src/core/suite.ts
function standsForOthers(name, tests) {
  return tests.some((test) => test.name.startsWith(name) && /^( [›>] |\.)/.test(test.name.slice(name.length)));
}
var suitesFolder = "suites";
var prefix = "suite:";
var suiteKey = (name) => prefix + name;
var isSuiteKey = (key) => key.startsWith(prefix);

export {
  standsForOthers,
  suitesFolder,
  suiteKey,
  isSuiteKey
};
