import {
  formOf
} from "./spec-read-step-list.js";
import {
  duration
} from "./steps-literals.js";

// src/steps/print.ts
function printStep(step) {
  const { instruction, within, throughout, proves } = step;
  return [
    instruction.kind === "manual" ? `Manual: ${instruction.check}` : formOf(instruction)?.pattern.print(instruction),
    within !== void 0 && `within ${duration.print(within)}`,
    throughout !== void 0 && `for ${duration.print(throughout)}`,
    proves.length > 0 && `(${proves.join(", ")})`
  ].filter(Boolean).join(" ");
}

export {
  printStep
};
