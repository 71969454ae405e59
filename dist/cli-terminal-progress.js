import {
  print
} from "./cli-output.js";
import {
  progressLines
} from "./report-console.js";
import {
  inert,
  shorten
} from "./core-text-wording.js";

// src/cli/terminal-progress.ts
import { styleText } from "node:util";
var colours = { passed: "green", failed: "red", skipped: "dim", prose: "yellow", manual: "yellow" };
function terminalProgress(stream) {
  const attempts = /* @__PURE__ */ new Map();
  const keyOf = ({ spec, id, attempt }) => `${spec} ${id} ${attempt}`;
  return (event) => {
    if (stream.isTTY) stream.write("\r\x1B[K");
    const lines = progressLines(event).map(
      (line) => event.type === "step-end" ? styleText(colours[event.status], line, { stream }) : line
    );
    if (!("name" in event)) return print(stream, lines);
    const own = attempts.get(keyOf(event.name)) ?? { lines: [], ended: false };
    attempts.set(keyOf(event.name), { lines: [...own.lines, ...lines], ended: event.type === "attempt-end" });
    for (const [key, attempt] of attempts) {
      print(stream, attempt.lines.splice(0));
      if (!attempt.ended) break;
      attempts.delete(key);
    }
    if (stream.isTTY && event.type === "step-start") {
      stream.write(styleText("dim", shorten(inert(`  \u2026 ${event.text}`), (stream.columns || 80) - 1), { stream }));
    }
  };
}

export {
  terminalProgress
};
