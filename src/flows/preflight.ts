/** Everything that `verify` settles before the app boots. */
import type { Config } from '../config/load.ts';
import { withheldCredentials } from '../core/environment-variables.ts';
import { InputError, type Problem } from '../core/errors.ts';
import { Redactor } from '../core/redaction.ts';
import { didYouMean } from '../core/suggestion.ts';
import { listOf } from '../core/wording.ts';
import { expanded } from '../run/step-sequence.ts';
import type { Journeys } from '../spec/journey.ts';
import type { Scenario } from '../spec/scenarios.ts';
import { type Spec, stepsOf } from '../spec/spec.ts';
import type { Step } from '../steps/step.ts';
import { fillText, references, textsIn } from '../steps/template.ts';
import { distinct, lint } from './lint.ts';

export interface Selection {
  config: Config;
  /** Absolute paths. */
  specFiles: string[];
  /** An app that is already running. */
  url?: string;
  /** Scenario ids, each alone or after its spec as in `signup.md#VS-1`. */
  only?: string[];
  vars?: Record<string, string>;
}

export interface Plan {
  specs: Spec[];
  journeys: Journeys;
  isSelected(spec: Spec, scenario: Scenario): boolean;
  warnings: Problem[];
}

export function preflight(selection: Selection): Plan {
  const { config, specFiles, only = [], vars = {}, url } = selection;
  if (url !== undefined && !/^https?:$/.test(URL.parse(url)?.protocol ?? '')) {
    throw InputError.at({}, `The url "${url}" is not a web address. Write one such as http://127.0.0.1:3000.`);
  }
  const linted = lint({ ...config, exists: true }, specFiles, Object.keys(vars));
  const specs = linted.specs.map(({ spec }) => spec);
  const { journeys } = linted.project;
  const problems = distinct([
    ...linted.problems,
    ...linted.specs.flatMap(({ spec, problems: own }) => (spec.draft ? [] : own)),
  ]);
  const errors = problems.filter(({ severity }) => severity === 'error');
  // A line that nearly matched is often why a variable is unknown.
  if (errors.length)
    throw new InputError([
      ...problems.filter(({ severity, message }) => severity === 'warning' && message.includes('Did you mean')),
      ...errors,
    ]);

  const names = (spec: Spec, { id }: Scenario) => [id, `${spec.path}#${id}`];
  const known = specs.flatMap((spec) =>
    spec.draft ? [] : spec.scenarios.flatMap((scenario) => names(spec, scenario)),
  );
  const unknown = only.find((id) => !known.includes(id));
  if (unknown !== undefined) {
    const ids = [...new Set(known.filter((name) => !name.includes('#')))];
    throw InputError.at(
      {},
      `--only names "${unknown}", and no scenario has that id.${didYouMean(unknown, known) || ` There is ${listOf(ids) || 'none'}.`}`,
    );
  }
  const isSelected = (spec: Spec, scenario: Scenario) =>
    !spec.draft && (only.length === 0 || names(spec, scenario).some((name) => only.includes(name)));
  const steps = specs.flatMap((spec) =>
    spec.scenarios.filter((scenario) => isSelected(spec, scenario)).flatMap(stepsOf),
  );
  checkNeeds(selection, expanded(steps, journeys));
  return { specs, journeys, isSelected, warnings: problems };
}

function checkNeeds({ config, url }: Selection, steps: Step[]): void {
  const where = config.exists
    ? `in ${config.file}`
    : `in a ${config.file} (there is none here; --config names another)`;
  const hasApp = url !== undefined || config.app.start !== undefined || config.app.url !== undefined;
  for (const { instruction, file, line } of steps) {
    const needsApp = instruction && ['open', 'send', 'load', 'download-path'].includes(instruction.kind);
    const isAbsolute = instruction && 'path' in instruction && /^https?:/i.test(instruction.path.template);
    if (needsApp && !hasApp && !(isAbsolute && config.origins.length)) {
      throw InputError.at(
        { file, line },
        `This step needs an app. Set "app.start" or "app.url" ${where}, or pass --url.`,
      );
    }
    if (instruction?.kind === 'query' && config.database === undefined) {
      throw InputError.at({ file, line }, `This step needs a database. Set "database" ${where}.`);
    }
  }
}

/** Knows the declared secrets and the tokens that the app is not given. */
export function redactorFor({ config, url }: Selection): Redactor {
  const redactor = new Redactor();
  for (const name of config.secrets) redactor.declare(name, process.env[name] ?? '');
  for (const [name, value] of withheldCredentials()) redactor.learn(name, value);
  redactor.learnUrl(url ?? '');
  return redactor;
}

/** A credential that a spec spells out is in the report even if its step never runs. */
export function learnWrittenCredentials(redactor: Redactor, { specs, journeys }: Plan): void {
  const steps = expanded(
    specs.flatMap(({ scenarios }) => scenarios.flatMap(stepsOf)),
    journeys,
  );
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
