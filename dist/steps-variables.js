import {
  parseDuration
} from "./core-text-duration.js";

// src/steps/variables.ts
var builtInVariables = ["url", "email", "unique", "now", "today", "newline"];
function clockOffset(name) {
  if (name === "now" || name === "today") return 0;
  const [, sign, amount = ""] = /^(?:now|today) ?([+-]) ?(.+)$/.exec(name) ?? [];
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
