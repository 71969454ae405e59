/** `<spec name>.plan.md`: the steps that a model compiled from a spec's prose, written to be read in review. */
import { InputError } from '../../core/errors.ts';
import { oneLine } from '../../core/text/wording.ts';

export const planFormat = 1;

export interface PlannedStep {
  text: string;
  /** The spec's words that an expectation checks. */
  quote?: string;
}

export interface PlannedLine {
  /** Its place among the scenario's lines, from 1. */
  number: number;
  prose: string;
  steps: PlannedStep[];
  /** Why it has no steps. */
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

export function planFileOf(specFile: string): string {
  return `${specFile.replace(/\.[^./\\]+$/, '')}.plan.md`;
}

export function printPlans(specName: string, plans: ScenarioPlan[]): string {
  const steps = (list: PlannedStep[]) =>
    list.map(({ text, quote }) => `- ${text}${quote === undefined ? '' : `\n  > ${oneLine(quote)}`}`).join('\n');
  const sections = plans.flatMap(({ id, title, key, model, setup, lines }) => [
    `## ${id}: ${oneLine(title)}`,
    `Key: ${key}, compiled by ${oneLine(model)}`,
    ...(setup.length ? ['### Setup', steps(setup)] : []),
    ...lines.flatMap((line) => [
      `### ${line.number}. ${oneLine(line.prose)}`,
      line.notExecuted === undefined ? steps(line.steps) : `Not executed: ${oneLine(line.notExecuted)}`,
    ]),
  ]);
  const about =
    'A model compiled these steps from the spec. Under each expectation are the words of the spec that it checks.';
  return `${[`---\nproofgate-plan: ${planFormat}\n---`, `# Plan for ${specName}`, about, ...sections].join('\n\n')}\n`;
}

/** Strict, because a line that was passed over could be a check that never runs. */
export function readPlans(text: string, file: string): ScenarioPlan[] {
  const refuse = (line: number, problem: string) =>
    InputError.at({ file, line }, `${problem} Mend it, or delete the file and run "proofgate plan".`);
  const format = /^---\s*\nproofgate-plan: *(\d+)/.exec(text)?.[1];
  if (format === undefined)
    throw refuse(1, 'This is not a plan: it does not start with "proofgate-plan" in front matter.');
  if (Number(format) !== planFormat)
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
    } else if (lastLine && reason !== undefined) {
      lastLine.notExecuted = reason;
    } else {
      throw refuse(index + 1, 'This line is not part of a plan.');
    }
  }
  return plans;
}
