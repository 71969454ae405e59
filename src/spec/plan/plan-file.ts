/** `<spec name>.plan.md`: the steps that a model compiled from a spec's prose, written to be read in review. */
import { InputError } from '../../core/errors.ts';
import { oneLine } from '../../core/text/wording.ts';

/** Format 2 adds bindings, experiments and lines that are partly executed. A plan with none of them is written as 1. */
const newestFormat = 2;

/** Words of the spec that only describe, and the app's own wording or data for them. */
export interface Binding {
  words: string;
  to: string;
}

export interface PlannedStep {
  text: string;
  /** The spec's words that an expectation checks. */
  quote?: string;
  binds?: Binding[];
  /** The experiment in which an expectation was false. */
  falseWhen?: string;
}

export interface PlannedLine {
  /** Its place among the scenario's lines, from 1. */
  number: number;
  prose: string;
  steps: PlannedStep[];
  /** Why it has no steps, or what its steps leave unchecked. */
  notExecuted?: string;
}

export interface ScenarioPlan {
  id: string;
  title: string;
  /** The hash of what it was compiled from. */
  key: string;
  model: string;
  setup: PlannedStep[];
  lines: PlannedLine[];
}

export type Draft = Pick<ScenarioPlan, 'setup' | 'lines'>;

export const plannedSteps = ({ setup, lines }: Draft): PlannedStep[] => [
  ...setup,
  ...lines.flatMap(({ steps }) => steps),
];

function formatOf(plans: ScenarioPlan[]): number {
  const isPartial = plans.some(({ lines }) => lines.some(({ steps, notExecuted }) => steps.length > 0 && notExecuted));
  return isPartial || plans.flatMap(plannedSteps).some(({ binds, falseWhen }) => binds?.length || falseWhen)
    ? newestFormat
    : 1;
}

function stepLines({ text, quote, binds = [], falseWhen }: PlannedStep): string[] {
  return [
    `- ${text}`,
    ...(quote === undefined ? [] : [`  > ${oneLine(quote)}`]),
    ...binds.map(({ words, to }) => `  + Binds ${JSON.stringify(words)} to ${JSON.stringify(to)}`),
    ...(falseWhen === undefined ? [] : [`  + False ${oneLine(falseWhen)}`]),
  ];
}

function readBinding(line: string): Binding | undefined {
  const text = String.raw`("(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*")`;
  const [, words, to] = new RegExp(`^\\+ Binds ${text} to ${text}$`).exec(line) ?? [];
  return words && to ? { words: JSON.parse(words), to: JSON.parse(to) } : undefined;
}

export function planFileOf(specFile: string): string {
  return `${specFile.replace(/\.[^./\\]+$/, '')}.plan.md`;
}

export function printPlans(specName: string, plans: ScenarioPlan[]): string {
  const steps = (list: PlannedStep[]) => list.flatMap(stepLines).join('\n');
  const sections = plans.flatMap(({ id, title, key, model, setup, lines }) => [
    `## ${id}: ${oneLine(title)}`,
    `Key: ${key}, compiled by ${oneLine(model)}`,
    ...(setup.length ? ['### Setup', steps(setup)] : []),
    ...lines.flatMap((line) => [
      `### ${line.number}. ${oneLine(line.prose)}`,
      ...(line.steps.length > 0 ? [steps(line.steps)] : []),
      ...(line.notExecuted === undefined ? [] : [`Not executed: ${oneLine(line.notExecuted)}`]),
    ]),
  ]);
  const about =
    'A model compiled these steps from the spec. Under each expectation are the words of the spec that it checks.';
  return `${[`---\nproofgate-plan: ${formatOf(plans)}\n---`, `# Plan for ${specName}`, about, ...sections].join('\n\n')}\n`;
}

/** Strict, because a line that was passed over could be a check that never runs. */
export function readPlans(text: string, file: string): ScenarioPlan[] {
  const refuse = (line: number, problem: string) =>
    InputError.at({ file, line }, `${problem} Mend it, or delete the file and run "proofgate plan".`);
  const format = /^---\s*\nproofgate-plan: *(\d+)/.exec(text)?.[1];
  if (format === undefined)
    throw refuse(1, 'This is not a plan: it does not start with "proofgate-plan" in front matter.');
  if (Number(format) < 1 || Number(format) > newestFormat)
    throw InputError.at({ file, line: 2 }, `This plan has format ${format}. Use a newer proofgate.`);

  const plans: ScenarioPlan[] = [];
  let steps: PlannedStep[] | undefined;
  for (const [index, written] of text.split('\n').entries()) {
    const line = written.trim();
    const plan = plans.at(-1);
    const after = (start: RegExp) => (start.test(line) ? line.replace(start, '') : undefined);
    const [, id, title = ''] = /^## (\S+):(?: (.*))?$/.exec(line) ?? [];
    const [, key, model = ''] = /^Key: ([0-9a-f]+)(?:, compiled by (.*))?$/.exec(line) ?? [];
    const [, number, prose = ''] = /^### (\d+)\.(?: (.*))?$/.exec(line) ?? [];
    const [step, quote, reason] = [after(/^[-*] +/), after(/^> */), after(/^Not executed: */)];
    const [binding, falseWhen] = [readBinding(line), after(/^\+ False +/)];
    const [lastStep, lastLine] = [steps?.at(-1), plan?.lines.at(-1)];
    if (id !== undefined) {
      plans.push({ id, title, key: '', model: '', setup: [], lines: [] });
      steps = undefined;
    } else if (line === '' || (!plan && step === undefined)) {
      // Blank, or the introduction.
    } else if (plan && key !== undefined) {
      Object.assign(plan, { key, model });
    } else if (plan && (number !== undefined || line === '### Setup')) {
      steps = number === undefined ? plan.setup : [];
      if (number !== undefined) plan.lines.push({ number: Number(number), prose, steps });
    } else if (steps && step !== undefined) {
      steps.push({ text: step });
    } else if (lastStep && quote !== undefined) {
      lastStep.quote = quote;
    } else if (lastStep && binding) {
      lastStep.binds = [...(lastStep.binds ?? []), binding];
    } else if (lastStep && falseWhen !== undefined) {
      lastStep.falseWhen = falseWhen;
    } else if (lastLine && reason !== undefined) {
      lastLine.notExecuted = reason;
    } else {
      throw refuse(index + 1, 'This line is not part of a plan.');
    }
  }
  return plans;
}
