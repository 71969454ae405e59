import {
  readLocator
} from "./agent-exploring-tools.js";
import {
  converse,
  prompt,
  tool
} from "./agent-conversation.js";
import "./spec-lint-lint.js";
import "./steps-cannot-fail.js";
import "./runtime-exact-values.js";
import "./core-text-pattern-match.js";
import "./steps-locator.js";
import "./model-failure.js";
import "./core-text-redaction.js";
import "./steps-variables.js";
import "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import {
  inspectionKinds
} from "./page-visibility.js";
import "./core-text-quantity.js";
import "./audits-defect.js";
import {
  routeOf
} from "./core-page.js";
import {
  deviceNames
} from "./core-device.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import "./core-json.js";
import "./core-text-wording.js";
import "./core-package-files.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/agent/reviewer.ts
import * as z from "./vendor/zod.js";
var slicesOfEachWidth = 3;
var maxSuspicions = 20;
var observations = z.object({
  observations: z.array(
    z.object({
      kind: z.enum(inspectionKinds),
      device: z.enum(deviceNames),
      target: z.string().describe('One element, such as text "Terms apply" or img "Logo"'),
      other: z.string().optional().describe("For an overlap, the second element")
    })
  )
});
function visualReviewer({ run, model }) {
  const reviewed = /* @__PURE__ */ new Set();
  return async ({ url, views }) => {
    if (reviewed.has(routeOf(url))) return [];
    reviewed.add(routeOf(url));
    const opening = views.flatMap(
      ({ device, picture: whole, slices }) => (slices.length ? slices.slice(0, slicesOfEachWidth) : [whole]).flatMap((path, index) => {
        const png = run.proof.read(path);
        return png ? [
          { type: "text", text: `${device}${slices.length ? `, part ${index + 1}` : ""}:` },
          { type: "picture", png }
        ] : [];
      })
    );
    if (opening.length === 0) return [];
    const report = tool(
      "report",
      "Gives your observations. An empty list is a good answer.",
      observations,
      async (input) => ({
        value: input.observations.slice(0, maxSuspicions).flatMap(({ kind, device, target: named, other }) => {
          const target = readLocator(named);
          return target ? [{ kind, device, target, other: other === void 0 ? void 0 : readLocator(other) }] : [];
        })
      })
    );
    return converse(model, run.redactor, {
      system: [prompt("review", run.config)],
      opening,
      tools: [report],
      maxTurns: 3
    });
  };
}
export {
  visualReviewer
};
