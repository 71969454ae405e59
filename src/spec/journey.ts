import path from 'node:path';
import * as z from 'zod';
import { InputError } from '../core/errors.ts';
import { parseYaml } from '../core/text/yaml-document.ts';
import type { Step } from '../steps/step.ts';
import { readOutline, type Section, sectionsUnder, sourceOf } from './read/outline.ts';
import { readStepLists } from './read/step-list.ts';
import { stepsOf } from './spec.ts';

export interface Journey {
  name: string;
  description: string;
  file: string;
  steps: Step[];
  /** What exploration must never touch, as it is written. */
  rules: string;
  /** Later actors are given its session, in place of running it again. */
  reusesSession: boolean;
}

/** Journeys by name. One that could not be read is its error, which matters only to those who follow it. */
export type Journeys = ReadonlyMap<string, Journey | InputError>;

const frontMatterSchema = z.looseObject({
  name: z.string().min(1).optional(),
  description: z.string().default(''),
  session: z.unknown().optional(),
  never: z.union([z.string(), z.array(z.string())]).default([]),
});
const isAboutJourney = (section: Section) => section.depth > 1 && /^(rules|notes?|never\b.*)$/i.test(section.title);

export function defaultJourneyName(file: string): string {
  return path.basename(file, path.extname(file));
}

export function readJourney(markdown: string, file: string): Journey {
  const { source, frontMatter, root } = readOutline(markdown, file);
  const { name, description, session, never } = parseYaml(frontMatter ?? '', file, 2).read(frontMatterSchema);
  const steps = stepsOf(readStepLists(root, (child) => !isAboutJourney(child), { file, source, origin: 'repository' }));
  if (steps.length === 0) throw InputError.at({ file, line: 1 }, 'The journey has no steps. Write them as a list.');
  const ruled = sectionsUnder(root).filter((section) => isAboutJourney(section) && !/^notes?$/i.test(section.title));
  const rules = [never, ruled.flatMap(({ blocks }) => blocks.map((block) => sourceOf(block, source)))]
    .flat(2)
    .join('\n');
  return {
    name: name ?? defaultJourneyName(file),
    description,
    file,
    steps,
    rules,
    reusesSession: session === 'reuse',
  };
}

/** The steps of the journey that a step follows, if it follows one that could be read. */
export function journeySteps({ instruction }: Step, journeys: Journeys): Step[] | undefined {
  const journey = instruction?.kind === 'follow' ? journeys.get(instruction.journey.template) : undefined;
  return journey instanceof InputError ? undefined : journey?.steps;
}

/** With each `Follow` replaced by its journey. One that follows itself, which lint refuses, stays as it is. */
export function expanded(steps: Step[], journeys: Journeys, trail: Step[] = []): Step[] {
  return steps.flatMap((step) => {
    const inner = trail.includes(step) ? undefined : journeySteps(step, journeys);
    return inner ? expanded(inner, journeys, [...trail, step]) : [step];
  });
}
