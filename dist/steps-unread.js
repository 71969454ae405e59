import {
  sourceOf
} from "./steps-forms.js";

// src/steps/unread.ts
var replacing = {
  status: [
    "send",
    "download-path",
    "open",
    "open-email",
    "reload",
    "go-back",
    "wait-response",
    "click",
    "double-click",
    "press"
  ],
  "exit-code": ["run", "shell"]
};
function readsPage(instruction) {
  if (instruction.kind === "state") return instruction.state !== "hidden";
  const isPositive = instruction.kind === "expect" && ["is", "contains", "matches"].includes(instruction.comparison.operator);
  return isPositive && sourceOf(instruction) === "page" && ["text", "title"].includes(instruction.subject.kind);
}
function isRead({ subject, pageMayExplain }, later) {
  for (const { instruction } of later) {
    if (!instruction) return true;
    if ((instruction.kind === "expect" || instruction.kind === "save") && instruction.subject.kind === subject)
      return true;
    if (pageMayExplain && readsPage(instruction)) return true;
    if (replacing[subject].includes(instruction.kind)) return false;
  }
  return false;
}

export {
  isRead
};
