import {
  readStepLists,
  stepsOf
} from "./spec-read-step-list.js";
import {
  readOutline,
  sectionsUnder,
  sourceOf
} from "./spec-read-markdown-blocks.js";
import {
  parseYaml
} from "./core-text-yaml-document.js";
import {
  InputError
} from "./core-errors.js";

// src/spec/journey.ts
import path from "node:path";
import * as z from "./vendor/zod.js";
var frontMatterSchema = z.looseObject({
  name: z.string().min(1).optional(),
  description: z.string().default(""),
  session: z.unknown().optional(),
  never: z.union([z.string(), z.array(z.string())]).default([])
});
var isAboutJourney = (section) => section.depth > 1 && /^(rules|notes?|never\b.*)$/i.test(section.title);
function defaultJourneyName(file) {
  return path.basename(file, path.extname(file));
}
function readJourney(markdown, file) {
  const { source, frontMatter, root } = readOutline(markdown, file);
  const { name, description, session, never } = parseYaml(frontMatter ?? "", file, 2).read(frontMatterSchema);
  const steps = stepsOf(readStepLists(root, (child) => !isAboutJourney(child), { file, source, origin: "repository" }));
  if (steps.length === 0) throw InputError.at({ file, line: 1 }, "The journey has no steps. Write them as a list.");
  const ruled = sectionsUnder(root).filter((section) => isAboutJourney(section) && !/^notes?$/i.test(section.title));
  const rules = [never, ruled.flatMap(({ blocks }) => blocks.map((block) => sourceOf(block, source)))].flat(2).join("\n");
  return {
    name: name ?? defaultJourneyName(file),
    description,
    file,
    steps,
    rules,
    reusesSession: session === "reuse"
  };
}
function journeySteps({ instruction }, journeys) {
  const journey = instruction?.kind === "follow" ? journeys.get(instruction.journey.template) : void 0;
  return journey instanceof InputError ? void 0 : journey?.steps;
}
function expanded(steps, journeys, trail = []) {
  return steps.flatMap((step) => {
    const inner = trail.includes(step) ? void 0 : journeySteps(step, journeys);
    return inner ? expanded(inner, journeys, [...trail, step]) : [step];
  });
}

export {
  defaultJourneyName,
  readJourney,
  journeySteps,
  expanded
};
