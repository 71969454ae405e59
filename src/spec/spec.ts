import * as z from 'zod';
import { type Budgets, budgetsSchema } from '../core/budgets.ts';
import { InputError, type Problem } from '../core/errors.ts';
import { parseYaml } from '../core/text/yaml-document.ts';
import type { Origin, Step } from '../steps/step.ts';
import { takeAcceptance } from './import/acceptance.ts';
import { readFeatureFile } from './import/gherkin.ts';
import { selectFindings } from './import/selection.ts';
import { isWrittenInSteps, link } from './links.ts';
import { takeBackground } from './read/background.ts';
import { withEachExample } from './read/examples.ts';
import type { LeftOut } from './read/left-out.ts';
import { leftOutSteps, linePiecesOf, overlookedRequirements } from './read/left-out.ts';
import { readMarkdown } from './read/markdown.ts';
import { readOutline, withPlainEndings } from './read/outline.ts';
import type { Requirement } from './requirements.ts';
import type { Scenario } from './scenarios.ts';

export { holdsScenarios } from './import/recognition.ts';

export interface Spec {
  path: string;
  title: string;
  /** What stands before its first requirement or scenario. */
  introduction: string;
  draft: boolean;
  budgets: Budgets;
  requirements: Requirement[];
  scenarios: Scenario[];
  /** Lines that read as steps and are in no scenario. They keep a run from passing. */
  leftOut: LeftOut[];
  /** What is wrong with the spec on its own. */
  problems: Problem[];
}

const frontMatterSchema = z.looseObject({ status: z.unknown().optional(), budgets: budgetsSchema.default({}) });

/** What a reader of the spec cannot see is no part of it. Its lines keep their numbers. */
export function withoutComments(text: string): string {
  return text.replace(/<!--[\s\S]*?(-->|$)/g, (comment) => comment.replace(/[^\n]/g, ''));
}

export function stepsOf({ setup, main, cleanup }: Pick<Scenario, 'setup' | 'main' | 'cleanup'>): Step[] {
  return [...setup, ...main, ...cleanup];
}

/** A path that ends in .feature is Gherkin, and any other is markdown. */
export function readSpec(text: string, path: string, origin: Origin = 'repository'): Spec {
  const problems: Problem[] = [];
  const outline = /\.feature$/i.test(path) ? undefined : readOutline(text, path);
  const document = { file: path, source: outline?.source ?? withPlainEndings(text), origin };
  if (document.source.trim() === '') {
    const advice = outline ? '"## Requirements" and "## Verification Scenarios"' : 'a Feature and a Scenario';
    problems.push({ file: path, line: 1, severity: 'error', message: `The spec is empty. Give it ${advice}.` });
  }
  const settings = readSettings(outline?.frontMatter ?? '', path, problems);
  const pieces = outline ? linePiecesOf(outline.root, document) : [];
  const background = outline ? takeBackground(outline.root, document) : [];
  const acceptance = outline && takeAcceptance(outline.root, document);
  const draft = outline
    ? selectFindings(readMarkdown(outline.root, document, problems), document, problems)
    : readFeatureFile(document, problems);
  const byLine = (a: { line: number }, b: { line: number }) => a.line - b.line;
  draft.scenarios = [...draft.scenarios, ...(acceptance?.scenarios ?? [])]
    .sort(byLine)
    .flatMap((scenario) =>
      withEachExample({ ...scenario, setup: [...background, ...scenario.setup] }, document, problems),
    );
  draft.requirements = [...draft.requirements, ...(acceptance?.requirements ?? [])];
  const strict = isWrittenInSteps(draft.scenarios);
  draft.requirements = [...draft.requirements, ...overlookedRequirements(pieces, draft, strict)].sort(byLine);
  const firstLine = [...draft.requirements, ...draft.scenarios].reduce(
    (least, { line }) => Math.min(least, line),
    Infinity,
  );
  return {
    path,
    introduction: withoutComments(
      document.source
        .split('\n')
        .slice(0, firstLine - 1)
        .join('\n'),
    ),
    title: draft.title || (outline?.root.sections.find(({ depth }) => depth === 1)?.title ?? path),
    draft: String(settings.status).toLowerCase() === 'draft',
    budgets: settings.budgets,
    ...link(draft, path, problems),
    leftOut: leftOutSteps(pieces, draft, strict, document),
    problems,
  };
}

function readSettings(frontMatter: string, path: string, problems: Problem[]): z.output<typeof frontMatterSchema> {
  const yaml = frontMatter.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length)).replace(/[“”]/g, '"');
  const misspelt = /^(?!budgets:)budgets? *:/im.exec(yaml);
  if (
    misspelt &&
    /^\s+(response time|load time|TTFB|FCP|LCP|CLS|INP) *:/im.test(yaml.slice(misspelt.index)) &&
    !/^budgets *:/m.test(yaml)
  ) {
    const line = yaml.slice(0, misspelt.index).split('\n').length + 1;
    problems.push({ file: path, line, severity: 'error', message: 'These budgets would not apply. Write "budgets:".' });
  }
  try {
    return parseYaml(yaml, path, 2).read(frontMatterSchema);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // Other tools' front matter need not be YAML, but a budget must never be lost.
    if (/^[ "']*budgets["']? *:/m.test(yaml)) problems.push(...error.problems);
    return frontMatterSchema.parse({ status: /^status: *["']?([\w-]+)["']? *(#.*)?$/m.exec(yaml)?.[1] });
  }
}
