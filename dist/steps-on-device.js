import {
  formOf,
  sourceOf
} from "./steps-forms.js";

// src/steps/on-device.ts
var deviceActions = /* @__PURE__ */ new Set([
  "open",
  "click",
  "long-press",
  "fill",
  "go-back",
  "screenshot"
]);
var measures = ["text", "value", "count", "height", "width"];
var states = ["visible", "hidden", "enabled", "disabled"];
var needsBrowser = "it needs a browser, or is not among the steps that a device can do";
function usesScreen(instruction) {
  const { kind } = instruction;
  if (kind === "download-path") return false;
  return kind === "open-email" || formOf(instruction)?.group === "Browser" || sourceOf(instruction) === "page";
}
function deviceObstacle(instruction) {
  switch (instruction.kind) {
    case "use-device":
    case "use-slow-network":
    case "use-region":
      return 'the device and its network are those of "mobile.capabilities"';
    case "act-as":
      return "there is one device, and so one actor";
    case "open":
      return instruction.path.template === "/" ? void 0 : 'it has no addresses. "Open /" goes to its first screen';
    case "state":
      if (!states.includes(instruction.state)) return `"${instruction.state}" is not read from a device`;
      return targetObstacle(instruction.target);
    case "tap-targets":
      return targetObstacle(instruction.target);
    case "expect":
    case "save": {
      const { subject } = instruction;
      if (!usesScreen(instruction)) return void 0;
      if ("target" in subject && measures.includes(subject.kind)) return targetObstacle(subject.target);
      return `only a web page has "${subject.kind.replace("-", " ")}"`;
    }
    default:
      if (!deviceActions.has(instruction.kind)) return usesScreen(instruction) ? needsBrowser : void 0;
      return "target" in instruction ? targetObstacle(instruction.target) : void 0;
  }
}
function targetObstacle(target) {
  if (!target) return void 0;
  const advice = "Use a name, button, field, text or testid";
  if (target.frame) return "it has no frames";
  if (target.by === "css") return `it has no CSS. ${advice}`;
  if (target.by === "role" && target.role !== "button" && target.role !== "textbox")
    return `it has no role "${target.role}". ${advice}`;
  return targetObstacle(target.inside);
}

export {
  deviceActions,
  usesScreen,
  deviceObstacle
};
