/** What the model is told of a project: the spec and what steps can name. Never the source, the diff or the tests. */
import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../core/errors.ts';
import { excerpt } from '../core/text/wording.ts';
import { lineText } from '../spec/plan/plan.ts';

import type { Scenario } from '../spec/scenarios.ts';
import { type Spec, withoutComments } from '../spec/spec.ts';
import { references } from '../steps/template.ts';
import type { AgentContext } from './agent-context.ts';
import { asData } from './prompts.ts';

const maxSpecLength = 60_000;
const maxIntroductionLength = 4000;
const mostFixtures = 30;
const mostWorked = { plans: 4, characters: 6000 };

export function projectBriefing({ run: { config, variables }, project }: AgentContext, specText?: string): string {
  const values = Object.entries({ ...config.vars, ...variables }).filter(
    ([, value]) => references(String(value)).length === 0,
  );
  const journeys = [...new Set(project.journeys.values())].flatMap((journey) => {
    return journey instanceof InputError
      ? []
      : [
          `- "${journey.name}": ${journey.description}\n${journey.steps.map((step) => `    ${lineText(step)}`).join('\n')}`,
        ];
  });
  const section = (title: string, lines: string[]) => `## ${title}\n\n${lines.join('\n') || 'None.'}`;
  return [
    '# This project',
    section('Variables', [
      ...values.map(
        ([name, value]) =>
          `- \${${name}} is ${/pass|token|secret|key/i.test(name) ? 'a credential' : JSON.stringify(value)}`,
      ),
      ...Object.keys(config.services).map((name) => `- \${${name}.url} is the address of the service "${name}"`),
    ]),
    section(
      'Commands for Run',
      project.commands.map((name) => `- "${name}"`),
    ),
    section('Journeys for Follow', journeys),
    section('Files for Upload', fixturesIn(path.resolve(config.root, config.fixtures))),
    `## Database\n\n${config.database === undefined ? 'None, so Query cannot be used.' : 'There is one.'}`,
    ...(specText === undefined ? [] : [specBriefing(specText)]),
  ].join('\n\n');
}

function fixturesIn(folder: string): string[] {
  return fs
    .globSync('**/*.*', { cwd: folder, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort()
    .slice(0, mostFixtures)
    .map((file) => `- ${JSON.stringify(path.relative(folder, file))}, of ${fs.statSync(file).size} bytes`);
}

/** What a reader of the spec cannot see, the model does not see either. */
function specBriefing(text: string): string {
  return `## The spec\n\n${asData('spec', excerpt(withoutComments(text), maxSpecLength))}`;
}

/** The actions of a plan that have run on this app. */
export interface Worked {
  title: string;
  actions: string[];
}

/** An expectation is not shown, but its place is, since the action after it may rely on that wait. */
export function actionsAmong(steps: { text: string; quote?: string }[]): string[] {
  return steps.flatMap(({ text, quote }, index) => {
    if (quote !== undefined) return [];
    return steps[index - 1]?.quote === undefined ? [text] : ['(here it waited for an expectation)', text];
  });
}

/** The actions of the first plan, which had to find the way in, and of the latest. Never what they expected. */
export function workedBriefing(plans: Worked[]): string[] {
  const chosen = new Set([...plans.slice(0, 1), ...plans.slice(1 - mostWorked.plans)]);
  const lists = [...chosen].map(({ title, actions }) =>
    [`For "${title}":`, ...actions.map((text) => `- ${text}`)].join('\n'),
  );
  const text = asData('app', excerpt(lists.join('\n'), mostWorked.characters));
  return lists.length > 0
    ? [`These steps have worked on this app. Use them in your set-up without trying them again.\n${text}`]
    : [];
}

/** For a reader who is not shown the whole spec, since a step may quote its introduction. */
export function scenarioWithIntroduction(spec: Spec, scenario: Scenario): string {
  const introduction = asData('spec', excerpt(spec.introduction.trim(), maxIntroductionLength));
  return `The spec's introduction:\n${introduction}\n\n${scenarioText(spec, scenario)}`;
}

export function scenarioText(spec: Spec, scenario: Scenario): string {
  const covered = spec.requirements.filter(({ id }) => scenario.covers.some((cover) => cover.id === id));
  const lines = (['setup', 'main', 'cleanup'] as const)
    .flatMap((phase) => scenario[phase].map((step) => ({ step, phase })))
    .map(
      ({ step, phase }, index) =>
        `${index + 1}. [${phase === 'main' ? '' : `${phase}, `}${step.instruction ? 'runs as written' : 'prose'}] ${lineText(step)}`,
    );
  const text = [
    `${scenario.id}: ${scenario.title}`,
    ...covered.map(({ id, text: wording }) => `Covers ${id}: ${wording}`),
    '',
    ...lines,
  ];
  return asData('spec', text.join('\n'));
}
