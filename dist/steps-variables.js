import {
  parseDuration
} from "./core-text-duration.js";

// src/steps/variables.ts
var builtInVariables = ["url", "email", "unique", "now"];
function clockOffset(name) {
  if (name === "now") return 0;
  const [, sign, amount = ""] = /^now ?([+-]) ?(.+)$/.exec(name) ?? [];
  const offset = parseDuration(amount);
  return offset === void 0 ? void 0 : sign === "-" ? -offset : offset;
}
function secretName(name) {
  return name.startsWith("secrets.") ? name.slice("secrets.".length) : void 0;
}

export {
  builtInVariables,
  clockOffset,
  secretName
};
