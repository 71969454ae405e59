import {
  alternativesOf,
  subjectForm,
  subjectOf,
  targetOf,
  traitsOf
} from "./spec-read-step-list.js";

// src/steps/on-device.ts
function deviceObstacle(instruction) {
  const obstacles = alternativesOf(instruction).map((one) => {
    const { onDevice } = traitsOf(one);
    return onDevice === true ? targetObstacle(targetOf(one)) : onDevice.obstacle;
  });
  return obstacles.find(Boolean);
}
function targetObstacle(target) {
  if (!target) return void 0;
  const advice = "Use a name, button, field, text or testid";
  if (target.frame) return "it has no frames";
  if (target.near) return 'it has no "near". Use "in" or "containing"';
  if (target.by === "css") return `it has no CSS. ${advice}`;
  if (target.by === "role" && target.role !== "button" && target.role !== "textbox")
    return `it has no role "${target.role}". ${advice}`;
  return targetObstacle(target.inside);
}

// src/steps/error-signal.ts
function readsPage(instruction) {
  if (instruction.kind === "state") return instruction.state !== "hidden";
  if (instruction.kind !== "expect") return false;
  const { source, type } = subjectForm(instruction.subject);
  const isPositive = ["is", "contains", "matches"].includes(instruction.comparison.operator);
  return isPositive && source === "page" && type === "wrapped-text";
}
function isRead({ subject, pageMayExplain }, later) {
  for (const { instruction } of later) {
    if (!instruction) return true;
    const sides = alternativesOf(instruction);
    if (sides.some((side) => subjectOf(side)?.kind === subject)) return true;
    if (pageMayExplain && sides.every(readsPage)) return true;
    if (traitsOf(instruction).replaces === subject) return false;
  }
  return false;
}

export {
  deviceObstacle,
  isRead
};
