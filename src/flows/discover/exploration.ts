/** Walks one journey, and then its variations, and gives what looked wrong. */

import type { AgentContext } from '../../agent/agent-context.ts';
import type { Walked } from '../../core/discovery.ts';
import type { StepRecord } from '../../core/record.ts';
import { shorten } from '../../core/text/wording.ts';
import type { Source } from '../../git/source.ts';
import { doubling, type Symptom, symptomsIn, type Traces } from '../../judge/exploration.ts';
import { isUnanswerable, phrasePattern } from '../../judge/reported-symptom.ts';
import { stepFrom, stepLike, submits, type Variation } from '../../spec/variations.ts';
import { isExpectation, traitsOf } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';
import { Walker } from './walker.ts';

export interface Suspect {
  symptom: Symptom;
  variation: Variation;
  /** They end in the symptom's expectation. */
  steps: Step[];
}

export interface Walk extends Pick<Walked, 'outcome' | 'reason'> {
  suspects: Suspect[];
  language: string;
  /** The outlines of the pages on the way, for a model. */
  pages: string[];
  /** What each submission left, done once. */
  traces: Map<Step, Traces>;
}

/** Once a form may have refused, a step that cannot be done is the likely end, and is not waited for long. */
const afterRefusalMs = 1000;

const mostPages = 6;

const showsMore = ({ instruction }: Step) => traitsOf(instruction).showsMore;

/** `plain` is the walk of the journey as it is written, which a variation is compared with. */
export async function walk(
  { build, model }: AgentContext,
  source: Source,
  variation: Variation,
  plain?: Walk,
): Promise<Walk> {
  const { steps, isValid, repeats } = variation;
  const walker = await Walker.start(build, steps[0]?.file ?? '');
  const walked: Walk = { outcome: 'walked', suspects: [], language: '', pages: [], traces: new Map() };
  const suspect = (index: number, seen: Symptom) => {
    const near = steps[index];
    if (!near) return;
    // A form that garbles one field garbles them all, on the page and in the database.
    const form = seen.kind === 'garbled' && steps.slice(0, index + 1).findLast((step) => submits(step, steps));
    const symptom = form ? { ...seen, where: `${form.file} ${form.text.split(' with ')[0]}` } : seen;
    walked.suspects.push({
      symptom,
      variation,
      steps: [...steps.slice(0, index + 1), ...symptom.closing.map((line) => stepLike(near, line))],
    });
  };
  let mayBeRefused = false;
  try {
    for (const [index, step] of steps.entries()) {
      if (step.instruction?.kind === 'manual') continue;
      const { needsApp, replaces } = traitsOf(step.instruction);
      const isHurried = mayBeRefused && !needsApp && replaces !== 'exit-code';
      const { record, blocked } = await walker.take(
        isHurried && step.instruction ? { ...step, within: step.within ?? afterRefusalMs } : step,
      );
      if (blocked) return { ...walked, outcome: 'environment-problem', reason: blocked.message };
      const failed = record.status !== 'passed';
      const sends = submits(step, steps) || step === repeats?.after;
      mayBeRefused ||= sends && !isValid && !repeats;
      if (showsMore(step) || failed || index === steps.length - 1) {
        if (!failed && (sends || index === steps.length - 1)) await walker.settle();
        const symptoms = symptomsIn(await walker.look(record), (phrase) => source.holds([phrasePattern(phrase, '')]));
        // A step that could not be done would end the replay before its expectation.
        for (const symptom of symptoms) suspect(failed ? index - 1 : index, symptom);
        if (symptoms.some(({ kind }) => kind === 'server-error'))
          return { ...walked, outcome: 'failed', reason: symptoms[0]?.title };
      }
      if (failed) {
        walked.language = await walker.language();
        const ending = endingAt(step, record, isValid, plain !== undefined && walked.language !== plain.language);
        if (ending.outcome === 'failed') walked.suspects.push(unmetExpectation(variation, index));
        return { ...walked, ...ending };
      }
      if (showsMore(step) && !plain && model.hasKey && walked.pages.length < mostPages)
        walked.pages.push(await walker.outline());
      if (sends && !plain) walked.traces.set(step, await walker.traces());
      if (sends && variation.family === 'unicode')
        for (const symptom of await walker.garbledRows()) suspect(index, symptom);
      const once = step === repeats?.after && plain?.traces.get(repeats.original);
      const doubled = once && doubling(once, await walker.traces(), repeats.onPurpose, repeats.original.text);
      if (doubled) suspect(index, doubled);
    }
    return { ...walked, language: await walker.language() };
  } finally {
    await walker.close();
  }
}

function endingAt(
  step: Step,
  record: StepRecord,
  isValid: boolean,
  isTranslated: boolean,
): Pick<Walk, 'outcome' | 'reason'> {
  const reason = `${step.file}:${step.line}: ${shorten(step.text, 200)}. Found: ${record.actual}`;
  if (isTranslated)
    return { outcome: 'stopped', reason: `The page is in another language than the journey. ${reason}` };
  const isCheck =
    step.instruction?.kind === 'wait-email' || (isExpectation(step.instruction) && !isUnanswerable(record));
  return { outcome: isValid && isCheck ? 'failed' : 'stopped', reason };
}

function unmetExpectation(variation: Variation, index: number): Suspect {
  const step = variation.steps[index] as Step;
  const line = step.instruction && step.block === undefined ? stepFrom(step, step.instruction).text : step.text;
  const symptom: Symptom = {
    kind: 'expectation',
    where: line,
    title: `${shorten(line, 120)} does not hold`,
    closing: [],
  };
  return { symptom, variation, steps: variation.steps.slice(0, index + 1) };
}
