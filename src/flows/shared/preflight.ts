/** Everything that `verify` settles before the app boots. */

import { redactorOf } from '../../app/surroundings.ts';
import type { Config } from '../../config/load.ts';
import { InputError, type Problem } from '../../core/errors.ts';
import type { Redactor } from '../../core/text/redaction.ts';
import { readTextFile } from '../../core/text/text-file.ts';
import { withLookalikesAsProse } from '../../spec/import/lookalikes.ts';
import { expanded } from '../../spec/journey.ts';
import { lintSpec, type Project } from '../../spec/lint/lint.ts';
import { scenariosForUncovered } from '../../spec/plan/plan.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { readSpec, type Spec, stepsOf } from '../../spec/spec.ts';
import { traitsOf } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';
import { fillText, references, textsIn } from '../../steps/template.ts';
import { distinct, lint } from '../setup/lint.ts';
import { selectionOf } from './only.ts';
import { loadSpec } from './spec-files.ts';

export interface Selection {
  config: Config;
  /** Absolute paths. */
  specFiles: string[];
  /** Specs that are not files. Their steps have the limits of their origin. */
  inlineSpecs?: { name: string; text: string; origin: 'pull-request' | 'issue' }[];
  /** An app that is already running. */
  url?: string;
  /** Scenario ids, specs, or both as in `signup.md#VS-1`. The end of a spec's path will do. */
  only?: string[];
  vars?: Record<string, string>;
  /** Whether the config's suites run too. `only` may then name them. */
  withSuites?: boolean;
}

export interface LoadedSpec extends Spec {
  /** Absolute. A spec from a pull request's body or an issue has none. */
  file?: string;
  text: string;
}

export interface Prepared {
  /** With a scenario added for each requirement that none covers. */
  specs: LoadedSpec[];
  project: Project;
  isSelected(spec: Spec, scenario: Scenario): boolean;
  /** The names of the selected suites. */
  suites: string[];
  /** The added scenarios. One is left out again if no plan can be had for it. */
  added: ReadonlySet<Scenario>;
  warnings: Problem[];
}

export function preflight(selection: Selection): Prepared {
  const { config, specFiles, inlineSpecs = [], only = [], vars = {}, url } = selection;
  if (url !== undefined && !/^https?:$/.test(URL.parse(url)?.protocol ?? '')) {
    throw InputError.at({}, `The url "${url}" is not a web address. Write one such as http://127.0.0.1:3000.`);
  }
  const { project, problems: ofConfig } = lint({ ...config, exists: true }, [], Object.keys(vars));
  const { journeys } = project;
  const read = (spec: Spec) => withLookalikesAsProse(spec, project);
  const written: LoadedSpec[] = [
    ...specFiles.map((file) => ({ ...read(loadSpec(file)), file, text: readTextFile(file, 'spec') })),
    ...inlineSpecs.map(({ name, text, origin }) => ({
      ...read(readSpec(text.replace(/\r\n?/g, '\n'), name, origin)),
      text,
    })),
  ];
  const problems = distinct([...ofConfig, ...written.flatMap((spec) => (spec.draft ? [] : lintSpec(spec, project)))]);
  const additions = written.map(scenariosForUncovered);
  const specs = written.map((spec, index) => ({
    ...spec,
    scenarios: [...spec.scenarios, ...(additions[index] ?? [])],
  }));
  const errors = problems.filter(({ severity }) => severity === 'error');
  // A line that nearly matched is often why a variable is unknown.
  if (errors.length)
    throw new InputError([...problems.filter(({ code }) => code === 'near-miss' || code === 'step-like'), ...errors]);

  const suiteNames = selection.withSuites ? config.suites.map(({ name }) => name) : [];
  const suites = suiteNames.filter((name) => only.length === 0 || only.includes(name));
  const isSelected = selectionOf(specs, only, suiteNames);
  const steps = specs.flatMap((spec) =>
    spec.scenarios.filter((scenario) => isSelected(spec, scenario)).flatMap(stepsOf),
  );
  checkNeeds(selection, expanded(steps, journeys));
  // Whether prose runs is for the plan to say, and the report lists what does not. A near miss is worth hearing at once.
  const isUrgent = ({ code, advice }: Problem) =>
    !advice && code !== 'prose' && code !== 'step-like' && code !== 'uncovered';
  return { specs, project, isSelected, suites, added: new Set(additions.flat()), warnings: problems.filter(isUrgent) };
}

function checkNeeds({ config, url }: Selection, steps: Step[]): void {
  const where = config.exists
    ? `in ${config.file}`
    : `in a ${config.file} (there is none here; --config names another)`;
  const hasApp = url !== undefined || config.app.start !== undefined || config.app.url !== undefined;
  const isElsewhere = url !== undefined || (hasApp && config.app.start === undefined);
  for (const { instruction, file, line } of steps) {
    const { needsApp, exercises, gives } = traitsOf(instruction);
    if (config.mobile && exercises === 'ui') continue;
    const isAbsolute = instruction && 'path' in instruction && /^https?:/i.test(instruction.path.template);
    if (needsApp && !hasApp && !(isAbsolute && config.origins.length)) {
      throw InputError.at(
        { file, line },
        `This step needs an app. Set "app.start" or "app.url" ${where}, or pass --url.`,
      );
    }
    // The database of an app that runs elsewhere may be out of reach, which blocks only the scenarios that need it.
    if (gives.includes('query') && config.database === undefined && !isElsewhere) {
      throw InputError.at({ file, line }, `This step needs a database. Set "database" ${where}.`);
    }
  }
}

export function redactorFor({ config, url }: Selection, modelKey = ''): Redactor {
  const redactor = redactorOf(config, url);
  redactor.declare('ANTHROPIC_API_KEY', modelKey.length < 12 ? '' : modelKey);
  return redactor;
}

/** A credential that a spec spells out is in the report even if its step never runs. */
export function learnWrittenCredentials(redactor: Redactor, { specs, project: { journeys } }: Prepared): void {
  // Each journey is taken once: a draft is not linted, and may follow one that follows itself.
  const steps = new Set(specs.flatMap(({ scenarios }) => scenarios.flatMap(stepsOf)));
  for (const { instruction } of steps) {
    const journey = instruction?.kind === 'follow' ? journeys.get(instruction.journey.template) : undefined;
    if (journey && !(journey instanceof InputError)) for (const step of journey.steps) steps.add(step);
  }
  const literal = (template: string) =>
    references(template).length ? '' : fillText(template, () => ({ json: '', typed: false }));
  for (const { instruction } of steps) {
    const clauses = instruction && 'clauses' in instruction ? instruction.clauses : [];
    const setting = instruction?.kind === 'use-header' || instruction?.kind === 'use-login' ? [instruction] : [];
    for (const { kind, value } of [...clauses, ...setting]) {
      const [name = '', rest = ''] = value.template.split(/:(.*)/s);
      if (kind.endsWith('header')) redactor.learnHeaders([[name.trim(), literal(rest).trim()]]);
      if (kind.endsWith('login')) redactor.learn('PASSWORD', literal(rest));
    }
    for (const { template } of textsIn(instruction)) redactor.learnUrl(literal(template));
  }
}
