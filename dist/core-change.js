// src/core/change.ts
var changeKinds = ["access", "exposure", "error", "api", "data", "mail", "ui", "security", "speed"];
var changesFolder = "changes";
var diffFile = (id) => `${changesFolder}/${id}.diff`;
var isDiffFile = (name) => name.startsWith(`${changesFolder}/`) && name.endsWith(".diff");
var isBreakRule = (rule) => rule.startsWith("change/");

export {
  changeKinds,
  changesFolder,
  diffFile,
  isDiffFile,
  isBreakRule
};
