/** The text of a rendered test, which is the same for both frameworks but for what it imports. */

import type { StepRecord } from '../core/record.ts';
import type { Journeys } from '../spec/journey.ts';
import { expanded, journeySteps } from '../spec/journey.ts';
import type { Scenario } from '../spec/scenarios.ts';
import { formOf } from '../steps/forms.ts';
import type { Step } from '../steps/step.ts';
import { argumentCode, blockCode, namesIn, stringCode } from './code.ts';
import { stepTitle } from './obstacles.ts';
import { stepCall } from './step-call.ts';

export interface TestSource {
  title: string;
  issueUrl?: string;
  scenario: Pick<Scenario, 'setup' | 'main' | 'cleanup'>;
  journeys: Journeys;
  /** Our own run of it, for its plain locators. */
  witnessed: StepRecord[];
  root: string;
}

export function testFile(source: TestSource, runtimeModule: string, takesAnnotations: boolean): string {
  const { title, issueUrl, scenario, journeys, witnessed, root } = source;
  const names = new Set(['test']);

  const stepLines = (step: Step, record: StepRecord | undefined, later: Step[]): string[] => {
    const form = step.instruction && formOf(step.instruction);
    if (!step.instruction || !form) throw new Error(`"${step.text}" is not a step to render`);
    if (step.instruction.kind === 'follow') {
      const inner = listLines(journeySteps(step, journeys) ?? [], record?.steps ?? [], later);
      const { parameters } = step.instruction;
      const given =
        parameters && argumentCode(Object.fromEntries(parameters.map(({ name, value }) => [name, value.template])));
      return given ? blockCode(`await app.${form.call}(${given}, async () => {`, inner, '});') : inner;
    }
    const plainLocator = record?.status === 'passed' && record.line === step.line ? record.plainLocator : undefined;
    const call = stepCall(step, form, { later, plainLocator, failedLate: record?.failedLate, root });
    for (const name of namesIn(call)) if (name !== 'app') names.add(name);
    return [`await ${argumentCode(call)};`];
  };

  const listLines = (steps: Step[], records: StepRecord[], after: Step[], ending = ';'): string[] =>
    steps.flatMap((step, index) => {
      const lines = stepLines(step, records[index], [...expanded(steps.slice(index + 1), journeys), ...after]);
      return blockCode(`await test.step(${stringCode(stepTitle(step))}, async () => {`, lines, `})${ending}`);
    });

  const main = listLines([...scenario.setup, ...scenario.main], witnessed, []);
  // With no records: after a failure, the clean-up saw another page than it will on a mended build.
  const cleanUp = listLines(scenario.cleanup, [], [], '.catch(app.noteCleanUpFailure);');
  const body = cleanUp.length
    ? [...blockCode('try {', main, '} finally {'), ...blockCode('', cleanUp, '}').slice(1)]
    : main;
  const annotation =
    issueUrl && takesAnnotations ? `${argumentCode({ annotation: { type: 'issue', description: issueUrl } })}, ` : '';
  return [
    ...(issueUrl && !takesAnnotations ? [`// Reproduces ${stringCode(issueUrl)}`] : []),
    `import { ${[...names].sort().join(', ')} } from ${stringCode(runtimeModule)};`,
    '',
    ...blockCode(`test(${stringCode(title)}, ${annotation}async ({ app }) => {`, body, '});'),
    '',
  ].join('\n');
}
