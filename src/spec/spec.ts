import * as z from 'zod';
import { type Budgets, budgetsSchema } from '../core/budgets.ts';
import { InputError, type Problem } from '../core/errors.ts';
import { didYouMean } from '../core/suggestion.ts';
import { listOf } from '../core/wording.ts';
import { parseYaml } from '../core/yaml-document.ts';
import type { Origin, Step } from '../steps/step.ts';
import { readOutline } from './outline.ts';
import { type Requirement, readRequirements } from './requirements.ts';
import { readScenarios, type Scenario, scenarioSections } from './scenarios.ts';

export interface Spec {
  path: string;
  title: string;
  draft: boolean;
  budgets: Budgets;
  requirements: Requirement[];
  scenarios: Scenario[];
  /** What is wrong with the spec on its own. */
  problems: Problem[];
}

const frontMatterSchema = z.looseObject({ status: z.unknown().optional(), budgets: budgetsSchema.default({}) });

export function holdsScenarios(markdown: string): boolean {
  return scenarioSections(readOutline(markdown.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')).root).length > 0;
}

export function stepsOf({ setup, main, cleanup }: Pick<Scenario, 'setup' | 'main' | 'cleanup'>): Step[] {
  return [...setup, ...main, ...cleanup];
}

export function readSpec(markdown: string, path: string, origin: Origin = 'repository'): Spec {
  const problems: Problem[] = [];
  const { source, frontMatter, root } = readOutline(markdown);
  if (source.trim() === '') {
    const message = 'The spec is empty. Give it "## Requirements" and "## Verification Scenarios".';
    problems.push({ file: path, line: 1, severity: 'error', message });
  }
  let settings = frontMatterSchema.parse({});
  try {
    settings = parseYaml(frontMatter ?? '', path, 2).read(frontMatterSchema);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(...error.problems);
  }
  const sections = scenarioSections(root);
  const spec: Spec = {
    path,
    title: root.sections.find(({ depth }) => depth === 1)?.title ?? path,
    draft: String(settings.status).toLowerCase() === 'draft',
    budgets: settings.budgets,
    requirements: readRequirements(root, new Set(sections)),
    scenarios: readScenarios(sections, { file: path, source, origin }, problems),
    problems,
  };
  problems.push(...repeatedIds(spec.requirements, path), ...repeatedIds(spec.scenarios, path), ...unknownIds(spec));
  return spec;
}

function repeatedIds(items: { id: string; line: number }[], file: string): Problem[] {
  const firstLines = new Map<string, number>();
  return items.flatMap(({ id, line }): Problem[] => {
    const first = firstLines.get(id.toLowerCase());
    firstLines.set(id.toLowerCase(), first ?? line);
    const message = `${id} is already the id on line ${first}. Give each its own.`;
    return first === undefined ? [] : [{ file, line, severity: 'error', message }];
  });
}

function unknownIds({ path, requirements, scenarios }: Spec): Problem[] {
  const known = new Set(requirements.map(({ id }) => id));
  const named = scenarios.flatMap((scenario) => [
    ...scenario.covers,
    ...stepsOf(scenario).flatMap((step) =>
      step.instruction ? step.proves.map((id) => ({ id, line: step.line })) : [],
    ),
  ]);
  const others = known.size ? ` It has ${listOf([...known], 8)}.` : ' List it under "## Requirements".';
  return named
    .filter(({ id }) => !known.has(id))
    .map(({ id, line }) => {
      const message = `This spec has no requirement ${id}.${didYouMean(id, known) || others}`;
      return { file: path, line, severity: 'error', message };
    });
}
